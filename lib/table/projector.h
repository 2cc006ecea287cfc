// Applies a projection to results, which gives each result the tuple of values that names its
// table, row or column.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "table/layout.h"
#include "table/sample_store.h"

namespace benchsieve {

// What a layout's projections leave to `.config` and `.fullname`: all that none of them names.
class RemainingKeys {
 public:
  RemainingKeys(const Layout& layout, const SampleStore& store);

  // The configuration keys, in order of first appearance. `round: N` does not count.
  const std::vector<std::string_view>& config_keys() const { return config_keys_; }

  // `name` without its named pieces, and with `*` for a named `.name`.
  std::string Reduce(std::string_view name) const;

 private:
  std::vector<std::string_view> config_keys_;
  std::vector<std::string> named_pieces_;
  bool base_is_named_ = false;
};

// Maps results to the tuples of one projection, which count from 0 in order of first appearance.
// It looks at each distinct input, configuration and name once.
// The arguments after the first must outlive it. Values are interned in `texts`.
class Projector {
 public:
  Projector(const Projection& projection, const RemainingKeys& remaining, const SampleStore& store,
            StringTable& texts);

  uint32_t TupleOf(uint32_t input, const Stretch& stretch);

  // With `.config` expanded.
  std::vector<std::string> FieldNames() const;
  size_t field_count() const { return fields_.size(); }
  size_t tuple_count() const { return tuples_.size(); }
  std::string_view ValueOf(uint32_t tuple, size_t field) const {
    return texts_[values_[tuple * fields_.size() + field]];
  }

  // The place of each tuple when they are sorted field by field.
  std::vector<uint32_t> RankTuples() const;

 private:
  // What a field's value depends on.
  enum Origin : uint8_t { kInput, kConfig, kName, kOriginCount };
  // For each origin, the id of the list of its fields' values.
  using Parts = std::array<uint32_t, kOriginCount>;

  struct Column {
    Field field;
    Origin origin;
    bool of_config = false;  // It stands for a part of `.config`.
  };

  uint32_t PartOf(Origin origin, uint32_t id);
  uint32_t ComputePart(Origin origin, uint32_t id);
  void AddTuple(const Parts& parts);

  const RemainingKeys& remaining_;
  const SampleStore& store_;
  StringTable& texts_;
  std::vector<Column> fields_;

  ListTable<uint32_t> parts_;
  std::array<std::vector<uint32_t>, kOriginCount>
      known_parts_;  // Empty if no field has the origin.
  absl::flat_hash_map<Parts, uint32_t> tuples_;
  std::vector<uint32_t> values_;  // For each tuple, one for each field.
  Parts last_parts_ = {};
  uint32_t last_tuple_ = 0;
};

}  // namespace benchsieve
