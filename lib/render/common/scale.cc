#include "render/common/scale.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "record/multiples.h"
#include "record/unit.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

struct Prefix {
  std::string_view text;
  double factor;
  // The least values that round to 100.0, 10.00 and 1.000. Their decimal point is moved, because a
  // product can round to the other side of a value that lies just on the edge.
  double least_with_decimals[3];
};

std::vector<Prefix> WithThresholds(std::span<const Multiple> multiples) {
  std::vector<Prefix> prefixes;
  for (const Multiple& multiple : multiples) {
    prefixes.push_back({multiple.name,
                        multiple.factor(),
                        {multiple.Times(99.995), multiple.Times(9.9995), multiple.Times(.99995)}});
  }
  return prefixes;
}

// Below the last prefix, the least values for 3, 4, ... decimals.
constexpr double kLeastSmall[] = {9.9995e-1, 9.9995e-2, 9.9995e-3, 9.9995e-4,
                                  9.9995e-5, 9.9995e-6, 9.9995e-7};

int CountAbove(std::span<const double> thresholds, double value) {
  return static_cast<int>(std::ranges::count_if(thresholds, [=](double t) { return t > value; }));
}

// True for `us`, `GiB`, `Mbit` and `GFLOPS`, and for `gflops`, as a header or a key spells it.
bool IsPrefixedWord(std::string_view word) {
  constexpr std::string_view kBases[] = {"b",    "byte",  "bytes", "bit",  "bits", "bps", "hz",
                                         "flop", "flops", "op",    "ops",  "iops", "ips", "lup",
                                         "lups", "up",    "ups",   "teps", "w",    "wh",  "j"};
  if (const Multiple* time = FindTimeUnit(word))
    return time->factor() < FindTimeUnit("s")->factor();
  if (word.empty() || std::string_view("kKmMgGtTpP").find(word[0]) == kNowhere) return false;
  word.remove_prefix(1);
  const std::string_view after_binary = word.substr(word.starts_with('i') ? 1 : 0);
  return std::ranges::any_of(kBases, [&](std::string_view base) {
    return EqualsIgnoringCase(word, base) || EqualsIgnoringCase(after_binary, base);
  });
}

bool HasOwnPrefix(std::string_view unit) {
  // A key such as `time_ms` is a unit too.
  for (std::string_view rest = unit.substr(0, unit.find('/'));;) {
    const size_t end = rest.find_first_of("-*_");
    if (IsPrefixedWord(rest.substr(0, end))) return true;
    if (end == kNowhere) return false;
    rest.remove_prefix(end + 1);
  }
}

const std::vector<Prefix>& ListOf(Prefixes prefixes) {
  constexpr Multiple kOne[] = {{""}};
  static const std::vector<Prefix> decimal = WithThresholds(kDecimalPrefixes);
  static const std::vector<Prefix> binary = WithThresholds(kBinaryPrefixes);
  static const std::vector<Prefix> none = WithThresholds(kOne);
  if (prefixes == Prefixes::kNone) return none;
  return prefixes == Prefixes::kBinary ? binary : decimal;
}

}  // namespace

Prefixes PrefixesFor(std::string_view unit) {
  return HasOwnPrefix(unit) ? Prefixes::kNone : BenchstatPrefixesFor(unit);
}

Prefixes BenchstatPrefixesFor(std::string_view unit) {
  return CountsBytes(unit) ? Prefixes::kBinary : Prefixes::kDecimal;
}

plot::Notation NotationFor(std::string_view unit) {
  const Prefixes prefixes = PrefixesFor(unit);
  if (prefixes == Prefixes::kNone) return plot::Notation::kPlain;
  return prefixes == Prefixes::kBinary ? plot::Notation::kBytes : plot::Notation::kScaled;
}

Scale::Scale(std::span<const double> values, Prefixes prefixes) {
  double least = 0;
  for (const double value : values) {
    if (value != 0 && (least == 0 || std::abs(value) < least)) least = std::abs(value);
  }
  if (least == 0) return;
  for (const Prefix& prefix : ListOf(prefixes)) {
    factor_ = prefix.factor;
    prefix_ = prefix.text;
    if (least < prefix.least_with_decimals[2]) continue;
    decimals_ = 1 + CountAbove(prefix.least_with_decimals, least);
    // Where no prefix can shorten a number, four digits need no decimals.
    if (prefixes == Prefixes::kNone && least >= 999.95) decimals_ = 0;
    return;
  }
  decimals_ = 3 + CountAbove(kLeastSmall, least / factor_);
}

std::string Scale::Format(double value, const Style& style) const {
  return FormatFixed(value / factor_, decimals_)
      .append(style.ascii && prefix_ == "µ" ? "u" : prefix_);
}

std::string FormatScaled(double value, std::string_view unit, const Style& style) {
  return Scale({&value, 1}, PrefixesFor(unit)).Format(value, style);
}

}  // namespace benchsieve
