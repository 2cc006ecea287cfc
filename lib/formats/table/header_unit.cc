#include "formats/table/header_unit.h"

#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "formats/common/cells.h"
#include "formats/common/lines.h"
#include "formats/table/header_words.h"
#include "record/multiples.h"
#include "record/name_builder.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

constexpr std::string_view kWordGaps = " _-.,:";

// A header's letter case says little: many programs write all of it in one case.
constexpr std::pair<std::string_view, std::string_view> kLooseSpellings[] = {
    {"nanos", "ns"}, {"micros", "us"}, {"millis", "ms"}, {"secs", "s"}, {"second", "s"},
    {"bytes", "B"},  {"kb", "kB"},     {"mb", "MB"},     {"gb", "GB"},  {"tb", "TB"},
    {"kib", "KiB"},  {"mib", "MiB"},   {"gib", "GiB"},   {"tib", "TiB"}};

// The unit of time or size that `word` is in any case, or an empty text.
std::string LooseUnit(std::string_view word) {
  std::string lower = LowerCase(word);
  for (const auto& [loose, unit] : kLooseSpellings) {
    if (lower == loose) return std::string(unit);
  }
  return IsTimeUnit(lower) ? lower : "";
}

std::string LooseOrLower(std::string_view word) {
  const std::string unit = LooseUnit(word);
  return unit.empty() ? LowerCase(word) : unit;
}

// Changes only a unit that would not be understood as it is. `Mb` is left to mean bits.
std::string Respelled(std::string_view unit) {
  unit = Trim(unit);
  ConsumePrefix(unit, "in ");
  if (const size_t slash = unit.find('/'); slash != kNowhere) {
    const std::string_view below = Trim(unit.substr(slash + 1));
    const std::string loose = LooseOrLower(below);
    const bool is_shouted = loose != below && FindTimeUnit(below) == nullptr &&
                            (IsTimeUnit(loose) || loose == "op" || loose == "iter");
    return is_shouted ? Concat(LooseOrLower(Trim(unit.substr(0, slash))), '/', loose)
                      : std::string(unit);
  }
  const bool is_bits = unit.size() == 2 && absl::ascii_isupper(unit[0]) && unit[1] == 'b';
  const bool is_known = is_bits || FindTimeUnit(unit) != nullptr || FindSizeUnit(unit) != nullptr;
  const std::string loose = is_known ? "" : LooseUnit(unit);
  return loose.empty() ? std::string(unit) : loose;
}

std::string_view WithoutLastGap(std::string_view text) {
  return text.substr(0, text.find_last_not_of(kWordGaps) + 1);
}

struct LastWord {
  std::string_view front;
  std::string_view word;
};

LastWord SplitLastWord(std::string_view text) {
  size_t start = text.find_last_of(kWordGaps) + 1;
  // In `MiB` a capital starts no word.
  if (LooseUnit(text.substr(start)).empty()) {
    for (size_t i = start + 1; i + 1 < text.size(); ++i) {
      if (absl::ascii_islower(text[i - 1]) && absl::ascii_isupper(text[i])) start = i;
    }
  }
  return {WithoutLastGap(text.substr(0, start)), text.substr(start)};
}

std::optional<UnitHeader> UnitInBrackets(std::string_view header) {
  constexpr std::pair<std::string_view, std::string_view> kBrackets[] = {
      {"(", ")"}, {"[", "]"}, {"\uFF08", "\uFF09"}};
  for (const auto& [open, close] : kBrackets) {
    const size_t start = header.ends_with(close) ? header.rfind(open) : kNowhere;
    if (start == kNowhere) continue;
    const std::string_view inside = header.substr(start + open.size());
    return UnitHeader{WithoutLastGap(header.substr(0, start)),
                      Respelled(inside.substr(0, inside.size() - close.size()))};
  }
  return std::nullopt;
}

// Physicists write a quantity over its unit, as in `time/ms`.
bool IsQuantityOverUnit(std::string_view above, std::string_view unit) {
  std::vector<std::string> words = HeaderWords(above);
  std::erase_if(words, IsDigits);
  if (words.empty() || unit.empty()) return false;
  const std::string& word = words.back();
  if (IsAmong(word, kAverageWords) || IsAmong(word, kBoundWords)) return true;
  if (IsAmong(word, kDeviationWords)) return !word.starts_with("err");
  return IsTimeUnit(unit) ? IsAmong(word, kDurationWords)
                          : IsAmong(word, kMemoryWords) || word == "size";
}

std::optional<UnitHeader> UnitWithSlash(std::string_view header) {
  const size_t slash = header.rfind('/');
  if (slash == kNowhere) return std::nullopt;
  const std::string_view above = Trim(header.substr(0, slash));
  const std::string_view below = Trim(header.substr(slash + 1));
  if (std::string unit = LooseUnit(below); IsQuantityOverUnit(above, unit)) {
    return UnitHeader{above, std::move(unit)};
  }
  if (header.find(' ') == kNowhere) return UnitHeader{"", Respelled(header)};
  if (!IsTimeUnit(LooseUnit(below)) && LowerCase(below) != "op") return std::nullopt;
  const size_t start = above.rfind(' ') + 1;
  return UnitHeader{WithoutLastGap(above.substr(0, start)),
                    Respelled(Concat(above.substr(start), '/', below))};
}

std::optional<UnitHeader> UnitInLastWords(std::string_view header) {
  const LastWord last = SplitLastWord(header);
  if (last.front.empty()) return std::nullopt;
  const std::string unit = LooseUnit(last.word);
  const LastWord second = SplitLastWord(last.front);
  if (EqualsIgnoringCase(second.word, "per") && !second.front.empty()) {
    const LastWord third = SplitLastWord(second.front);
    const std::string above = LooseOrLower(third.word);
    if (!IsTimeUnit(unit) && !IsTimeUnit(above)) return std::nullopt;
    return UnitHeader{third.front, Concat(above, '/', LooseOrLower(last.word))};
  }
  // Here `min` is more often a minimum.
  if (unit.empty() || unit == "min") return std::nullopt;
  // `mb_s` and `ops_sec` have lost their slash.
  const std::string above = LooseOrLower(second.word);
  if ((unit == "s" || unit == "sec") &&
      (FindSizeUnit(above) != nullptr || above == "ops" || above.ends_with("flop"))) {
    return UnitHeader{second.front, Concat(above, "/s")};
  }
  return UnitHeader{last.front, unit};
}

// `time`, `run 2`, `trial_3`.
bool SaysNothing(std::string_view label) {
  if (label == "time") return true;
  const std::string_view undigited = label.substr(0, label.find_last_not_of("0123456789") + 1);
  const std::string_view word = undigited.substr(0, undigited.find_last_not_of(" _-#") + 1);
  return undigited.size() < label.size() && IsAmong(word, kRepetitionWords);
}

}  // namespace

std::optional<UnitHeader> SplitUnitHeader(std::string_view header) {
  if (std::optional<UnitHeader> split = UnitInBrackets(header)) return split;
  if (std::optional<UnitHeader> split = UnitWithSlash(header)) return split;
  return UnitInLastWords(header);
}

Unit LabelledUnit(std::string_view label, std::string_view unit) {
  label = Trim(label);
  Unit labelled = ParseUnit(Respelled(unit));
  const std::string prefix = FillBlanks(label, '-');
  if (prefix.empty() || SaysNothing(LowerCase(label))) return labelled;
  labelled.name = Trim(unit).empty() ? prefix : Concat(prefix, '-', labelled.name);
  return labelled;
}

std::optional<Quantity> QuantityIn(std::string_view cell) {
  if (IsNumberCell(cell) || cell == "-nan") return Quantity{cell};
  if (cell.empty() || (!IsDigit(cell[0]) && cell[0] != '-' && cell[0] != '+')) return std::nullopt;
  static const Pattern quantity(
      R"(([-+]?\d[\d,.]*(?:[eE][-+]?\d+)?) *([^ \d]*?)(?: *(?:\xC2\xB1|\+/?-) *[\d,.]+ *([^ \d]*))?)");
  const Groups found = quantity.Match(cell);
  if (found.empty() || !IsNumberCell(found[1])) return std::nullopt;
  // In `3.1 ± 0.2 ms` the unit is that of both, but a percentage is the deviation's own.
  const std::string_view unit = found[2].empty() && found[3] != "%" ? found[3] : found[2];
  const size_t slash = unit.find('/');
  const bool is_unit = unit.empty() || unit == "%" || unit == "x" ||
                       IsTimeUnit(unit.substr(0, slash)) ||
                       FindSizeUnit(unit.substr(0, slash)) != nullptr || !LooseUnit(unit).empty() ||
                       (slash != kNowhere && IsTimeUnit(unit.substr(slash + 1)));
  return is_unit ? std::optional(Quantity{found[1], unit}) : std::nullopt;
}

}  // namespace benchsieve::formats
