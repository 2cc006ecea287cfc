#include "plot/axis.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "absl/strings/str_format.h"
#include "record/multiples.h"
#include "text/number/format.h"
#include "text/unicode.h"

namespace benchsieve::plot {
namespace {

constexpr double kRoomAtEnds = 0.04;
// A narrower axis would need more digits than a label has room for.
constexpr double kLeastRelativeSpan = 0.002;
// Within these, neither a span nor a step overflows or vanishes.
constexpr double kGreatestValue = 1e300;
constexpr double kLeastValue = 1e-300;

// The prefix that leaves `magnitude` with one to three digits (four, of bytes) before the point.
std::optional<Multiple> MultipleFor(double magnitude, Notation notation) {
  if (notation == Notation::kFactor) return Multiple{};
  if (notation == Notation::kPlain) {
    return magnitude >= 1e-3 && magnitude < 1e7 ? std::optional(Multiple()) : std::nullopt;
  }
  const auto multiples = notation == Notation::kBytes ? std::span<const Multiple>(kBinaryPrefixes)
                                                      : std::span<const Multiple>(kDecimalPrefixes);
  if (magnitude >= multiples.front().factor() * 1e4 ||
      magnitude < multiples.back().factor() / 100) {
    return std::nullopt;
  }
  for (const Multiple& multiple : multiples) {
    if (magnitude >= multiple.factor() * (1 - 1e-9)) return multiple;
  }
  return multiples.back();
}

// `decimals` is negative for as many as it takes.
std::string Spell(double value, const std::optional<Multiple>& multiple, int decimals,
                  Notation notation) {
  if (notation == Notation::kChange) {
    if (value > 10.5 || value < 0.001) return absl::StrFormat("×%g", value);
    return std::abs(value - 1) < 1e-9 ? "0%" : absl::StrFormat("%+g%%", (value - 1) * 100);
  }
  if (value == 0) return "0";
  if (!multiple) return absl::StrFormat("%g", value);
  const double scaled = value / multiple->factor();
  return (decimals < 0 ? absl::StrFormat("%g", scaled) : FormatFixed(scaled, decimals))
      .append(multiple->name);
}

// Multiples of the least step of 1, 2 or 5 times a power of ten that gives no more than `most`.
std::vector<Tick> EvenTicks(double low, double high, int most, Notation notation) {
  const auto multiple = MultipleFor(std::max(-low, high), notation);
  const double factor = multiple && notation != Notation::kChange ? multiple->factor() : 1;
  std::vector<Tick> ticks;
  for (auto power = static_cast<int>(std::floor(std::log10((high - low) / factor / most))) - 1;;
       ++power) {
    for (const double digit : {1, 2, 5}) {
      const double step = digit * std::pow(10.0, power) * factor;
      if (notation == Notation::kWhole && step < 0.99) continue;
      const auto first = static_cast<int64_t>(std::ceil(low / step));
      const auto last = static_cast<int64_t>(std::floor(high / step));
      if (last - first >= most) continue;
      for (int64_t i = first; i <= last; ++i) {
        const double value = static_cast<double>(i) * step;
        ticks.push_back({value, Spell(value, multiple, std::max(0, -power), notation)});
      }
      return ticks;
    }
  }
}

// Tries several sequences of round values, and returns the densest with at most `most` ticks.
std::vector<Tick> LogTicks(double low, double high, int most, Notation notation) {
  const bool binary = notation == Notation::kFactor || (notation == Notation::kBytes && high > 8);
  const double base = binary ? 2 : 10;
  const auto first = static_cast<int>(std::floor(std::log(low) / std::log(base)));
  const auto last = static_cast<int>(std::ceil(std::log(high) / std::log(base)));
  // A stride of 0 stands for every power, with its double and its fivefold.
  for (int stride = binary ? 1 : 0;; ++stride) {
    std::vector<Tick> ticks;
    for (int power = first; power <= last; ++power) {
      if (stride > 0 && power % stride != 0) continue;
      for (const double digit : {1, 2, 5}) {
        const double value = digit * std::pow(base, power);
        if (value < low || value > high || (stride > 0 && digit > 1)) continue;
        if (notation != Notation::kWhole || value >= 1) ticks.push_back({value, ""});
      }
    }
    if (std::ssize(ticks) > most) continue;
    for (Tick& tick : ticks) {
      tick.label = Spell(tick.value, MultipleFor(tick.value, notation), -1, notation);
    }
    return ticks;
  }
}

// Chooses ticks for ratios within about tenfold, where even steps would crowd the rises and miss
// the falls, and powers of ten are too few. Returns none if no sequence of round ratios suits.
std::vector<Tick> ChangeTicks(double low, double high, int most) {
  if (low < 0.07 || high > 14 || high < 2 * low) return {};
  const std::vector<double> ladders[] = {
      {.1, .15, .2, .3, .4, .5, .6, .8, 1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 7, 10},
      {.1, .15, .25, .4, .6, 1, 1.5, 2.5, 4, 6, 10}};
  for (const std::vector<double>& ladder : ladders) {
    std::vector<Tick> ticks;
    for (const double value : ladder) {
      if (value < low || value > high) continue;
      ticks.push_back({value, Spell(value, std::nullopt, -1, Notation::kChange)});
    }
    if (std::ssize(ticks) <= most) return ticks;
  }
  return {};
}

}  // namespace

size_t LongestOf(const std::vector<std::string>& labels) {
  size_t longest = 0;
  for (const std::string& label : labels) longest = std::max(longest, CountCodePoints(label));
  return longest;
}

void Extent::Include(double value) {
  if (!std::isfinite(value)) return;
  low = std::min(low, value);
  high = std::max(high, value);
}

Ruler::Ruler(const Axis& axis, Extent values) : axis_(&axis) {
  if (!axis.labels.empty()) {
    low_ = -0.5;
    high_ = static_cast<double>(axis.labels.size()) - 0.5;
    return;
  }
  for (const double value : axis.includes) {
    if (!axis.log || value > 0) values.Include(value);
  }
  if (axis.fixed) values = *axis.fixed;
  if (values.empty()) values = {1, 1};
  low_ = Warp(values.low);
  high_ = Warp(values.high);

  const double size = axis.log ? 1 : std::max(-low_, high_);
  double least_span = low_ == high_ ? size / 5 : size * kLeastRelativeSpan;
  if (size < kLeastValue) least_span = 2;
  if (axis.notation == Notation::kWhole && !axis.log) least_span = std::max(least_span, 1.0);
  const double span = high_ - low_;
  const double room = std::max(span * kRoomAtEnds, (least_span - span) / 2);
  // No tick below zero for values that are not.
  low_ = !axis.log && low_ >= 0 ? std::max(low_ - room, -room / 25) : low_ - room;
  high_ += room;
}

double Ruler::Warp(double value) const {
  if (!axis_->log) return std::clamp(value, -kGreatestValue, kGreatestValue);
  return std::log(std::clamp(value, kLeastValue, kGreatestValue));
}

double Ruler::Position(double value) const {
  return std::clamp((Warp(value) - low_) / (high_ - low_), 0.0, 1.0);
}

std::vector<Tick> Ruler::Ticks(int most) const {
  std::vector<Tick> ticks;
  if (const size_t count = axis_->labels.size(); count > 0) {
    const size_t stride = (count + most - 1) / most;
    for (size_t i = (count - 1) % stride / 2; i < count; i += stride) {
      ticks.push_back({static_cast<double>(i), axis_->labels[i]});
    }
    return ticks;
  }
  const double low = axis_->log ? std::max(std::exp(low_), kLeastValue / 2) : low_;
  const double high = axis_->log ? std::min(std::exp(high_), kGreatestValue * 2) : high_;
  const bool wide = axis_->log && high > 5 * low;
  if (axis_->notation == Notation::kChange && axis_->log) ticks = ChangeTicks(low, high, most);
  // With few ticks allowed, one step can give too many and the next none.
  for (int allowed = most; ticks.empty() && allowed < most + 4; ++allowed) {
    ticks = (wide ? LogTicks : EvenTicks)(low, high, allowed, axis_->notation);
  }
  if (ticks.empty()) {
    const bool is_plain = axis_->notation == Notation::kPlain;
    ticks = EvenTicks(low, high, most + 4, is_plain ? Notation::kPlain : Notation::kScaled);
  }
  if (std::ssize(ticks) > most) ticks.resize(most);
  return ticks;
}

}  // namespace benchsieve::plot
