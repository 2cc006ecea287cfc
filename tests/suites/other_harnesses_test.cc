// Drives the real Catch2, pytest-benchmark, Criterion and Vitest on small git projects. In each,
// the working tree makes one benchmark ten times slower and another one fail.

#include <map>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "tests/suites/project.h"
#include "text/json/value.h"

namespace benchsieve {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using testing::UnorderedElementsAre;

class OtherHarnessesTest : public CliTest {
 protected:
  // `.ci/run` installs there what Debian lacks.
  static constexpr char kHarnesses[] = "${XDG_CACHE_HOME:-$HOME/.cache}/benchsieve-harnesses";

  void Put(const std::string& name, std::string_view text) const { Write("project/" + name, text); }

  CliResult InProject(const std::string& line) const {
    return Shell(std::string("harnesses=") + kHarnesses + "; mkdir -p project && cd project && " +
                 line);
  }

  bool Works(const std::string& line) const { return InProject(line).status == 0; }

  void Commit() const {
    const CliResult outcome = InProject(
        "git init -q && git add . && git -c user.name=Test -c user.email=test@example.com commit "
        "-qm Base");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }

  // Runs `PREFIX benchsieve run`, which must fail the gate and leave the checkout as it was.
  void Measure(const std::string& prefix, const std::string& flags = "") {
    const std::string list = "find . -name .git -prune -o -print | sort";
    const std::string before = InProject(list).out;
    const CliResult outcome = InProject(
        prefix + " benchsieve run --rev HEAD --rounds 2 --format json -o ../results " + flags);
    ASSERT_EQ(outcome.status, 1) << outcome.err;
    EXPECT_EQ(InProject(list).out, before);
    messages_ = outcome.err;
    const JsonValue report = ParseJsonPrefix(outcome.out).value;
    for (const JsonValue& row : report["comparisons"].items()) rows_[row["name"].text()] = row;
    for (const JsonValue& row : report["failures"].items()) failures_.push_back(row["name"].text());
  }

  // If both sides ran the same code, the ratio would be about 1, and not 10. A verdict would take
  // more rounds than these harnesses, which start slowly, are worth here.
  bool ShowsSlowdown(const std::string& name) { return rows_[name]["ratio"].AsNumber() > 2.5; }

  std::string RefusalInProject(const std::string& line) const {
    const CliResult outcome = InProject(line);
    EXPECT_EQ(outcome.status, 2) << outcome.err;
    return outcome.err;
  }

  void CheckCatch2(const std::string& build);
  void CheckVitest(const std::string& version, const std::string& benchmarks,
                   const std::string& prefix);

  std::map<std::string, JsonValue> rows_;
  std::vector<std::string> failures_;
  std::string messages_;
};

// The harness is compiled once, outside the project, as its main function is slow to compile.
void OtherHarnessesTest::CheckCatch2(const std::string& build) {
  Put("work.cc", "int Steps() { return 2000; }\nbool Works() { return true; }\n");
  Write("cases.cc", R"(
#ifdef THREE
#include <catch2/benchmark/catch_benchmark.hpp>
#include <catch2/catch_test_macros.hpp>
TEST_CASE("skips") { SKIP(); }
#else
#define CATCH_CONFIG_MAIN
#define CATCH_CONFIG_ENABLE_BENCHMARKING
#include <catch2/catch.hpp>
#endif
int Steps();
bool Works();
TEST_CASE("sums, [all]", "[!benchmark]") {
  BENCHMARK("loop") { int sum = 0; for (int i = Steps(); i > 0; --i) sum ^= i; return sum; };
}
TEST_CASE("breaks") { REQUIRE(Works()); }
TEST_CASE("hidden", "[.]") { FAIL(); }
)");
  Commit();
  Put("work.cc", "int Steps() { return 20000; }\nbool Works() { return false; }\n");
  Measure(build,
          R"(--suite catch2:bench --build "c++ -o bench work.cc $PWD/../cases.o $libraries")");
  EXPECT_THAT(rows_, ElementsAre(Key("Sums,_[all]/loop")));
  EXPECT_TRUE(ShowsSlowdown("Sums,_[all]/loop"));
  EXPECT_THAT(rows_["Sums,_[all]/loop"]["method"].text(), testing::Not(HasSubstr("no CPU time")));
  EXPECT_THAT(failures_, ElementsAre("Breaks"));
  EXPECT_THAT(messages_, HasSubstr("the harness reports a failure: Works()"));
}

TEST_F(OtherHarnessesTest, Catch2Version2) {
  if (!Works("echo '#include <catch2/catch.hpp>' | c++ -M -x c++ -"))
    GTEST_SKIP() << "Catch2 2 is not installed";
  CheckCatch2("c++ -c ../cases.cc -o ../cases.o &&");
}

TEST_F(OtherHarnessesTest, Catch2Version3) {
  if (!Works("test -d $harnesses/include/catch2")) GTEST_SKIP() << "Catch2 3 is not installed";
  CheckCatch2(
      "c++ -DTHREE -I$harnesses/include -c ../cases.cc -o ../cases.o && "
      R"(libraries="-L$harnesses/lib -Wl,-rpath,$harnesses/lib -lCatch2Main -lCatch2" &&)");
}

TEST_F(OtherHarnessesTest, Catch2RefusesAnotherProgram) {
  Put("bench", "#!/bin/sh\n");
  Commit();
  EXPECT_THAT(
      RefusalInProject("benchsieve run --rev HEAD --suite catch2:bench --build 'chmod +x bench'"),
      HasSubstr("bench does not answer --libidentify as a Catch2 program does"));
}

// An editable install is a .pth file that names a folder, or one that adds an import hook.
TEST_F(OtherHarnessesTest, PytestImportsEachSidesOwnCodeAfterAnEditableInstall) {
  if (!Works("/usr/bin/python3 -c 'import pytest_benchmark'"))
    GTEST_SKIP() << "python3-pytest-benchmark is not installed";
  Put(".gitignore", ".venv\n_version.py\n");
  Put("pytest.ini", "[pytest]\naddopts = --benchmark-disable --benchmark-autosave\n");
  Put("python/by_path/__init__.py", "from . import _version\nSTEPS = 2000\nWORKS = True\n");
  Put("python/by_path/_version.py", "");
  Put("elsewhere/hooked.py", "PAUSE = 0.002\n");
  Put("tests/test_all.py", R"(
import time, pytest, by_path, by_hook
@pytest.mark.parametrize("start", [3])
def test_sum(benchmark, start): benchmark(sum, range(start, by_path.STEPS))
def test_sleep(benchmark): benchmark.pedantic(time.sleep, (by_hook.PAUSE,), rounds=5)
def test_breaks(benchmark):
    assert by_path.WORKS, "out of order"
    benchmark(int)
def test_skips(benchmark): pytest.skip()
def test_plain(): assert False
)");
  Write("hook.py", R"(
import importlib.util, os, sys
class Finder:
    def find_spec(name, path=None, target=None):
        if name == "by_hook":
            return importlib.util.spec_from_file_location(name, sys.prefix + "/../elsewhere/hooked.py")
sys.meta_path.append(Finder)
)");
  ASSERT_TRUE(
      Works("/usr/bin/python3 -m venv --without-pip --system-site-packages .venv && "
            "site=$(echo .venv/lib/*/site-packages) && cp ../hook.py $site && "
            R"(printf '%s\n' "$PWD/python" 'import hook' >$site/project.pth)"));
  Commit();
  Put("python/by_path/__init__.py", "from . import _version\nSTEPS = 20000\nWORKS = False\n");
  Put("elsewhere/hooked.py", "PAUSE = 0.04\n");
  Measure("VIRTUAL_ENV=");
  EXPECT_THAT(rows_, UnorderedElementsAre(Key("Test_sum/start=3"), Key("Test_sleep")));
  EXPECT_TRUE(ShowsSlowdown("Test_sum/start=3"));
  EXPECT_TRUE(ShowsSlowdown("Test_sleep"));
  EXPECT_THAT(rows_["Test_sleep"]["method"].text(), HasSubstr("in turns"));
  EXPECT_THAT(failures_, ElementsAre("Test_breaks"));
  EXPECT_THAT(messages_, HasSubstr("out of order"));

  Put("tests/test_all.py", "def test_plain(): pass\n");
  EXPECT_THAT(RefusalInProject("VIRTUAL_ENV= benchsieve run --rev HEAD"),
              HasSubstr("the suite pytest has no benchmarks"));
}

TEST_F(OtherHarnessesTest, CriterionBuildsEachSideApartDespiteASharedTargetFolder) {
  if (!Works("cargo -V && ls -d /usr/share/cargo/registry/criterion-0.3*"))
    GTEST_SKIP() << "cargo or librust-criterion-dev is not installed";
  ASSERT_TRUE(Works(std::string("true") + kBuildCriterion));
  Put("Cargo.toml", R"(
package = { name = "work", version = "0.1.0", edition = "2021" }
features.extra = []
bench = [{ name = "all", harness = false }, { name = "off", required-features = ["extra"] }]
profile.bench.opt-level = 0
[dependencies]
criterion = { version = "0.3", optional = true }
)");
  Put("src/lib.rs", "pub const STEPS: u32 = 200;\npub const WORKS: bool = true;\n");
  Put("benches/off.rs", "");
  Put("benches/all.rs", R"rs(
extern crate criterion;
use criterion::*;
fn all(c: &mut Criterion) {
    c.bench_function("sum (u32)/8", |b| b.iter(|| (0..work::STEPS).sum::<u32>()));
    c.bench_function("breaks", |b| b.iter(|| assert!(work::WORKS, "out of order")));
}
criterion_group!(benches, all);
criterion_main!(benches);
)rs");
  Commit();
  Put("src/lib.rs", "pub const STEPS: u32 = 2000;\npub const WORKS: bool = false;\n");
  Measure(std::string(kFindCriterion) +
          "CARGO_TARGET_DIR=$PWD/target "
          "CRITERION_HOME=$PWD/home");
  EXPECT_THAT(rows_, ElementsAre(Key("Sum_(u32)/arg=8")));
  EXPECT_TRUE(ShowsSlowdown("Sum_(u32)/arg=8"));
  EXPECT_THAT(failures_, ElementsAre("Breaks"));
  EXPECT_THAT(messages_, HasSubstr("out of order"));
}

// The links in node_modules are those that npm makes for a workspace.
void OtherHarnessesTest::CheckVitest(const std::string& version, const std::string& benchmarks,
                                     const std::string& prefix) {
  Put(".gitignore", "node_modules\n");
  Put("package.json", R"({"type": "module", "devDependencies": {"vitest": "*"}})");
  Put("packages/work/package.json",
      R"({"name": "@our/work", "type": "module", "main": "index.js"})");
  Put("packages/work/index.js", "export const steps = 2000, works = true;\n");
  Put("all.bench.js", R"(
import { steps, works } from '@our/work';
const sum = () => new Array(steps).fill(1).reduce((a, b) => a + b);
const breaks = () => { if (!works) throw new Error('out of order'); };
)" + benchmarks);
  ASSERT_TRUE(
      Works("mkdir -p node_modules/@our && ln -s ../../packages/work node_modules/@our && "
            "ln -s $harnesses/vitest" +
            version + "/node_modules/vitest node_modules"));
  Commit();
  Put("packages/work/index.js", "export const steps = 20000, works = false;\n");
  Measure(prefix);
  EXPECT_THAT(rows_, ElementsAre(Key("Arrays/sum")));
  EXPECT_TRUE(ShowsSlowdown("Arrays/sum"));
  EXPECT_THAT(failures_, ElementsAre("Errors/breaks"));
  EXPECT_THAT(messages_, HasSubstr("out of order"));
}

TEST_F(OtherHarnessesTest, Vitest4FollowsWorkspaceLinksToEachSidesOwnCode) {
  if (!Works("test -d $harnesses/vitest4/node_modules/vitest"))
    GTEST_SKIP() << "Vitest 4 is not installed";
  CheckVitest("4", R"(
import { bench, describe } from 'vitest';
describe('arrays', () => { bench('sum', sum); bench.skip('skips', breaks); });
describe('errors', () => { bench('breaks', breaks); });
)",
              "PATH=$PATH:$harnesses/bin");
}

TEST_F(OtherHarnessesTest, Vitest5FollowsWorkspaceLinksToEachSidesOwnCode) {
  if (!Works("test -d $harnesses/vitest5/node_modules/vitest"))
    GTEST_SKIP() << "Vitest 5 is not installed";
  CheckVitest("5", R"(
import { test } from 'vitest';
test('arrays', ({ bench }) => bench('sum', sum).run());
test.skip('skips', ({ bench }) => bench('breaks', breaks).run());
test('errors', ({ bench }) => bench('breaks', breaks).run());
)",
              "PATH=$harnesses/bin:$PATH");
}

TEST_F(OtherHarnessesTest, AManifestCountsOnlyIfItNamesTheHarness) {
  Put("package.json", R"({"description": "vitest", "devDependencies": {"jest": "*"}})");
  Put("Cargo.toml", "[workspace]\n# criterion = \"0.5\"\n");
  Put("pyproject.toml", "dependencies = ['pytest']  # not pytest-benchmark\n");
  Commit();
  EXPECT_THAT(RefusalInProject("benchsieve run --rev HEAD"),
              HasSubstr("found no project with benchmarks"));
  Put("package.json", R"({"devDependencies": {"vitest": "*"}})");
  Put("crates/a/Cargo.toml", "[dev-dependencies]\ncriterion.workspace = true\n");
  Put("requirements-dev.txt", "pytest-benchmark>=4\n");
  EXPECT_THAT(RefusalInProject("benchsieve run --rev HEAD"),
              HasSubstr("--suite criterion or --suite pytest or --suite vitest"));
}

TEST_F(OtherHarnessesTest, AMissingToolIsNamedWithTheWayToGetIt) {
  Put("README", "");
  Commit();
  ASSERT_TRUE(Works("mkdir ../tools && ln -s $(command -v git env benchsieve find) ../tools"));
  const std::string run = "PATH=$PWD/../tools benchsieve run --rev HEAD --suite ";
  EXPECT_THAT(RefusalInProject(run + "criterion"), HasSubstr("no cargo on the PATH; install Rust"));
  EXPECT_THAT(RefusalInProject(run + "vitest"), HasSubstr("no node on the PATH; install Node.js"));
  EXPECT_THAT(RefusalInProject(run + "pytest"),
              HasSubstr("no python3 on the PATH; install Python"));
  ASSERT_TRUE(Works("ln -s /bin/false ../tools/python3 && ln -s /bin/false ../tools/node"));
  EXPECT_THAT(RefusalInProject(run + "pytest"),
              HasSubstr("run: python3 -m pip install pytest-benchmark"));
  EXPECT_THAT(RefusalInProject(run + "vitest"), HasSubstr("run: npm install"));
}

}  // namespace
}  // namespace benchsieve
