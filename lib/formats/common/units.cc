#include "formats/common/units.h"

#include "record/multiples.h"
#include "record/name_builder.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

const Multiple* FindConvertedTime(std::string_view written) {
  const Multiple* time = FindTimeUnit(written);
  return time != nullptr && !time->kept_as_written ? time : nullptr;
}

}  // namespace

Value Unit::Of(double written) const {
  return {name, TimesPowerOfTen(written, power_of_ten) * multiplier / divisor};
}

Unit ParseUnit(std::string_view written) {
  if (written == "ns") return {"ns/op"};  // By far the most common.
  const size_t slash = written.find('/');
  const std::string top = FillBlanks(written.substr(0, slash), '-');
  const std::string below =
      slash == std::string_view::npos ? "" : FillBlanks(written.substr(slash + 1), '-');

  Unit unit = {top};
  if (const Multiple* time = FindConvertedTime(top)) {
    unit = {below.empty() ? "ns/op" : "ns", time->power_of_ten, time->multiplier};
  } else if (const Multiple* size = FindSizeUnit(top)) {
    unit = {"B", size->power_of_ten, size->multiplier};
  }
  if (const Multiple* time = FindConvertedTime(below)) {
    unit.name += "/s";
    unit.power_of_ten += 9 - time->power_of_ten;
    unit.divisor = time->multiplier;
  } else if (!below.empty()) {
    Append(unit.name, '/', below == "iter" ? "op" : below);
  }
  if (unit.name.empty()) unit.name = "value";
  return unit;
}

bool IsTimeUnit(std::string_view written) { return FindConvertedTime(written) != nullptr; }

}  // namespace benchsieve::formats
