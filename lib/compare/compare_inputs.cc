#include "compare/compare_inputs.h"

#include "compare/compare.h"
#include "query/filter_sink.h"
#include "query/mistyped_keys.h"
#include "table/hints.h"
#include "table/log_keys.h"

namespace benchsieve {

absl::Status CompareInputs(std::span<const InputPool> pools, const CompareJob& job,
                           Warnings& warnings, const std::function<void(Comparison&)>& use) {
  ReadOptions reading = job.reading;
  reading.first_may_be_empty = pools.size() > 1;
  Catalog catalog;
  SampleStore store(catalog, warnings);
  FilterSink filter(job.layout.Restrict(job.query), catalog, store);
  RETURN_IF_ERROR(ReadPools(pools, reading, catalog, filter, warnings));
  std::vector<std::string> named = KeysOf(job.query);
  for (const Field& field : job.layout.AllFields()) named.push_back(field.key.text);
  HintAtMistypedKeys(named, catalog, warnings);
  SettleKeys(store, catalog, named, warnings);
  HintAtUnmetInputs(store, job.layout, warnings);

  const Tables tables(store, job.layout);
  Comparison comparison = Compare(tables, job.options);
  if (job.only_changed) HideUnchanged(comparison);
  if (job.row_order->sort != nullptr) {
    for (ComparedTable& table : comparison.tables) job.row_order->sort(table);
  }
  for (const std::string& warning : comparison.warnings) warnings.Add({.message = warning});
  use(comparison);
  return absl::OkStatus();
}

}  // namespace benchsieve
