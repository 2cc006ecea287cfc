// Puts the points of a history in order, and says which point each result belongs to.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analysis/history.h"
#include "git/commit_graph.h"
#include "record/string_table.h"
#include "table/sample_store.h"
#include "trend/options.h"

namespace benchsieve::trend {

// The store and the options must outlive it.
class Timeline {
 public:
  struct Entry {
    std::string_view label;
    std::optional<git::CommitGraph::Place> commit;
  };

  Timeline(const SampleStore& store, const Options& options);

  // Call it once, before all else.
  absl::Status Arrange(std::vector<Diagnostic>& warnings);

  const Key& key() const { return key_; }
  // What gave the order: `input`, `git`, the name of a LabelOrder, or the user's choice.
  std::string_view order() const { return order_; }
  const std::vector<Entry>& points() const { return points_; }
  // Null without one in the options.
  const git::CommitGraph* repository() const { return repository_ ? &*repository_ : nullptr; }

  // The axis must not outlive the timeline.
  HistoryAxis Axis() const;
  // Nothing for a failure that belongs to no point.
  std::optional<uint32_t> PointOf(size_t input, const Failure& failure) const;

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  absl::Status CollectLabels(std::vector<Diagnostic>& warnings);
  uint32_t LabelOf(size_t input, ConfigId config, std::optional<NameId> name) const;
  std::optional<uint32_t> PointOfLabel(uint32_t label) const;
  std::vector<uint32_t> Sorted(std::vector<uint32_t> labels, std::vector<Diagnostic>& warnings);
  absl::StatusOr<std::vector<uint32_t>> SortedByGit(const std::vector<uint32_t>& labels,
                                                    std::vector<Diagnostic>& warnings);
  std::vector<std::string_view> TextsOf(const std::vector<uint32_t>& labels) const;

  const SampleStore& store_;
  const Options& options_;
  Key key_;
  std::string_view order_ = "input";
  std::optional<git::CommitGraph> repository_;

  StringTable labels_;
  std::vector<uint32_t> input_labels_, config_labels_, name_labels_;  // kNone for no value.
  std::vector<uint32_t> in_input_order_;                              // The labels in use.
  std::vector<bool> stands_in_;  // By label: a file's name, for results that lack the key.
  std::vector<std::optional<git::CommitGraph::Place>> commits_;  // By label.
  std::vector<uint32_t> points_by_label_;
  std::vector<Entry> points_;
};

}  // namespace benchsieve::trend
