// The benchmarks of a Catch2 program, of version 2 or 3. The least that it can run is a test case,
// and it reports only a mean by std::chrono::steady_clock. So while two sides share a core, a
// preloaded library makes that clock count CPU time.

#include <algorithm>
#include <ctime>
#include <map>

#include "io/save.h"
#include "io/source.h"
#include "os/environment.h"
#include "re2/re2.h"
#include "record/name_builder.h"
#include "run/suites/kinds.h"
#include "run/suites/native_build.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

// These are steady_clock::now in libstdc++ and in libc++.
constexpr char kSteadyNow[] = "_ZNSt(6chrono3_V2|3__16chrono)12steady_clock3nowEv";
constexpr std::string_view kCpuClockSource = R"(#include <time.h>
long long _ZNSt6chrono3_V212steady_clock3nowEv(void) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}
long long _ZNSt3__16chrono12steady_clock3nowEv(void) {
  return _ZNSt6chrono3_V212steady_clock3nowEv();
}
)";

// Catch2 makes a sample as long as a thousand readings of its clock, and this one is slow to read.
double ThousandCpuTicksNs() {
  static const double ns = [] {
    const std::clock_t start = std::clock();
    std::clock_t now = start;
    for (int i = 0; i < 1000; ++i) now = std::clock();
    return 1e9 * static_cast<double>(now - start) / CLOCKS_PER_SEC;
  }();
  return ns;
}

// Returns a test spec for just this test case.
std::string Catch2Spec(std::string_view name) {
  std::string spec;
  for (const char c : name) {
    if (std::string_view(R"(\,[]"~)").find(c) != kNowhere || (c == '-' && spec.empty()))
      spec += '\\';
    spec += c;
  }
  return spec;
}

class Catch2Suite final : public NativeSuite {
 public:
  using NativeSuite::NativeSuite;

  // Each process first studies the clock for about a second.
  SuiteTraits traits() const override {
    return {.has_cpu_clock = !cpu_clock_.empty(), .sample_time = Seconds(0.5)};
  }

  // Only a run shows the benchmarks of a test case. Each gets its own, so that a crash costs no
  // other.
  absl::StatusOr<std::vector<SuiteBenchmark>> List(const SuiteProgram& program,
                                                   bool /*runs_nothing*/) override {
    ASSIGN_OR_RETURN(const std::string names, ListTestCases());
    RETURN_IF_ERROR(BuildCpuClock());
    std::vector<SuiteBenchmark> benchmarks;
    for (std::string_view name : Split(names, '\n')) {
      if (name.starts_with("\"#")) name = name.substr(1, name.size() - 2);
      if (name.empty()) continue;
      const std::string spec = Catch2Spec(name);
      const auto results = RunOnce(spec);
      if (!results.ok()) {
        benchmarks.push_back(
            {program.id, NameBuilder(name).Build(), spec, MessageOf(results.status())});
        continue;
      }
      for (const ParsedResult& result : *results) {
        benchmarks.push_back({program.id, result.name, spec});
        const double ns = std::max(result.figures.ns, 0.1);
        lengths_[spec].ns += ns * static_cast<double>(result.figures.iterations);
        lengths_[spec].cpu_ns += std::max(ns, ThousandCpuTicksNs());
      }
    }
    return benchmarks;
  }

  Invocation Invoke(const SuiteProgram& /*program*/, const SuiteBenchmark& benchmark,
                    const SampleOrder& order) const override {
    constexpr double kMostSamples = 50'000;
    const SampleLengths& lengths = lengths_.at(benchmark.selector);
    const double samples =
        order.time.count() * 1e9 / (order.wants_cpu_time ? lengths.cpu_ns : lengths.ns);
    Invocation invocation = {
        Command(benchmark.selector, static_cast<int>(std::clamp(samples, 1.0, kMostSamples)),
                order.result_path),
        side().directory, side().environment};
    if (order.wants_cpu_time)
      invocation.environment.emplace_back(
          "LD_PRELOAD", Concat(cpu_clock_, ' ', EnvironmentVariable("LD_PRELOAD")));
    return invocation;
  }

  absl::StatusOr<std::optional<HarnessFigures>> Read(const SuiteBenchmark& benchmark,
                                                     const SampleOrder& order,
                                                     std::string_view /*output*/) const override {
    ASSIGN_OR_RETURN(const std::vector<ParsedResult> results, ResultsIn(order.result_path));
    const auto found = std::ranges::find(results, benchmark.name, &ParsedResult::name);
    if (found == results.end()) return std::nullopt;
    HarnessFigures figures = found->figures;
    if (order.wants_cpu_time) figures.cpu_ns = figures.ns;
    return figures;
  }

 private:
  // Of one sample of each benchmark of a test case, by the usual clock and by the CPU clock.
  struct SampleLengths {
    double ns = 0;
    double cpu_ns = 0;
  };

  // It cannot serve a program with a static C++ library, or with a sanitizer that must load first.
  absl::Status BuildCpuClock() {
    // Newer versions read the clock in Catch2's own shared library.
    constexpr char kListImports[] = R"(nm -Du "$0" $(ldd "$0" | awk '/libCatch2/ { print $3 }'))";
    const std::string symbols =
        RunTool(side(), {"/bin/sh", "-c", kListImports, ProgramPath()}).value_or("");
    const std::string stem = side().scratch + "/cpu_clock";
    if (!RE2::PartialMatch(symbols, kSteadyNow) || symbols.find("san_init") != kNowhere ||
        stem.find_first_of(" :") != kNowhere) {
      return absl::OkStatus();
    }
    RETURN_IF_ERROR(SaveFile(stem + ".c", kCpuClockSource));
    if (RunTool(side(), {"cc", "-O2", "-shared", "-fPIC", "-o", stem + ".so", stem + ".c"}).ok())
      cpu_clock_ = stem + ".so";
    return absl::OkStatus();
  }

  static absl::StatusOr<std::vector<ParsedResult>> ResultsIn(const std::string& path) {
    ASSIGN_OR_RETURN(const std::string xml, ReadFile(path));
    if (xml.find("<BenchmarkResults") == kNowhere) return std::vector<ParsedResult>();
    return ParseResults(xml, "catch2");
  }

  // The user's words are test specs up to the first option.
  auto FirstOption() const {
    return std::ranges::find_if(side().arguments,
                                [](const std::string& word) { return word.starts_with('-'); });
  }

  absl::StatusOr<std::string> ListTestCases() {
    const absl::StatusOr<std::string> identity = RunTool(side(), {ProgramPath(), "--libidentify"});
    if (!RE2::PartialMatch(identity.value_or(""), R"(version:\s+(\d+))", &version_)) {
      return Error("%s does not answer --libidentify as a Catch2 program does%s", side().target,
                   identity.ok() ? "" : ": " + MessageOf(identity.status()));
    }
    // Version 2 exits with the number of test cases.
    std::vector<std::string> command = {ProgramPath(), "--list-tests", "--verbosity", "quiet"};
    if (version_ < 3)
      command = {"/bin/sh", "-c", R"("$0" --list-test-names-only "$@"; :)", ProgramPath()};
    command.insert(command.end(), side().arguments.begin(), FirstOption());
    // Benchmarks are often hidden from the plain test run.
    if (FirstOption() == side().arguments.begin())
      command.emplace_back("~[.],[!benchmark],[benchmark]");
    return RunTool(side(), command);
  }

  absl::StatusOr<std::vector<ParsedResult>> RunOnce(const std::string& spec) const {
    const std::string path = side().scratch + "/listing.xml";
    const absl::Status status = RunTool(side(), Command(spec, 1, path)).status();
    if (status.ok()) return ResultsIn(path);
    // The reporter has the cause, and prints nothing.
    static const RE2 kCause(
        R"re(<failed message="([^"]*)|<(?:Original|Exception|Failure|FatalErrorCondition)\b[^>]*>\s*([^<\n]*))re");
    std::string thrown, failed;
    if (!RE2::PartialMatch(ReadFile(path).value_or(""), kCause, &thrown, &failed)) return status;
    return Error("the harness reports a failure: %s%s", thrown, failed);
  }

  std::vector<std::string> Command(const std::string& spec, int samples,
                                   const std::string& path) const {
    std::vector<std::string> command = {ProgramPath(),
                                        spec,
                                        "--reporter",
                                        "xml",
                                        "--out",
                                        path,
                                        "--benchmark-no-analysis",
                                        "--benchmark-warmup-time",
                                        "1",
                                        "--benchmark-samples",
                                        std::to_string(samples)};
    // Without this, a test case that skips itself fails the program.
    if (version_ >= 3) command.emplace_back("--allow-running-no-tests");
    command.insert(command.end(), FirstOption(), side().arguments.end());
    return command;
  }

  int version_ = 0;
  std::string cpu_clock_;                         // The path of that library, or empty.
  std::map<std::string, SampleLengths> lengths_;  // By the spec of a test case.
};

}  // namespace

std::unique_ptr<Suite> MakeCatch2Suite(SuiteSide side) {
  return std::make_unique<Catch2Suite>(std::move(side));
}

}  // namespace benchsieve::run
