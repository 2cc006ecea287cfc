#include "compare/compare_inputs.h"

#include <algorithm>

#include "analysis/load.h"
#include "compare/compare.h"
#include "compare/hints.h"
#include "history/selection.h"
#include "record/config_keys.h"

namespace benchsieve {

absl::Status CompareInputs(std::span<const InputPool> pools, const CompareJob& job,
                           Warnings& warnings, const std::function<void(Comparison&)>& use) {
  ReadOptions reading = job.reading;
  reading.first_may_be_empty = pools.size() > 1;
  ResultLoader loader(job.layout.Restrict(job.query), warnings);
  RETURN_IF_ERROR(loader.Read(pools, reading));
  std::vector<std::string> named;
  for (const Field& field : job.layout.AllFields()) named.push_back(field.key.text);
  const SampleStore& store = loader.Finish(named);
  // A stored commit is a column like any file, and its hash must not give it a table of its own.
  Layout layout = job.layout;
  const auto is_stored_commit = [](const InputPool& pool) {
    return pool.stored && !pool.stored->is_range;
  };
  if (pools.size() > 1 && std::ranges::any_of(pools, is_stored_commit) && !layout.Names(kCommitKey))
    layout.ignore.push_back({.key = Key(std::string(kCommitKey))});
  HintAtUnpairedInputs(store, layout, warnings);

  const Tables tables(store, layout);
  Comparison comparison = Compare(tables, job.options);
  HintAtSingleSamples(comparison, warnings);
  if (job.only_changed) HideUnchanged(comparison);
  if (job.row_order->sort != nullptr) {
    for (ComparedTable& table : comparison.tables) job.row_order->sort(table);
  }
  for (const std::string& warning : comparison.warnings) warnings.Add({.message = warning});
  use(comparison);
  return absl::OkStatus();
}

}  // namespace benchsieve
