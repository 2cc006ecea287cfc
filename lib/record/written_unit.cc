#include "record/written_unit.h"

#include "absl/strings/str_replace.h"
#include "record/multiples.h"
#include "record/name_builder.h"
#include "record/unit.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

const Multiple* FindConvertedTime(std::string_view written) {
  const Multiple* time = FindTimeUnit(written);
  return time != nullptr && !time->kept_as_written ? time : nullptr;
}

}  // namespace

double UnitConversion::Apply(double written) const {
  return TimesPowerOfTen(written, power_of_ten) * multiplier / divisor;
}

UnitConversion ConversionOf(std::string_view written) {
  if (written == "ns") return {"ns/op"};  // By far the most common.
  const size_t slash = written.find('/');
  const std::string top = FillBlanks(written.substr(0, slash), '-');
  const std::string below =
      slash == std::string_view::npos ? "" : FillBlanks(written.substr(slash + 1), '-');

  UnitConversion unit = {top};
  if (const Multiple* time = FindConvertedTime(top)) {
    unit = {below.empty() ? "ns/op" : "ns", time->power_of_ten, time->multiplier};
  } else if (const Multiple* size = FindSizeUnit(top)) {
    unit = {"B", size->power_of_ten, size->multiplier};
  }
  // `hours/ns` is a cost, and no rate to be given for each second.
  const bool is_cost =
      !below.empty() && UsualDirection(Concat(top, '/', below)) == Direction::kLower;
  if (const Multiple* time = FindConvertedTime(below); time != nullptr && !is_cost) {
    unit.name += "/s";
    unit.power_of_ten += 9 - time->power_of_ten;
    unit.divisor = time->multiplier;
  } else if (!below.empty()) {
    Append(unit.name, '/', below == "iter" ? "op" : below);
  }
  if (unit.name.empty()) unit.name = "value";
  return unit;
}

bool IsConvertedTime(std::string_view written) { return FindConvertedTime(written) != nullptr; }

std::string UnitOfKey(std::string_view key) {
  return absl::StrReplaceAll(FillBlanks(key, '_', NameSource::kLog), {{"_per_", "/"}});
}

}  // namespace benchsieve
