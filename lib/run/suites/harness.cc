// The line of `--harness` as a suite, for pairs and profiles. Its target is that line, with the
// marks of `{{filter}}` and `{{output}}` still in it.

#include "io/source.h"
#include "run/suites/kinds.h"
#include "run/workloads/name_filter.h"
#include "run/workloads/shell_calls.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

class HarnessSuite final : public Suite {
 public:
  explicit HarnessSuite(SuiteSide side) : side_(std::move(side)) {}

  SuiteTraits traits() const override { return {.can_run_set_up_alone = false}; }

  absl::StatusOr<std::vector<SuiteProgram>> Build() override {
    RETURN_IF_ERROR(RunUserBuild(side_));
    return std::vector<SuiteProgram>{{"harness"}};
  }

  absl::StatusOr<std::vector<SuiteBenchmark>> List(const SuiteProgram& program,
                                                   bool /*runs_nothing*/) override {
    const SuiteBenchmark all = {.selector = side_.only.empty() ? std::string(kAllBenchmarks)
                                                               : FilterInEitherSyntax(side_.only)};
    const SampleOrder order = {.result_path = side_.scratch + "/listing"};
    const Invocation once = Invoke(program, all, order);
    ASSIGN_OR_RETURN(const std::string output, RunTool(side_, once.arguments, once.environment));
    ASSIGN_OR_RETURN(const std::vector<ParsedResult> results, ResultsOf(order, output));
    std::vector<SuiteBenchmark> benchmarks;
    benchmarks.reserve(results.size());
    for (const ParsedResult& result : results)
      benchmarks.push_back({result.package, result.name, FilterInEitherSyntax({&result.name, 1})});
    return benchmarks;
  }

  Invocation Invoke(const SuiteProgram& /*program*/, const SuiteBenchmark& benchmark,
                    const SampleOrder& order) const override {
    return {{"/bin/sh", "-c", WithMarksFilled(side_.target, benchmark.selector, order.result_path)},
            side_.directory,
            WithFilterFilled(side_.environment, benchmark.selector)};
  }

  absl::StatusOr<std::optional<HarnessFigures>> Read(const SuiteBenchmark& benchmark,
                                                     const SampleOrder& order,
                                                     std::string_view output) const override {
    ASSIGN_OR_RETURN(std::vector<ParsedResult> results, ResultsOf(order, output));
    std::erase_if(results,
                  [&](const ParsedResult& result) { return result.package != benchmark.package; });
    return FiguresNamed(benchmark.name, results);
  }

 private:
  absl::StatusOr<std::vector<ParsedResult>> ResultsOf(const SampleOrder& order,
                                                      std::string_view output) const {
    if (side_.target.find(kOutputMark) == kNowhere) return ParseResults(output, "");
    ASSIGN_OR_RETURN(const std::string written, ReadFile(order.result_path));
    return ParseResults(written, "");
  }

  SuiteSide side_;
};

}  // namespace

std::unique_ptr<Suite> MakeHarnessSuite(SuiteSide side) {
  return std::make_unique<HarnessSuite>(std::move(side));
}

}  // namespace benchsieve::run
