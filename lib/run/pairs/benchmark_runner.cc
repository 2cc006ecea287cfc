#include "run/pairs/benchmark_runner.h"

#include <unistd.h>

#include "text/strings.h"

namespace benchsieve::run {

BenchmarkRunner::BenchmarkRunner(Supervisor& supervisor, std::string scratch,
                                 std::optional<Seconds> timeout, uint64_t seed)
    : supervisor_(supervisor), scratch_(std::move(scratch)), timeout_(timeout), random_(seed) {}

absl::StatusOr<std::vector<BenchmarkRun>> BenchmarkRunner::Run(
    std::span<const BenchmarkOnSide> sides, SampleOrder order, bool watches_core_use) {
  std::vector<SampleOrder> orders;
  std::vector<Invocation> invocations;
  for (const BenchmarkOnSide& one : sides) {
    order.result_path = Concat(scratch_, "/result", std::to_string(one.side));
    unlink(order.result_path.c_str());
    orders.push_back(order);
    invocations.push_back(one.suite->Invoke(*one.program, *one.benchmark, order));
    // The size of the environment decides where the stack starts, which is a part of the layout.
    invocations.back().environment.emplace_back("BENCHSIEVE_PADDING",
                                                std::string(Random() % 4096, 'x'));
  }
  const TogetherOptions options = {order.is_pinned ? std::optional(core_) : std::nullopt, timeout_,
                                   watches_core_use};
  ASSIGN_OR_RETURN(const std::vector<InvocationResult> results,
                   RunTogether(invocations, options, supervisor_));
  if (supervisor_.interruption() != 0) return absl::CancelledError("interrupted");
  std::vector<BenchmarkRun> runs;
  for (size_t i = 0; i < sides.size(); ++i) {
    const auto& [job, wall, cpu, use] = results[i];
    const auto fail = [&](std::string message, bool is_skip = false) {
      failure_ = {sides[i].side, is_skip, std::move(message)};
      return absl::AbortedError(failure_.message);
    };
    if (!job.succeeded()) return fail(job.Describe() + job.LastLines());
    const auto figures = sides[i].suite->Read(*sides[i].benchmark, orders[i], job.out);
    if (!figures.ok()) return fail(MessageOf(figures.status()));
    const std::optional<HarnessFigures>& found = *figures;
    if (!found) return fail("gave no result", /*is_skip=*/true);
    runs.push_back({*found, wall.count() * 1e9, cpu.count() * 1e9, use});
    if (!sides[i].suite->traits().is_timed_from_outside) continue;
    runs.back().figures = {.ns = runs.back().wall_ns, .cpu_ns = runs.back().cpu_ns};
  }
  return runs;
}

absl::StatusOr<BenchmarkRun> BenchmarkRunner::RunAlone(const BenchmarkOnSide& side,
                                                       const SampleOrder& order,
                                                       bool watches_core_use) {
  ASSIGN_OR_RETURN(std::vector<BenchmarkRun> runs, Run({&side, 1}, order, watches_core_use));
  return std::move(runs[0]);
}

}  // namespace benchsieve::run
