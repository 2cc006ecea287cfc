#include "extract/spec/unit_checks.h"

#include <algorithm>

#include "record/unit.h"
#include "text/diagnostic.h"
#include "text/strings.h"
#include "text/unknown_word.h"

namespace benchsieve::extract {

std::optional<std::string> UnknownPropertyWarning(std::string_view key, std::string_view value) {
  constexpr std::string_view kKeys[] = {"better", "assume"};
  constexpr std::string_view kAssumptions[] = {"exact", "nothing"};
  if (std::ranges::count(kKeys, key) == 0) return MessageOf(UnknownWord("property", key, kKeys));
  if (key != "assume" || std::ranges::count(kAssumptions, value) > 0) return std::nullopt;
  return MessageOf(UnknownWord("assumption", value, kAssumptions));
}

std::optional<std::string> UnusedUnitWarning(std::string_view described,
                                             std::span<const std::string_view> written) {
  // A property belongs to the tidy unit, so `sec/op` describes `ns/op` too.
  const std::string tidy = Tidy(described).text;
  const auto is_described = [&](std::string_view unit) { return Tidy(unit).text == tidy; };
  if (std::ranges::any_of(written, is_described)) return std::nullopt;
  std::string hint = DidYouMean(described, written);
  if (hint.empty() && !written.empty()) hint = Concat("; the lines have ", Shortened(Join(written, ", "), 200));
  return Concat("no line has the unit ", Quoted(described), hint);
}

}  // namespace benchsieve::extract
