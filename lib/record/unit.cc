#include "record/unit.h"

#include <algorithm>
#include <span>
#include <vector>

#include "record/multiples.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

constexpr std::string_view kOperations[] = {"op", "iter"};
constexpr std::string_view kWork[] = {"allocs", "cycles", "instructions"};
constexpr std::string_view kCycles[] = {"cycle", "cycles"};

// More of these in a second is not better, and may only mean that more was done.
constexpr std::string_view kMishaps[] = {"errors",  "errs",        "failures", "fails",  "timeouts",
                                         "retries", "retransmits", "drops",    "misses", "faults"};

// These rates are written as one word, in any letter case. Without a prefix, `flops` is a count.
constexpr std::string_view kRateWords[] = {"tps",    "qps",    "rps",    "fps",    "iops",
                                           "kflops", "mflops", "gflops", "tflops", "pflops"};

// A simulation's speed is its own time for each day of ours, or our hours for each of its own
// nanoseconds.
constexpr std::string_view kDays[] = {"day", "days"};
constexpr std::string_view kHours[] = {"h", "hour", "hours"};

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

// In a numerator `min` is more often a minimum, so only seconds and their fractions count there.
bool IsSecondsWord(std::string_view word) {
  const Multiple* time = FindTimeUnit(word);
  return time != nullptr && time->multiplier == 1;
}

bool IsBytesWord(std::string_view word) {
  const Multiple* prefix = FindSizeUnit(word);
  return prefix != nullptr && prefix->name.empty();
}

auto IsOneOf(std::span<const std::string_view> words) {
  return [words](std::string_view word) { return std::ranges::count(words, word) > 0; };
}

// Counters have names such as `cache_misses` and `Errors`.
bool IsMishap(std::string_view word) {
  return std::ranges::any_of(kMishaps, [&](std::string_view mishap) {
    return EqualsIgnoringCase(word.substr(word.rfind('_') + 1), mishap);
  });
}

template <typename Test>
bool HasAbove(std::string_view unit, const Test& test) {
  return std::ranges::any_of(
      WordsOf(unit), [&](const Word& word) { return word.in_numerator && test(word.text); });
}

template <typename Test>
bool HasBelow(std::string_view unit, const Test& test) {
  return std::ranges::any_of(
      WordsOf(unit), [&](const Word& word) { return !word.in_numerator && test(word.text); });
}

bool IsPerDay(std::string_view unit) { return HasBelow(unit, IsOneOf(kDays)); }

bool IsPerTime(std::string_view unit) { return HasBelow(unit, FindTimeUnit) || IsPerDay(unit); }

// Such as `hours/ns` and `days/ns`.
bool IsWaitPerTime(std::string_view unit) {
  return HasBelow(unit, IsSecondsWord) &&
         (HasAbove(unit, IsOneOf(kHours)) || HasAbove(unit, IsOneOf(kDays)));
}

bool IsRateWord(std::string_view unit) {
  return std::ranges::any_of(kRateWords,
                             [&](std::string_view word) { return EqualsIgnoringCase(unit, word); });
}

// As Tidy, but for every multiple of a second or a byte, and in a denominator too.
TidyUnit InBaseUnits(std::string_view unit) {
  TidyUnit base;
  for (const Word& word : WordsOf(unit)) {
    if (word.text.data() != unit.data()) base.text += word.text.data()[-1];
    const Multiple* time = FindTimeUnit(word.text);
    const Multiple* multiple = time != nullptr ? time : FindSizeUnit(word.text);
    base.text += time != nullptr ? "ns" : multiple != nullptr ? "B" : word.text;
    if (multiple == nullptr) continue;
    const double factor = multiple->factor();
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

bool CountsBytes(std::string_view unit) { return HasAbove(unit, IsBytesWord); }

bool IsRate(std::string_view unit) {
  if (IsRateWord(unit) || IsPerDay(unit)) return true;
  return IsPerTime(unit) && !HasAbove(unit, IsSecondsWord) && !IsWaitPerTime(unit);
}

bool IsTime(std::string_view unit) { return HasAbove(unit, IsSecondsWord) && !IsPerTime(unit); }

Direction UsualDirection(std::string_view unit) {
  if (IsRate(unit)) return HasAbove(unit, IsMishap) ? Direction::kUnknown : Direction::kHigher;
  if (IsPerTime(unit)) return IsWaitPerTime(unit) ? Direction::kLower : Direction::kUnknown;
  if (HasBelow(unit, IsOneOf(kCycles))) return Direction::kUnknown;  // Bytes per cycle is no cost.
  const bool is_cost = HasAbove(unit, IsSecondsWord) || HasAbove(unit, FindSizeUnit) ||
                       HasAbove(unit, IsOneOf(kWork)) || HasBelow(unit, IsOneOf(kOperations));
  return is_cost ? Direction::kLower : Direction::kUnknown;
}

}  // namespace benchsieve
