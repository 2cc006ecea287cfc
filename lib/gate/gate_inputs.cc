#include "gate/gate_inputs.h"

#include "gate/gate.h"
#include "query/filter_sink.h"
#include "query/mistyped_keys.h"
#include "table/log_keys.h"

namespace benchsieve {
namespace {

std::vector<std::string> KeysNamedBy(const GateJob& job) {
  std::vector<std::string> keys = KeysOf(job.query, job.options.ignored_keys);
  for (const PolicyRule& rule : job.options.policy.rules)
    keys = KeysOf(rule.query, std::move(keys));
  return keys;
}

}  // namespace

absl::Status GateInputs(const Sided<std::span<const InputPool>>& sides, const GateJob& job,
                        Warnings& warnings,
                        const std::function<void(GateReport&, const Catalog&)>& use) {
  Catalog catalog;
  SampleStore store(catalog, warnings);
  FilterSink filter(job.query, catalog, store);

  ReadOptions reading = job.reading;
  reading.first_may_be_empty = job.options.allow_empty_base;
  reading.hint_if_empty = "; on a project's first run, pass --allow-empty-base";
  for (const InputPool& pool : sides[kBase]) {
    RETURN_IF_ERROR(ReadPools({&pool, 1}, reading, catalog, filter, warnings));
  }
  const size_t base_inputs = store.inputs().size();
  reading = job.reading;
  reading.failures_are_enough = true;
  RETURN_IF_ERROR(ReadPools(sides[kNew], reading, catalog, filter, warnings));
  const std::vector<std::string> named = KeysNamedBy(job);
  HintAtMistypedKeys(named, catalog, warnings);
  SettleKeys(store, catalog, named, warnings);

  const std::span<const InputSamples> inputs = store.inputs();
  ASSIGN_OR_RETURN(
      GateReport report,
      Gate(store, {inputs.first(base_inputs), inputs.subspan(base_inputs)}, job.options));
  use(report, catalog);
  return absl::OkStatus();
}

}  // namespace benchsieve
