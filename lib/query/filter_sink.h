// Applies `--filter` to records while they are read.
#pragma once

#include <vector>

#include "query/matcher.h"
#include "record/record.h"

namespace benchsieve {

// Passes on the measurements that match a query, and drops a result that has none left.
// Unit properties and failures always pass: a failure must not be lost to a filter.
class FilterSink final : public Sink {
 public:
  FilterSink(const Query& query, const Catalog& catalog, Sink& next)
      : matcher_(query, catalog), tests_units_(Mentions(query, ".unit")), next_(next) {}

  void BeginInput(const Input& input) override;
  void OnResult(const Result& result) override;
  void OnRepetitions(const Repetitions& repetitions) override;
  void OnUnitProperty(const UnitProperty& property) override { next_.OnUnitProperty(property); }
  void OnFailure(const Failure& failure) override { next_.OnFailure(failure); }
  void RestartInput() override { next_.RestartInput(); }
  void EndInput() override { next_.EndInput(); }

  // For each input so far, whether the query left out any of its results whole.
  const std::vector<bool>& has_dropped() const { return has_dropped_; }

 private:
  void Drop() { has_dropped_.back() = true; }

  Matcher matcher_;
  bool tests_units_;
  Sink& next_;
  std::vector<bool> has_dropped_;
  std::vector<Measurement> kept_;
  std::vector<size_t> kept_positions_;
  std::vector<UnitId> kept_units_;
  std::vector<double> kept_values_;
};

}  // namespace benchsieve
