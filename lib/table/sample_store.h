// Holds the measured values of all inputs in memory. Every analysis starts from this store.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "record/catalog.h"
#include "record/record.h"
#include "text/diagnostic.h"

namespace benchsieve {

// Results in a row that have the same configuration, name and units, as repetitions do.
struct Stretch {
  const double* values = nullptr;  // Tidied; for each result, one for each unit.
  uint32_t results = 0;
  ConfigId config = 0;
  NameId name = 0;
  uint32_t unit_list = 0;  // See SampleStore::UnitsOf.
};

struct InputSamples {
  Input input;
  std::vector<Stretch> stretches;  // In the order of the input.
  std::vector<Failure> failures;
  std::vector<std::unique_ptr<double[]>> storage;
};

// Keeps every input's values, at little more than eight bytes each, so that they can be grouped
// once all is known. A value that is not finite is left out, with a warning.
// The catalog and the warnings must outlive it.
class SampleStore final : public Sink {
 public:
  SampleStore(const Catalog& catalog, Warnings& warnings)
      : catalog_(catalog), warnings_(warnings) {}

  void BeginInput(const Input& input) override;
  void OnResult(const Result& result) override;
  void OnRepetitions(const Repetitions& repetitions) override;
  void OnFailure(const Failure& failure) override { inputs_.back().failures.push_back(failure); }
  void RestartInput() override;

  const Catalog& catalog() const { return catalog_; }
  std::span<const InputSamples> inputs() const { return inputs_; }

  // Moves the samples of one input to other configurations. REQUIRES: each of its own is listed.
  void ReplaceConfigs(size_t input, const absl::flat_hash_map<ConfigId, ConfigId>& replacements);

  // Tidy units. One that a line repeats is there twice.
  std::span<const UnitId> UnitsOf(const Stretch& stretch) const {
    return unit_lists_[stretch.unit_list];
  }

  // Appends the values of the unit at `position` in UnitsOf(stretch).
  void AppendValues(const Stretch& stretch, size_t position, std::vector<double>& out) const;

 private:
  void MakeRoom(size_t count);
  // Keeps what stands at the start of the room: `results` times a value for each of `units_`.
  void Keep(ConfigId config, NameId name, size_t results);

  const Catalog& catalog_;
  Warnings& warnings_;
  std::vector<InputSamples> inputs_;
  ListTable<UnitId> unit_lists_;

  std::span<double> room_;     // What is left of the input's last piece of storage.
  Stretch* open_ = nullptr;    // The last stretch, if its values end where the room starts.
  std::vector<UnitId> units_;  // Of the result at hand.
  std::vector<UnitId> last_units_;
  uint32_t last_unit_list_ = 0;
};

}  // namespace benchsieve
