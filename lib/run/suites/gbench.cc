// The benchmarks of a Google Benchmark program. It reports the CPU time of the timed part itself.

#include "formats/cpp/gbench.h"

#include <algorithm>
#include <map>

#include "io/source.h"
#include "run/suites/kinds.h"
#include "run/suites/native_build.h"
#include "run/workloads/name_filter.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

class GbenchSuite final : public NativeSuite {
 public:
  using NativeSuite::NativeSuite;

  // The harness tries ever larger counts first, which takes about as long again.
  SuiteTraits traits() const override {
    return {.sample_time = Seconds(0.015), .reported_share = 0.6};
  }

  absl::StatusOr<std::vector<SuiteBenchmark>> List(const SuiteProgram& program,
                                                   bool /*runs_nothing*/) override {
    ASSIGN_OR_RETURN(const std::string listing,
                     RunTool(side(), Command({"--benchmark_list_tests=true"})));
    std::vector<SuiteBenchmark> benchmarks;
    std::map<std::string, int> namesakes;
    for (const std::string_view written : Split(listing, '\n')) {
      if (written.empty()) continue;
      std::string name = formats::GbenchNameOf(written).Build();
      // Two names may differ only in what a Go name cannot hold.
      if (const int earlier = namesakes[name]++; earlier > 0)
        absl::StrAppendFormat(&name, "#%02d", earlier);
      benchmarks.push_back({program.id, name, Concat('^', RegexEscaped(written), '$')});
    }
    return benchmarks;
  }

  // Before 1.8 the time may have no unit, and later versions still take it so.
  Invocation Invoke(const SuiteProgram& /*program*/, const SuiteBenchmark& benchmark,
                    const SampleOrder& order) const override {
    return {Command({"--benchmark_filter=" + benchmark.selector,
                     absl::StrFormat("--benchmark_min_time=%f", order.time.count()),
                     "--benchmark_repetitions=1", "--benchmark_out_format=json",
                     "--benchmark_out=" + order.result_path}),
            side().directory, side().environment};
  }

  absl::StatusOr<std::optional<HarnessFigures>> Read(const SuiteBenchmark& /*benchmark*/,
                                                     const SampleOrder& order,
                                                     std::string_view /*output*/) const override {
    ASSIGN_OR_RETURN(const std::string json, ReadFile(order.result_path));
    ASSIGN_OR_RETURN(const std::vector<ParsedResult> results, ParseResults(json, "gbench"));
    if (results.empty()) return std::nullopt;
    return results[0].figures;
  }

 private:
  // Of two equal flags the later wins, so ours follow the user's.
  std::vector<std::string> Command(const std::vector<std::string>& flags) const {
    std::vector<std::string> command = {ProgramPath()};
    std::ranges::copy(side().arguments, std::back_inserter(command));
    std::ranges::copy(flags, std::back_inserter(command));
    return command;
  }
};

}  // namespace

std::unique_ptr<Suite> MakeGbenchSuite(SuiteSide side) {
  return std::make_unique<GbenchSuite>(std::move(side));
}

}  // namespace benchsieve::run
