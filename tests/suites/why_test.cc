// `--why` with the real profilers. In each project `Light` and `Heavy` do some work, and the change
// makes `Light` several times dearer, or only edits it.

#include "os/environment.h"
#include "tests/suites/project.h"
#include "text/json/value.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

bool WantsLongTests() { return !EnvironmentVariable("BENCHSIEVE_LONG_TESTS").empty(); }

class WhyTest : public ProjectTest {
 protected:
  // `source` has the word STEPS in the function `light`, which starts at `line`.
  void Check(const std::string& file, const std::string& source, int line,
             const std::string& command) {
    const auto write = [&](const std::string& steps) {
      Write(file, source.substr(0, source.find("STEPS")) + steps +
                      source.substr(source.find("STEPS") + 5));
    };
    write("1000");
    Commit();
    write("8000");
    const JsonValue slower = Why(command);
    ASSERT_FALSE(slower.items().empty()) << messages_;
    const JsonValue& first = slower.items()[0];
    EXPECT_THAT(first["function"].text(), HasSubstr("light"));
    EXPECT_EQ(first["file"].text(), file);
    EXPECT_EQ(first["line"].AsInteger(), line);
    EXPECT_EQ(first["changed"].AsBool(), true);
    EXPECT_GT(first["new"].AsNumber().value_or(0), 3 * first["base"].AsNumber().value_or(1));
    if (!tries_harmless_edit_) return;
    write("1001");
    const JsonValue same = Why(command);
    EXPECT_TRUE(same.is_array() && same.items().empty()) << messages_;
  }

  JsonValue Why(const std::string& command) {
    const CliResult result = Shell(command + " --rev main --rounds 4 --why=1s --format json");
    messages_ = result.err + result.out;
    const JsonValue report = ParseJsonPrefix(result.out).value;
    for (const JsonValue& row : report["comparisons"].items()) {
      if (row["unit"].text() == "sec/op" && row["profiler"].is_string()) return row["why"];
    }
    return {};
  }

  bool HasPerf() const {
    return Shell("perf record -q --no-bpf-event -e cpu-clock -o /dev/null true").status == 0;
  }

  // A PATH with all programs but these.
  static std::string Without(const std::string& programs) {
    return Concat(
        "mkdir -p .git/bin; ln -sf /usr/bin/* $(command -v benchsieve) .git/bin; (cd .git/bin; rm "
        "-f ",
        programs, "); PATH=$PWD/.git/bin ");
  }

  void WriteTool(int steps) const {
    Write("tool.cc", Concat(R"(volatile unsigned sink;
template <typename T> struct Box {
  __attribute__((noinline)) void operator<(T) const {
    for (int i = 0; i < )",
                            std::to_string(steps), R"(; ++i) sink = sink * 31 + i;
  }
};
int main() { for (int i = 0; i < 1000; ++i) Box<int>() < 1; }
)"));
  }

  std::string messages_;
  bool tries_harmless_edit_ = true;
};

// The sanitizers' run leaves these out, by the start of their name.
class OtherHarnessesWhyTest : public WhyTest {
 protected:
  // A run of these harnesses takes up to a minute, so the second is made only on request.
  OtherHarnessesWhyTest() { tries_harmless_edit_ = WantsLongTests(); }
};

TEST_F(OtherHarnessesWhyTest, Rust) {
  if (!WantsLongTests()) GTEST_SKIP() << "this takes minutes; set BENCHSIEVE_LONG_TESTS=1";
  if (!HasPerf() || Shell("ls -d /usr/share/cargo/registry/criterion-0.3* && cargo -V").status != 0)
    GTEST_SKIP() << "this needs perf, Cargo and librust-criterion-dev";
  ASSERT_EQ(Shell(kBuildCriterion).status, 0);
  Write("Cargo.toml", R"(package = { name = "p", version = "0.1.0", edition = "2021" }
bench = [{ name = "b", harness = false }]
dependencies.criterion = { version = "0.3", optional = true })");
  Write("benches/b.rs", R"(extern crate criterion;
use criterion::*;
fn work(c: &mut Criterion) { c.bench_function("work", |b| b.iter(|| p::heavy(p::light(black_box(1))))); }
criterion_group!(all, work);
criterion_main!(all);)");
  Check("src/lib.rs", R"(#[inline(never)]
pub fn light(mut x: u64) -> u64 {
    let mut i = 0;
    while i < 20 * STEPS { x = (x ^ (x >> 7)) * 6364136223846793005; i += 1; }
    x
}
#[inline(never)]
pub fn heavy(mut x: u64) -> u64 {
    let mut i = 0;
    while i < 40000 { x = (x ^ (x >> 5)) * 6364136223846793005; i += 1; }
    x
}
)",
        2, Concat(kFindCriterion, "benchsieve run --only Work"));
}

TEST_F(OtherHarnessesWhyTest, Python) {
  if (Shell("/usr/bin/python3 -c 'import pytest_benchmark'").status != 0)
    GTEST_SKIP() << "python3-pytest-benchmark is not installed";
  Check("test_work.py", R"(def heavy():
    for i in range(2000): i * i
def light():
    for i in range(STEPS): i * i
def test_work(benchmark): benchmark(lambda: (light(), heavy()))
)",
        3, "PATH=/usr/bin:$PATH benchsieve run --suite pytest --only Test_work");
}

TEST_F(OtherHarnessesWhyTest, Node) {
  const std::string harnesses = "${XDG_CACHE_HOME:-$HOME/.cache}/benchsieve-harnesses";
  if (Shell("test -d " + harnesses + "/vitest4/node_modules").status != 0)
    GTEST_SKIP() << "Vitest 4 is not installed";
  Shell("ln -s " + harnesses + "/vitest4/node_modules .");
  Write(".gitignore", "node_modules\n");
  Write("package.json", R"({"type": "module", "devDependencies": {"vitest": "4"}})");
  Write("a.bench.js", R"(import { bench, describe } from 'vitest';
import { light, heavy } from './work.js';
describe('all', () => bench('work', () => void (globalThis.kept = heavy(light(1)))));)");
  Check("work.js", R"(export function heavy(x) {
  for (let i = 0; i < 40000; ++i) x = (x * 75) % 65537;
  return x;
}
export function light(x) {
  for (let i = 0; i < 20 * STEPS; ++i) x = (x * 75) % 65537;
  return x;
}
)",
        5, "PATH=" + harnesses + "/bin:$PATH benchsieve run --only All/work");
}

TEST_F(WhyTest, GoTimeLeavesTheSetUpOut) {
  if (Shell("command -v go").status != 0) GTEST_SKIP() << "Go is not installed";
  Write("go.mod", "module example.org/p\n\ngo 1.19\n");
  Check("sub/p_test.go", R"(package p
import "testing"
var sink int
//go:noinline
func light(x int) int {
	for i := 0; i < STEPS; i++ { x = x*12345 ^ x>>7 }
	return x
}
//go:noinline
func heavy(x, n int) int { for i := 0; i < n; i++ { x = x*12345 ^ x>>5 }; return x }
func BenchmarkWork(b *testing.B) {
	sink = heavy(1, 5000000)
	b.ResetTimer()
	for i := 0; i < b.N; i++ { sink = heavy(light(sink), 2000) }
}
)",
        5, "benchsieve run --only Work");
}

TEST_F(WhyTest, GoNamesTheSiteOfANewAllocation) {
  if (Shell("command -v go").status != 0) GTEST_SKIP() << "Go is not installed";
  Write("go.mod", "module example.org/p\n\ngo 1.19\n");
  const auto write = [&](const std::string& line) {
    Write("p_test.go",
          "package p\nimport \"testing\"\nvar a, c []byte\n//go:noinline\nfunc fill() {\n\ta = "
          "make([]byte, 640)\n" +
              line +
              "\n}\nfunc BenchmarkFill(b *testing.B) { for i := 0; i < b.N; i++ { fill() } }\n");
  };
  write("");
  Commit();
  write("\tc = make([]byte, 64)");
  EXPECT_THAT(
      Try("benchsieve run --rev main --rounds 2 --threshold sec/op=900% --why=1s"),
      AllOf(ContainsRegex("allocs/op[^\n]*\n +\\+(1.0|999)[^\n]* p.fill +p_test.go:7 +changed"),
            ContainsRegex("B/op[^\n]*\n +\\+6[34]\\.[^\n]* p.fill +p_test.go:7 +changed")));
}

TEST_F(WhyTest, APlainCommandsSymbolsStayTextInEveryFormat) {
  if (!HasPerf()) GTEST_SKIP() << "perf cannot record here";
  WriteTool(3000);
  Commit();
  WriteTool(15000);
  EXPECT_THAT(Try("benchsieve run --rev main --build 'c++ -O1 -g tool.cc -o tool' ./tool "
                  "--threshold 50% --why=1s "
                  "--save markdown=why.md --save html=why.html"),
              AllOf(StartsWith("1 "), ContainsRegex("% +Box<int>::operator< +tool.cc:3 +changed\n"),
                    HasSubstr("by perf\n")));
  EXPECT_THAT(folder().Read("why.md"),
              HasSubstr("| `Box<int>::operator<` | `tool.cc:3` | changed |"));
  EXPECT_THAT(folder().Read("why.html"),
              AllOf(HasSubstr(">Box&lt;int&gt;::operator&lt;</text>"), Not(HasSubstr("Box<int>"))));
}

TEST_F(WhyTest, AMissingProfilerOrSymbolCostsOnlyTheExplanation) {
  WriteTool(3000);
  Commit();
  WriteTool(15000);
  const std::string run =
      "benchsieve run --rev main --paired ./tool --threshold 50% --why=1s --build 'c++ -O1 tool.cc "
      "-o tool ";
  EXPECT_THAT(Try(Without("perf valgrind") + run + "'"),
              AllOf(StartsWith("1 FAIL: 1 regressed"),
                    HasSubstr("install perf (Debian's linux-perf) or valgrind")));
  if (Shell("command -v valgrind").status != 0) GTEST_SKIP() << "Valgrind is not installed";
  EXPECT_THAT(Try(Without("perf") + run + "-g'"),
              AllOf(StartsWith("1 FAIL"), ContainsRegex("Box<int>::operator< +tool.cc:3 +changed"),
                    HasSubstr("by callgrind's counts of instructions")));
  EXPECT_THAT(Try(run + "-s'"),
              AllOf(StartsWith("1 FAIL"),
                    HasSubstr("unnamed code in tool; build it with -g, and without -s or strip")));
}

}  // namespace
}  // namespace benchsieve
