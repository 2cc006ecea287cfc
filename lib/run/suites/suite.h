// A suite is a harness that benchsieve knows how to drive: it builds the benchmarks once, lists
// them, and runs one of them for a short time. To add a kind, write a file in this folder and add a
// row in kinds.cc.
//
// One Suite object stands for one side of a comparison. It only says which commands to run and how
// to read their results. run/pairs decides when and where they run.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "profile/profile.h"
#include "run/process/together.h"

namespace benchsieve::run {

// Where one side lies, and what the user asked for. All paths are absolute.
struct SuiteSide {
  std::string directory;       // This side's copy of the folder that the user is in.
  std::string root;            // The top of this side's checkout.
  std::string user_directory;  // The folder that the user is in, with the files that git ignores.
  std::string user_root;       // The top of the user's checkout.
  std::string scratch;         // An empty folder that lasts as long as the suite.
  std::string shared_scratch;  // A folder that all suites of this side share.
  // A path that keeps its files for the next run of this side. It is empty if the side is built in
  // the user's own folder.
  std::string kept_folder;

  std::string target;                  // What follows the colon in `--suite KIND:TARGET`.
  std::vector<std::string> arguments;  // The words after `--`, for the harness.
  std::vector<std::string>
      only;  // If there are any, List may leave out the benchmarks that they do not name.
  std::string build_command;  // That of `--build`, or empty.
  Environment environment;    // The experiment's own variables.
  std::string only_package;   // If it is set, Build may leave out the other packages.
  bool for_profiles = false;  // Build should add what a profiler needs to name files and lines.
  Supervisor* supervisor = nullptr;
};

// Something that is built as a whole and holds benchmarks, such as the tests of one Go package.
struct SuiteProgram {
  std::string id;  // The same on both sides.
  // The files that decide what it does. If they have the same bytes on both sides, its benchmarks
  // are not measured. It is empty if that cannot be told, as for an interpreted language.
  std::vector<std::string> files;
};

struct SuiteBenchmark {
  std::string package;   // The value of the key `pkg`, or empty.
  std::string name;      // As it is recorded, without `Benchmark`.
  std::string selector;  // Whatever the suite needs to run this one alone.
  std::string failure;   // If listing it showed that it fails, the harness's words.
};

// One run of one benchmark.
struct SampleOrder {
  int layout = 0;  // 0 is the program as first built. Any other has been made by NewLayout.
  // A harness that takes a count runs this many iterations. Any other measures for about `time`.
  int64_t iterations = 1;
  Seconds time{};
  bool is_pinned = false;       // It runs on one core, perhaps beside the other side.
  bool wants_cpu_time = false;  // It shares that core, so `cpu_ns` counts, and `ns` does not.
  bool is_probe = false;        // It only shows if the benchmark itself uses several cores.
  std::string result_path;      // A free path, for a file or a folder of results.

  // A run that is profiled need report no figures. If its `time` is zero, it should do its set-up
  // and as little else as it can.
  bool is_profiled = false;
  bool profiles_allocations = false;
  std::string profile_path;  // If set, the suite's own profiler writes this file.
};

// What a harness reported of one run.
struct HarnessFigures {
  double ns = 0;  // The elapsed time of one iteration.
  // The same without the time during which another process had the core, if the harness can tell.
  std::optional<double> cpu_ns;
  int64_t iterations = 1;
  std::vector<std::pair<std::string, double>> others;  // By unit, such as B/op.
};

struct ProfilerTraits {
  std::string_view name;  // As a report shows it. If a suite has none, one from outside serves.
  bool is_sampled = true;
  bool sees_timed_part = false;  // It leaves set-up out, and counts waiting.
  bool sees_allocations = false;
};

struct SuiteTraits {
  bool takes_count = false;            // It can run a fixed number of iterations.
  bool has_cpu_clock = false;          // It gives `cpu_ns` if the order wants it.
  bool is_timed_from_outside = false;  // It reports no time, so that of its process counts.
  Seconds sample_time{0.025};          // Long enough to be worth the harness's start-up.
  ProfilerTraits profiler;
  // The usual share of a run's timed work that its figures account for, or 0 if they do not tell.
  double reported_share = 0;
  bool can_run_set_up_alone = true;
};

class Suite {
 public:
  virtual ~Suite() = default;

  virtual SuiteTraits traits() const = 0;

  // Builds this side, with the user's build command if there is one.
  virtual absl::StatusOr<std::vector<SuiteProgram>> Build() = 0;

  // With `runs_nothing`, names that only a run would show may be left out.
  virtual absl::StatusOr<std::vector<SuiteBenchmark>> List(const SuiteProgram& program,
                                                           bool runs_nothing) = 0;

  // Returns a command that links the program again with its code at other addresses, or nothing if
  // this suite cannot. The two sides' commands run at the same time.
  virtual std::optional<Invocation> NewLayout(const SuiteProgram& /*program*/, int /*layout*/,
                                              uint32_t /*seed*/) {
    return std::nullopt;
  }

  // A caution for the report if layout matters to this kind of program and is not varied.
  virtual std::string WhyLayoutIsFixed() const { return ""; }

  virtual Invocation Invoke(const SuiteProgram& program, const SuiteBenchmark& benchmark,
                            const SampleOrder& order) const = 0;

  // `output` is the standard output of a run that exited with 0. An error means that the benchmark
  // failed, and nothing means that it skipped itself.
  virtual absl::StatusOr<std::optional<HarnessFigures>> Read(const SuiteBenchmark& benchmark,
                                                             const SampleOrder& order,
                                                             std::string_view output) const = 0;

  // `unit` is sec/op, allocs/op or B/op. REQUIRES: the suite has a profiler of its own.
  virtual absl::StatusOr<profile::Profile> ReadProfile(const std::string& /*path*/,
                                                       std::string_view /*unit*/) const {
    return absl::UnimplementedError("this suite has no profiler");
  }
};

// Runs a command of a build or a listing in the side's directory, and returns its standard output.
// If it fails, the error has the command and its last lines.
absl::StatusOr<std::string> RunTool(const SuiteSide& side,
                                    const std::vector<std::string>& arguments,
                                    const Environment& environment = {},
                                    const std::string& directory = "");

// Runs the user's build command, if there is one.
absl::Status RunUserBuild(const SuiteSide& side, const Environment& environment = {});

// Fails with a message that says how to install `program`, unless it is on the PATH.
absl::Status RequireTool(const std::string& program, std::string_view how_to_install);

// One result in a harness's output, under the name that `benchsieve convert` would give it.
struct ParsedResult {
  std::string package;
  std::string name;
  HarnessFigures figures;
};

// Reads a harness's output with the usual readers. `format` is as for `--from`. The repetitions of
// one benchmark count as their mean, and a failure that the output tells of is an error.
absl::StatusOr<std::vector<ParsedResult>> ParseResults(std::string_view output,
                                                       const std::string& format);

// On one core a Go name lacks its `-N`, and is found all the same.
std::optional<HarnessFigures> FiguresNamed(std::string_view name,
                                           const std::vector<ParsedResult>& results);

}  // namespace benchsieve::run
