// Interns units, and keeps what `Unit` lines have declared about them.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "record/record.h"
#include "record/string_table.h"
#include "record/unit.h"

namespace benchsieve {

// The units seen so far, each with its tidy form, and the properties that `Unit` lines gave them.
// A property belongs to the tidy unit, so `ns/op` and `sec/op` share theirs.
class UnitTable {
 public:
  UnitId Intern(std::string_view unit);

  std::string_view operator[](UnitId unit) const { return texts_[unit]; }
  size_t size() const { return texts_.size(); }

  UnitId TidyOf(UnitId unit) const { return tidy_[unit].unit; }
  double TidyFactorOf(UnitId unit) const { return tidy_[unit].factor; }

  // Null if the property is not set. The pointer lasts until the properties change.
  const UnitProperty* FindProperty(UnitId unit, std::string_view key) const;
  // REQUIRES: the property is not set.
  void AddProperty(UnitProperty property);
  // Forgets all but the first `count`.
  void TruncateProperties(size_t count);
  std::span<const UnitProperty> properties() const { return properties_; }

  // True for `assume=exact`.
  bool IsExact(UnitId unit) const;
  // From `better=`, or else from the unit's spelling.
  Direction DirectionOf(UnitId unit) const;

 private:
  struct TidyForm {
    UnitId unit;
    double factor;
  };
  using PropertyKey = std::pair<UnitId, std::string>;

  std::string_view PropertyValue(UnitId unit, std::string_view key) const;

  StringTable texts_;
  std::vector<TidyForm> tidy_;
  std::vector<UnitProperty> properties_;
  absl::flat_hash_map<PropertyKey, size_t> property_indexes_;
};

}  // namespace benchsieve
