// The benchmarks of pytest-benchmark. A small Python program makes the side import its own code,
// and then runs pytest with itself as a plugin.

#include <algorithm>
#include <filesystem>

#include "io/glob.h"
#include "io/save.h"
#include "io/source.h"
#include "os/environment.h"
#include "profile/call_graph.h"
#include "re2/re2.h"
#include "run/suites/kinds.h"
#include "run/suites/listing.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

constexpr std::string_view kPytestDriver = R"py(
import cProfile, importlib.util, json, os, sys, time

checkout, root, result_path, selector, seconds, *words = sys.argv[1:]
scratch = sys.path.pop(0)
measures = bool(selector)
listed = []
cpu_times = []
profile_path = os.environ.pop("BENCHSIEVE_PROFILE", "")
profiler = cProfile.Profile()


def on_this_side(path):
    real = os.path.realpath(path) + "/"
    # A virtual environment may well lie in the checkout.
    installed = "/site-packages/" in real or real.startswith(library)
    if installed or not real.startswith(checkout + "/") or real.startswith(root + "/"):
        return path
    return root + real[len(checkout):-1]


class OwnCodeFinder:
    """Redirects editable installs that work through an import hook, and not through sys.path."""

    @classmethod
    def find_spec(cls, name, path=None, target=None):
        others = [f for f in sys.meta_path[sys.meta_path.index(cls) + 1:] if hasattr(f, "find_spec")]
        spec = next(filter(None, (f.find_spec(name, path, target) for f in others)), None)
        if spec is None or not spec.has_location:
            return spec
        own = on_this_side(spec.origin)
        if own == spec.origin:
            return spec
        if not os.path.exists(own):
            raise ModuleNotFoundError(f"this revision has no {own}; --build can make it", name=name)
        return importlib.util.spec_from_file_location(name, own)


library = os.path.realpath(os.path.dirname(os.__file__)) + "/"
# These come first, as `pip install .` leaves a copy of the project that both sides would find.
own_folders = [os.getcwd(), os.path.abspath("src"), root + "/src"]
own_folders += [on_this_side(path) for path in sys.path if on_this_side(path) != path]
sys.path[:] = own_folders + [on_this_side(path) for path in sys.path]
sys.meta_path.insert(0, OwnCodeFinder)
os.environ["PYTHONPATH"] = os.pathsep.join(own_folders + [os.environ.get("PYTHONPATH", "")]).rstrip(os.pathsep)

import pytest


def save(document):
    with open(result_path, "w") as file:
        json.dump(document, file)


def save_profile():
    entries = profiler.getstats()
    indexes = {id(entry.code): index for index, entry in enumerate(entries)}
    functions = [{
        "name": getattr(entry.code, "co_qualname", getattr(entry.code, "co_name", entry.code)),
        "file": getattr(entry.code, "co_filename", ""),
        "line": getattr(entry.code, "co_firstlineno", 0),
        "own": entry.inlinetime,
        "calls": [[indexes[id(call.code)], call.totaltime] for call in entry.calls or []],
    } for entry in entries]
    with open(profile_path, "w") as file:
        json.dump(functions, file)


def time_the_cpu_too(fixture):
    make_runner = fixture._make_runner

    def make_timed_runner(*args, **kwargs):
        runner = make_runner(*args, **kwargs)

        def timed_runner(loops):
            start = time.process_time()
            result = profiler.runcall(runner, loops) if profile_path else runner(loops)
            cpu_times.append(time.process_time() - start)
            return result

        return timed_runner

    fixture._make_runner = make_timed_runner
    # The harness would study the clock for a second.
    fixture._get_precision = lambda self, timer: 1e-7


def as_result(item, number):
    call = getattr(item, "callspec", None)
    plain = (str, int, float, type(None))
    return {
        "fullname": item.nodeid,
        "param": call and call.id,
        "params": call and {k: v if isinstance(v, plain) else [] for k, v in call.params.items()},
        "stats": {"mean": number},
    }


class Plugin:
    @pytest.hookimpl(tryfirst=True)
    def pytest_configure(self, config):
        from pytest_benchmark.fixture import BenchmarkFixture

        time_the_cpu_too(BenchmarkFixture)
        for name in "save autosave json compare compare_fail histogram cprofile".split():
            setattr(config.option, "benchmark_" + name, [])

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items):
        items[:] = [item for item in items if "benchmark" in getattr(item, "fixturenames", ())]
        if measures:
            items[:] = [item for item in items if item.nodeid == node]
        listed.extend(items)

    def pytest_sessionfinish(self, session):
        if profile_path:
            save_profile()
        if not measures:
            top = str(session.config.rootpath)
            save({
                "machine_info": {},
                "benchmarks": [as_result(item, n) for n, item in enumerate(listed, 1)],
                "selectors": [json.dumps([top, str(item.path), item.nodeid]) for item in listed],
            })
        for benchmark in filter(None, session.config._benchmarksession.benchmarks):
            # The runs that found the number of iterations came before these.
            rounds = len(benchmark.stats.data)
            count = rounds * benchmark.iterations
            cpu_ns = 1e9 * sum(cpu_times[-rounds:]) / count
            save({"ns": 1e9 * benchmark.stats.mean, "cpu_ns": cpu_ns, "iterations": count})


words += ["-q", "--tb=short", "--no-header", "-o", f"cache_dir={scratch}/cache"]
words += ["--benchmark-enable", "--benchmark-only", f"--benchmark-storage={scratch}/storage"]
for plugin, switch_off in ("xdist", "-n0"), ("pytest_cov", "--no-cov"):
    if importlib.util.find_spec(plugin):
        words.append(switch_off)
if measures:
    top, path, node = json.loads(selector)
    words += [path, f"--rootdir={top}", f"--benchmark-max-time={seconds}"]
    words += ["--benchmark-min-time=0.0002", "--benchmark-min-rounds=1"]
else:
    words.append("--collect-only")
status = pytest.main(words, [Plugin()])
sys.exit(0 if status == pytest.ExitCode.NO_TESTS_COLLECTED else status)
)py";

class PytestSuite final : public Suite {
 public:
  explicit PytestSuite(SuiteSide side) : side_(std::move(side)) {
    side_.environment.emplace_back("PYTHONPYCACHEPREFIX", side_.scratch + "/bytecode");
    side_.environment.emplace_back("PYTHONDONTWRITEBYTECODE", "");
  }

  SuiteTraits traits() const override {
    return {.sample_time = Seconds(0.2),
            .profiler = {.name = "cProfile", .is_sampled = false, .sees_timed_part = true}};
  }

  absl::StatusOr<std::vector<SuiteProgram>> Build() override {
    RETURN_IF_ERROR(FindPython());
    RETURN_IF_ERROR(CopyVersionModules());
    RETURN_IF_ERROR(RunUserBuild(side_));
    RETURN_IF_ERROR(SaveFile(DriverPath(), kPytestDriver));
    return std::vector<SuiteProgram>{{side_.target}};
  }

  absl::StatusOr<std::vector<SuiteBenchmark>> List(const SuiteProgram& /*program*/,
                                                   bool /*runs_nothing*/) override {
    const std::string path = side_.scratch + "/listing.json";
    std::vector<std::string> command = Command("", {.result_path = path});
    if (!side_.target.empty()) command.push_back(side_.target);
    RETURN_IF_ERROR(RunTool(side_, command).status());
    return ReadListing(path, "pytest", /*unit_ns=*/1e9);
  }

  Invocation Invoke(const SuiteProgram& /*program*/, const SuiteBenchmark& benchmark,
                    const SampleOrder& order) const override {
    Invocation invocation = {Command(benchmark.selector, order), side_.directory,
                             side_.environment};
    invocation.environment.emplace_back("BENCHSIEVE_PROFILE", order.profile_path);
    return invocation;
  }

  absl::StatusOr<std::optional<HarnessFigures>> Read(const SuiteBenchmark& /*benchmark*/,
                                                     const SampleOrder& order,
                                                     std::string_view /*output*/) const override {
    return ReadFigures(order.result_path);
  }

  absl::StatusOr<profile::Profile> ReadProfile(const std::string& path,
                                               std::string_view /*unit*/) const override {
    return profile::ReadCProfile(path);
  }

 private:
  std::string DriverPath() const { return side_.scratch + "/run_pytest.py"; }

  // It asks for the interpreter's own path, since a version manager's shim is slow and may choose
  // another version outside the checkout.
  absl::Status FindPython() {
    python_ = side_.user_directory + "/.venv/bin/python";
    if (!EnvironmentVariable("VIRTUAL_ENV").empty() || !PathExists(python_)) {
      python_ = "python3";
      RETURN_IF_ERROR(RequireTool(python_, "install Python 3"));
    }
    const absl::StatusOr<std::string> path =
        RunTool(side_, {python_, "-c", "import pytest_benchmark, sys; print(sys.executable)"}, {},
                side_.user_directory);
    if (!path.ok()) {
      return absl::NotFoundError(Concat(
          python_, " cannot import pytest_benchmark; activate the project's environment, or run: ",
          python_, " -m pip install pytest-benchmark"));
    }
    python_ = Trim(*path);
    return absl::OkStatus();
  }

  // An install often writes a module such as _version.py, which git ignores. Other such files are
  // not copied, because they are code that each side must build for itself.
  absl::Status CopyVersionModules() const {
    if (side_.root == side_.user_root) return absl::OkStatus();
    ASSIGN_OR_RETURN(const std::string ignored,
                     RunTool(side_,
                             {"git", "ls-files", "-z", "--others", "--ignored",
                              "--exclude-standard", "--directory"},
                             {}, side_.user_root));
    for (const std::string_view name : Split(ignored, '\0')) {
      std::error_code has_no_place;
      if (!name.ends_with("version.py")) continue;
      std::filesystem::copy_file(Concat(side_.user_root, '/', name), Concat(side_.root, '/', name),
                                 has_no_place);
    }
    return absl::OkStatus();
  }

  std::vector<std::string> Command(const std::string& selector, const SampleOrder& order) const {
    std::vector<std::string> command = {python_,
                                        DriverPath(),
                                        side_.user_root,
                                        side_.root,
                                        order.result_path,
                                        selector,
                                        absl::StrFormat("%f", order.time.count())};
    std::ranges::copy(side_.arguments, std::back_inserter(command));
    return command;
  }

  SuiteSide side_;
  std::string python_;
};

}  // namespace

std::unique_ptr<Suite> MakePytestSuite(SuiteSide side) {
  return std::make_unique<PytestSuite>(std::move(side));
}

bool HasPytestBenchmark(const std::string& directory) {
  static const RE2 kSettings(
      R"(pyproject\.toml|setup\.(cfg|py)|(pytest|tox)\.ini|Pipfile|.*requirements.*\.(txt|in)|environment\.ya?ml)");
  static const RE2 kMention(R"((?m)^[^#\n]*(pytest[-_]benchmark|--benchmark-[a-z]))");
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(directory, unreadable)) {
    if (RE2::FullMatch(entry.path().filename().native(), kSettings) &&
        RE2::PartialMatch(ReadFile(entry.path()).value_or(""), kMention)) {
      return true;
    }
  }
  return false;
}

}  // namespace benchsieve::run
