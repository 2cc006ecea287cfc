#include "record/unit_table.h"

namespace benchsieve {

UnitId UnitTable::Intern(std::string_view unit) {
  const UnitId id = texts_.Intern(unit);
  if (id == tidy_.size()) {
    const TidyUnit tidy = Tidy(unit);
    tidy_.push_back({id, tidy.factor});
    const UnitId tidy_id = Intern(tidy.text);
    tidy_[id].unit = tidy_id;
  }
  return id;
}

const UnitProperty* UnitTable::FindProperty(UnitId unit, std::string_view key) const {
  const auto found = property_indexes_.find(PropertyKey(TidyOf(unit), key));
  return found == property_indexes_.end() ? nullptr : &properties_[found->second];
}

void UnitTable::AddProperty(UnitProperty property) {
  property_indexes_[{TidyOf(property.unit), property.key}] = properties_.size();
  properties_.push_back(std::move(property));
}

void UnitTable::TruncateProperties(size_t count) {
  for (; properties_.size() > count; properties_.pop_back()) {
    property_indexes_.erase({TidyOf(properties_.back().unit), properties_.back().key});
  }
}

std::string_view UnitTable::PropertyValue(UnitId unit, std::string_view key) const {
  const UnitProperty* property = FindProperty(unit, key);
  return property == nullptr ? std::string_view() : property->value;
}

bool UnitTable::IsExact(UnitId unit) const { return PropertyValue(unit, "assume") == "exact"; }

Direction UnitTable::DirectionOf(UnitId unit) const {
  const std::string_view better = PropertyValue(unit, "better");
  if (better == "lower") return Direction::kLower;
  if (better == "higher") return Direction::kHigher;
  return UsualDirection(texts_[unit]);
}

}  // namespace benchsieve
