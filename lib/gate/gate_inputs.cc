#include "gate/gate_inputs.h"

#include "analysis/load.h"
#include "gate/follow_up.h"
#include "gate/gate.h"

namespace benchsieve {
namespace {

std::vector<std::string> KeysNamedBy(const GateJob& job) {
  std::vector<std::string> keys = job.options.ignored_keys;
  for (const PolicyRule& rule : job.options.policy.rules)
    keys = KeysOf(rule.query, std::move(keys));
  return keys;
}

}  // namespace

absl::Status GateInputs(const Sided<std::span<const InputPool>>& sides, const GateJob& job,
                        Warnings& warnings, const std::function<void(GateReport&)>& use) {
  ResultLoader loader(job.query, warnings);
  ReadOptions reading = job.reading;
  reading.first_may_be_empty = job.options.allow_empty_base;
  reading.hint_if_empty = "; on a project's first run, pass --allow-empty-base";
  for (const InputPool& pool : sides[kBase]) {
    RETURN_IF_ERROR(loader.Read({&pool, 1}, reading));
  }
  const size_t base_inputs = loader.input_count();
  reading = job.reading;
  reading.failures_are_enough = true;
  RETURN_IF_ERROR(loader.Read(sides[kNew], reading));
  const SampleStore& store = loader.Finish(KeysNamedBy(job));

  const std::span<const InputSamples> inputs = store.inputs();
  ASSIGN_OR_RETURN(
      GateReport report,
      Gate(store, {inputs.first(base_inputs), inputs.subspan(base_inputs)}, job.options));
  report.follow_up = FollowUpCommand(report, store.catalog());
  use(report);
  return absl::OkStatus();
}

}  // namespace benchsieve
