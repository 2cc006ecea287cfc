#include "run/pairs/benchmark_runner.h"

#include <algorithm>
#include <filesystem>

#include "os/machine.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

// More would crowd the cache and the memory bus that the cores share.
constexpr size_t kMostLanes = 4;

}  // namespace

BenchmarkRunner::BenchmarkRunner(Supervisor& supervisor, std::string scratch,
                                 std::optional<Seconds> timeout, uint64_t seed)
    : supervisor_(supervisor),
      scratch_(std::move(scratch)),
      timeout_(timeout),
      random_(seed),
      lanes_(std::min(kMostLanes, CpusToKeepBusy())) {}

absl::StatusOr<std::vector<BenchmarkRun>> BenchmarkRunner::Run(std::vector<BenchmarkCall> calls,
                                                               bool watches_core_use) {
  std::vector<Invocation> invocations;
  for (auto& [where, order, lane, wrapper] : calls) {
    order.result_path = Concat(scratch_, "/result", std::to_string(invocations.size()));
    std::error_code absent;
    std::filesystem::remove_all(order.result_path, absent);
    Invocation& invocation =
        invocations.emplace_back(where.suite->Invoke(*where.program, *where.benchmark, order));
    invocation.arguments.insert(invocation.arguments.begin(), wrapper.begin(), wrapper.end());
    // The size of the environment decides where the stack starts, which is a part of the layout.
    invocation.environment.emplace_back("BENCHSIEVE_PADDING", std::string(Random() % 4096, 'x'));
    if (order.is_pinned) invocation.core = cores_[(first_core_ + lane) % cores_.size()];
  }
  ASSIGN_OR_RETURN(const std::vector<InvocationResult> results,
                   RunTogether(invocations, {timeout_, watches_core_use}, supervisor_));
  if (supervisor_.interruption() != 0) return absl::CancelledError("interrupted");
  std::vector<BenchmarkRun> runs;
  for (size_t i = 0; i < calls.size(); ++i) {
    const auto& [job, wall, cpu, peak_bytes, use] = results[i];
    const BenchmarkOnSide& where = calls[i].where;
    const auto fail = [&](std::string message, bool is_skip = false) {
      failure_ = {where.side, is_skip, std::move(message)};
      return absl::AbortedError(failure_.message);
    };
    if (!job.succeeded()) return fail(job.Describe() + job.LastLines());
    const auto figures = where.suite->Read(*where.benchmark, calls[i].order, job.out);
    if (!figures.ok()) return fail(MessageOf(figures.status()));
    const std::optional<HarnessFigures>& found = *figures;
    if (!found) return fail("gave no result", /*is_skip=*/true);
    runs.push_back({*found, wall.count() * 1e9, cpu.count() * 1e9, peak_bytes, use});
    if (!where.suite->traits().is_timed_from_outside) continue;
    runs.back().figures = {.ns = runs.back().wall_ns, .cpu_ns = runs.back().cpu_ns};
  }
  return runs;
}

absl::StatusOr<BenchmarkRun> BenchmarkRunner::RunAlone(const BenchmarkOnSide& side,
                                                       const SampleOrder& order,
                                                       bool watches_core_use) {
  ASSIGN_OR_RETURN(std::vector<BenchmarkRun> runs, Run({{side, order}}, watches_core_use));
  return std::move(runs[0]);
}

}  // namespace benchsieve::run
