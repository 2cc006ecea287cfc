#include "run/suites/suite.h"

#include <algorithm>
#include <map>

#include "input/read.h"
#include "record/name.h"
#include "run/process/launcher.h"
#include "text/escape/shell.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

// Averages the repetitions of each benchmark.
class FigureSink final : public Sink {
 public:
  explicit FigureSink(const Catalog& catalog) : catalog_(catalog) {}

  void BeginInput(const Input& /*input*/) override {}
  void RestartInput() override {
    totals_.clear();
    failure_.clear();
  }
  void OnFailure(const Failure& failure) override {
    if (failure_.empty()) failure_ = failure.text;
  }

  void OnResult(const Result& result) override {
    Totals& totals =
        totals_[{result.name, std::string(catalog_.ConfigValue(result.config, "pkg"))}];
    totals.iterations = result.iterations;
    for (const auto& [unit, value] : result.measurements) {
      auto& [sum, count] = totals.by_unit[unit];
      sum += value;
      ++count;
    }
  }

  absl::StatusOr<std::vector<ParsedResult>> Results() const {
    if (!failure_.empty()) return Error("the harness reports a failure: %s", Quoted(failure_));
    std::vector<ParsedResult> results;
    for (const auto& [key, totals] : totals_) {
      HarnessFigures figures = {.iterations = totals.iterations};
      for (const auto& [unit, total] : totals.by_unit) {
        const double mean = total.first / total.second;
        const std::string_view name = catalog_.units[unit];
        if (name == "ns/op") {
          figures.ns = mean;
        } else if (name == "cpu-ns/op") {
          figures.cpu_ns = mean;
        } else {
          figures.others.emplace_back(name, mean);
        }
      }
      results.push_back({key.second, std::string(catalog_.names[key.first]), std::move(figures)});
    }
    return results;
  }

 private:
  struct Totals {
    int64_t iterations = 1;
    std::map<UnitId, std::pair<double, double>> by_unit;  // The sum and the count.
  };

  const Catalog& catalog_;
  std::map<std::pair<NameId, std::string>, Totals> totals_;
  std::string failure_;
};

absl::StatusOr<JobResult> RunOnSide(const SuiteSide& side,
                                    const std::vector<std::string>& arguments, Job job) {
  if (job.directory.empty()) job.directory = side.directory;
  job.environment.insert(job.environment.begin(), side.environment.begin(), side.environment.end());
  return side.supervisor->RunProgram(job, arguments);
}

}  // namespace

absl::StatusOr<std::string> RunTool(const SuiteSide& side,
                                    const std::vector<std::string>& arguments,
                                    const Environment& environment, const std::string& directory) {
  ASSIGN_OR_RETURN(
      JobResult result,
      RunOnSide(side, arguments,
                {.directory = directory, .environment = environment, .out = Job::Stream::kKeep}));
  if (result.succeeded()) return std::move(result.out);
  std::vector<std::string> words;
  std::ranges::transform(arguments, std::back_inserter(words),
                         [](const std::string& word) { return ShellWord(word); });
  return Error("`%s` %s%s", Shortened(Join(words, " "), 300), result.Describe(),
               result.LastLines());
}

absl::Status RunUserBuild(const SuiteSide& side, const Environment& environment) {
  if (side.build_command.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const JobResult result, RunOnSide(side, {"/bin/sh", "-c", side.build_command},
                                                     {.directory = side.directory,
                                                      .environment = environment,
                                                      .out = Job::Stream::kWithErrors,
                                                      .may_leave_processes = true}));
  if (result.succeeded()) return absl::OkStatus();
  return Error("--build: `%s` %s%s", side.build_command, result.Describe(), result.LastLines());
}

absl::Status RequireTool(const std::string& program, std::string_view how_to_install) {
  if (!FindProgram(program).empty()) return absl::OkStatus();
  return absl::NotFoundError(Concat("there is no ", program, " on the PATH; ", how_to_install));
}

absl::StatusOr<std::vector<ParsedResult>> ParseResults(std::string_view output,
                                                       const std::string& format) {
  Catalog catalog;
  FigureSink sink(catalog);
  WarningList ignored;
  const InputPool pool = {{{"the harness's output"}}, output};
  ReadOptions options = {.first_may_be_empty = true};
  options.formats.from = format;
  RETURN_IF_ERROR(ReadPools({&pool, 1}, options, catalog, sink, ignored));
  return sink.Results();
}

std::optional<HarnessFigures> FiguresNamed(std::string_view name,
                                           const std::vector<ParsedResult>& results) {
  for (const std::string_view spelling : {name, WithoutGomaxprocs(name)}) {
    const auto found = std::ranges::find(results, spelling, &ParsedResult::name);
    if (found != results.end()) return found->figures;
  }
  return std::nullopt;
}

}  // namespace benchsieve::run
