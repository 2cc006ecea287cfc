#include "gate/gate_inputs.h"

#include "analysis/load.h"
#include "gate/follow_up.h"
#include "gate/gate.h"
#include "history/selection.h"
#include "input/read_ahead.h"

namespace benchsieve {
namespace {

std::vector<std::string> KeysNamedBy(const GateJob& job) {
  std::vector<std::string> keys = job.options.ignored_keys;
  for (const PolicyRule& rule : job.options.policy.rules)
    keys = KeysOf(rule.query, std::move(keys));
  return keys;
}

// Without results of its own, a commit would be compared with the base itself, and pass.
absl::Status CheckNewIsMeasured(const InputPool& base, const InputPool& next) {
  if (!base.stored || !next.stored || !next.stored->is_behind || base.stored->results.empty())
    return absl::OkStatus();
  if (base.stored->results.back().commit != next.stored->results.back().commit)
    return absl::OkStatus();
  return Error("%s: there are no results newer than the base's, of %s", next.inputs[0].path,
               next.stored->last_commit);
}

}  // namespace

absl::Status GateInputs(const Sided<std::span<const InputPool>>& sides, const GateJob& job,
                        Warnings& warnings, const std::function<void(GateReport&)>& use) {
  RETURN_IF_ERROR(CheckNewIsMeasured(sides[kBase].back(), sides[kNew].back()));
  GateOptions options = job.options;
  for (const std::span<const InputPool> pools : sides) {
    for (const InputPool& pool : pools) options.from_store |= pool.stored != nullptr;
  }
  ResultLoader loader(job.query, warnings);
  ReadAhead ahead;
  ahead.Expect(sides[kBase]);
  ahead.Expect(sides[kNew]);
  ReadOptions reading = job.reading;
  reading.read_ahead = &ahead;
  reading.first_may_be_empty = job.options.allow_empty_base;
  reading.hint_if_empty = "; on a project's first run, pass --allow-empty-base";
  for (InputPool pool : sides[kBase]) {
    pool.is_base = true;
    RETURN_IF_ERROR(loader.Read({&pool, 1}, reading));
  }
  const size_t base_inputs = loader.input_count();
  reading = job.reading;
  reading.read_ahead = &ahead;
  reading.failures_are_enough = true;
  RETURN_IF_ERROR(loader.Read(sides[kNew], reading));
  const SampleStore& store = loader.Finish(KeysNamedBy(job));

  const std::span<const InputSamples> inputs = store.inputs();
  ASSIGN_OR_RETURN(GateReport report,
                   Gate(store, {inputs.first(base_inputs), inputs.subspan(base_inputs)}, options));
  if (const auto& stored = sides[kBase].back().stored) report.stored_base = stored->last_commit;
  report.follow_up = FollowUpCommand(report, store.catalog());
  use(report);
  return absl::OkStatus();
}

}  // namespace benchsieve
