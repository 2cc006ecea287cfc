#include "formats/common/json_fields.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "text/diagnostic.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

absl::Status WrongType(std::string_view field, std::string_view wanted, const JsonValue& value) {
  std::string found = value.is_string() ? Quoted(value.text()) : Shortened(value.text(), 40);
  if (found.empty()) found = value.is_array() ? "an array" : "an object";
  return Error("%s should hold %s, but %s", Quoted(field), wanted,
               value.exists() ? Concat("holds ", found) : "is missing");
}

// Browsers round their clock to a tenth of a millisecond, or more. A median of a few such ticks
// jumps by a whole one, and is 0 for anything short.
bool HasCoarseMedian(const JsonValue& object, const TimeFields& fields) {
  const std::optional<double> median = object[fields.median].AsNumber();
  if (!median || !object[fields.mean].is_number()) return false;
  if (*median == 0) return true;
  const auto is_whole_ticks = [&](std::string_view field) {
    const double ticks = object[field].AsNumber().value_or(NAN) * 10;
    return std::abs(ticks - std::round(ticks)) < 1e-5;
  };
  return fields.unit == "ms" && *median < 10 && is_whole_ticks(fields.median) &&
         is_whole_ticks("min") && is_whole_ticks("max") && !is_whole_ticks(fields.mean);
}

}  // namespace

std::string_view StringOrEmpty(const JsonValue& value) { return value.AsString().value_or(""); }

bool IsSet(const JsonValue& value) { return value.exists() && !value.is_null(); }

bool AnyItemHas(const JsonValue& array, std::string_view key) {
  return array.is_array() && std::ranges::any_of(array.items(), [&](const JsonValue& item) {
           return item[key].exists();
         });
}

absl::StatusOr<double> NumberOf(const JsonValue& value, std::string_view field) {
  if (const std::optional<double> number = value.AsNumber()) return *number;
  const ParsedNumber<double> spelled = ParseFloat(Trim(StringOrEmpty(value)));
  if (spelled.ok()) return spelled.value;
  return WrongType(field, "a number", value);
}

absl::StatusOr<std::span<const JsonValue>> ItemsOf(const JsonValue& array, std::string_view field) {
  if (IsSet(array) && !array.is_array()) return WrongType(field, "an array", array);
  return array.items();
}

absl::StatusOr<std::span<const JsonValue>> MembersAt(const JsonValue& object,
                                                     std::string_view key) {
  const JsonValue& members = object[key];
  if (IsSet(members) && !members.is_object()) return WrongType(key, "an object", members);
  return members.items();
}

absl::StatusOr<std::vector<double>> NumbersOf(const JsonValue& array, std::string_view field) {
  ASSIGN_OR_RETURN(const auto items, ItemsOf(array, field));
  std::vector<double> numbers;
  for (const JsonValue& item : items) {
    ASSIGN_OR_RETURN(numbers.emplace_back(), NumberOf(item, field));
  }
  return numbers;
}

absl::StatusOr<int64_t> CountOf(const JsonValue& value, std::string_view field) {
  if (!IsSet(value)) return 1;
  const int64_t count = value.AsInteger().value_or(-1);
  if (count < 0) return WrongType(field, "a count", value);
  return count;
}

absl::Status AddParameters(const JsonValue& object, std::string_view key, NameBuilder& name) {
  ASSIGN_OR_RETURN(const auto parameters, MembersAt(object, key));
  for (const JsonValue& parameter : parameters) {
    if (parameter.is_array() || parameter.is_object()) {
      return WrongType(parameter.key(), "a string or a number", parameter);
    }
    name.Parameter(parameter.key(), parameter.text());
  }
  return absl::OkStatus();
}

absl::Status AddTimes(const JsonValue& object, const TimeFields& fields, const NameBuilder& name,
                      int64_t iterations, Collector& out) {
  const Unit unit = ParseUnit(fields.unit);
  ASSIGN_OR_RETURN(const auto times, NumbersOf(object[fields.samples], fields.samples));
  const bool is_coarse =
      HasCoarseMedian(object, fields) ||
      (object[fields.mean].is_number() && 2 * std::ranges::count(times, 0.0) > std::ssize(times));
  if (!times.empty() && !is_coarse) {
    out.AddSeries(name, SeriesOf(times, unit, iterations));
    return absl::OkStatus();
  }
  const bool only_mean = is_coarse || (!IsSet(object[fields.median]) && IsSet(object[fields.mean]));
  const std::string_view field = only_mean ? fields.mean : fields.median;
  ASSIGN_OR_RETURN(const double time, NumberOf(object[field], field));
  out.AddSummary(name, {iterations, {unit.Of(time)}});
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
