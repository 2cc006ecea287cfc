#include "record/unit.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "record/multiples.h"
#include "text/diagnostic.h"

namespace benchsieve {
namespace {

constexpr std::string_view kBytes[] = {"B", "bytes"};
constexpr std::string_view kLargerSizes[] = {"kB",  "KB",  "MB",  "GB", "TB",
                                             "KiB", "MiB", "GiB", "TiB"};
constexpr std::string_view kTimes[] = {"ps",   "ns",     "us",   "\u00B5s", "\u03BCs",
                                       "ms",   "s",      "sec",  "nsec",    "usec",
                                       "msec", "second", "secs", "seconds"};
// In a numerator `min` is more often a minimum.
constexpr std::string_view kLongTimes[] = {"min", "minute", "h", "hour"};
constexpr std::string_view kOperations[] = {"op", "iter"};
constexpr std::string_view kWork[] = {"allocs", "cycles", "instructions"};
constexpr std::string_view kCycles[] = {"cycle", "cycles"};

// More of these in a second is not better, and may only mean that more was done.
constexpr std::string_view kMishaps[] = {"errors",  "errs",        "failures", "fails",  "timeouts",
                                         "retries", "retransmits", "drops",    "misses", "faults"};

struct Word {
  std::string_view text;
  bool in_numerator;
};

std::vector<Word> WordsOf(std::string_view unit) {
  std::vector<Word> words;
  bool in_numerator = true;
  while (true) {
    const size_t end = unit.find_first_of("-*/");
    words.push_back({unit.substr(0, end), in_numerator});
    if (end == std::string_view::npos) return words;
    if (unit[end] != '-') in_numerator = unit[end] == '*';
    unit.remove_prefix(end + 1);
  }
}

bool Has(std::string_view unit, bool in_numerator, std::span<const std::string_view> wanted) {
  return std::ranges::any_of(WordsOf(unit), [&](const Word& word) {
    return word.in_numerator == in_numerator && std::ranges::count(wanted, word.text) > 0;
  });
}

bool HasAbove(std::string_view unit, std::span<const std::string_view> wanted) {
  return Has(unit, /*in_numerator=*/true, wanted);
}

bool HasBelow(std::string_view unit, std::span<const std::string_view> wanted) {
  return Has(unit, /*in_numerator=*/false, wanted);
}

bool IsPerTime(std::string_view unit) {
  return HasBelow(unit, kTimes) || HasBelow(unit, kLongTimes);
}

// As Tidy, but for every multiple of a second or a byte, and in a denominator too.
TidyUnit InBaseUnits(std::string_view unit) {
  TidyUnit base;
  for (const Word& word : WordsOf(unit)) {
    if (word.text.data() != unit.data()) base.text += word.text.data()[-1];
    const Multiple* time = FindByName(kTimeMultiples, word.text);
    const Multiple* multiple = time != nullptr ? time : FindByName(kSizeMultiples, word.text);
    base.text += time != nullptr ? "ns" : multiple != nullptr ? "B" : word.text;
    if (multiple == nullptr) continue;
    const double factor = multiple->multiplier * std::pow(10, multiple->power_of_ten);
    base.factor *= word.in_numerator ? factor : 1 / factor;
  }
  return base;
}

}  // namespace

std::optional<double> ConversionFactor(std::string_view from, std::string_view to) {
  if (from == to) return 1;
  const TidyUnit source = InBaseUnits(from), target = InBaseUnits(to);
  return source.text == target.text ? std::optional(source.factor / target.factor) : std::nullopt;
}

TidyUnit Tidy(std::string_view unit) {
  TidyUnit tidy;
  for (const Word& word : WordsOf(unit)) {
    if (word.text.data() != unit.data()) tidy.text += word.text.data()[-1];
    if (word.in_numerator && word.text == "ns") {
      tidy.text += "sec";
      tidy.factor /= 1e9;
    } else if (word.in_numerator && word.text == "MB") {
      tidy.text += "B";
      tidy.factor *= 1e6;
    } else {
      tidy.text += word.text;
    }
  }
  return tidy;
}

bool CountsBytes(std::string_view unit) { return HasAbove(unit, kBytes); }

bool IsRate(std::string_view unit) { return IsPerTime(unit) && !HasAbove(unit, kTimes); }

bool IsTime(std::string_view unit) { return HasAbove(unit, kTimes) && !IsPerTime(unit); }

Direction UsualDirection(std::string_view unit) {
  if (IsPerTime(unit)) {
    return IsRate(unit) && !HasAbove(unit, kMishaps) ? Direction::kHigher : Direction::kUnknown;
  }
  if (HasBelow(unit, kCycles)) return Direction::kUnknown;  // Bytes per cycle is no cost.
  const bool is_cost = HasAbove(unit, kTimes) || HasAbove(unit, kBytes) ||
                       HasAbove(unit, kLargerSizes) || HasAbove(unit, kWork) ||
                       HasBelow(unit, kOperations);
  return is_cost ? Direction::kLower : Direction::kUnknown;
}

}  // namespace benchsieve
