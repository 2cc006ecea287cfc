#include "fit/limit.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "stats/summary.h"

namespace benchsieve::fit {
namespace {

// These are factors by which the cost outgrows the limit. Less than the first is never held against
// a series, and more than the second is too much to put down to caches without further sizes.
constexpr double kNotableFactor = 1.4;
constexpr double kGrossFactor = 3;

// The logarithm of the cost divided by the limit's term, at each size. If the cost keeps to the
// limit this levels off or falls, and a cache that fills adds one jump.
class CostRatios {
 public:
  // A cost of the class 1/n may have a fixed part, so that limit only forbids it to grow.
  CostRatios(std::span<const Observation> observations, Growth limit)
      : term_(RowOf(std::max(limit, Growth::kConstant)).term) {
    for (const Observation& observation : observations) {
      const double ratio = std::log(observation.y) - std::log(term_(observation.n));
      if (!std::isfinite(ratio)) continue;  // log n is 0 at 1, and 2^n soon overflows.
      observations_.push_back(observation);
      ratios_.push_back(ratio);
    }
  }

  size_t size() const { return ratios_.size(); }
  double Gain(size_t from, size_t to) const { return ratios_[to] - ratios_[from]; }
  double Width(size_t from, size_t to) const {
    return std::log(observations_[to].n / observations_[from].n);
  }
  double Slope(size_t from, size_t to) const { return Gain(from, to) / Width(from, to); }

  Rise RiseOver(size_t from, size_t to) const {
    const Observation& low = observations_[from];
    const Observation& high = observations_[to];
    return {low.n, high.n, high.y / low.y, term_(high.n) / term_(low.n)};
  }

  // Estimates a standard deviation from how far each ratio is off the line through its neighbours.
  // The median ignores the few that are next to a jump or a bend.
  double Noise() const {
    std::vector<double> distances;
    for (size_t i = 1; i + 1 < size(); ++i) {
      const double share = Width(i - 1, i) / Width(i - 1, i + 1);
      distances.push_back(std::abs(Gain(i - 1, i) - share * Gain(i - 1, i + 1)) /
                          std::hypot(1, share, 1 - share));
    }
    constexpr double kMedianToDeviation = 1.4826;
    return kMedianToDeviation * UnsortedQuantile(std::move(distances), 0.5);
  }

 private:
  double (*term_)(double n);
  std::vector<Observation> observations_;
  std::vector<double> ratios_;
};

// Returns true if the ratio still rises over the last two steps, and the last doubling of the size,
// at a third or more of the rate that it has had since `from`.
bool IsStillRising(const CostRatios& ratios, size_t from) {
  const size_t last = ratios.size() - 1;
  size_t recent = last - 2;
  while (recent > from && ratios.Width(recent, last) < std::numbers::ln2) --recent;
  return 3 * ratios.Slope(recent, last) > ratios.Slope(from, last);
}

// Tries each size as the start of a rise that lasts to the largest one. The steepest step of the
// rise is not counted, since it may be a cache that filled, or one disturbed measurement.
LimitCheck FindExcess(const CostRatios& ratios) {
  const size_t last = ratios.size() - 1;
  const double noise = ratios.Noise();
  LimitCheck found;
  std::pair<LimitVerdict, double> strongest = {LimitVerdict::kWithin, 0};
  double steepest = ratios.Gain(last - 1, last);
  for (size_t from = last - 1; from-- > 0;) {
    steepest = std::max(steepest, ratios.Gain(from, from + 1));
    const double gain = ratios.Gain(from, last) - steepest;
    if (gain <= std::max(std::log(kNotableFactor), 4 * noise)) continue;
    const bool is_gross = gain > std::max(std::log(kGrossFactor), 6 * noise);
    const bool is_rising = IsStillRising(ratios, from);
    if (!is_gross && !is_rising) continue;
    // Two steps may be two caches, however steep they are.
    const bool exceeds = is_gross && is_rising && last - from > 2;
    // Of the rises with the worst verdict, the one that stands out most is reported.
    const std::pair strength = {exceeds ? LimitVerdict::kExceeds : LimitVerdict::kUndecided,
                                gain / std::sqrt(static_cast<double>(last - from))};
    if (strength <= strongest) continue;
    strongest = strength;
    found = {.verdict = strength.first, .excess = ratios.RiseOver(from, last)};
  }
  return found;
}

// Returns the step that is steepest compared with the steps beside it, if the series without that
// jump fits a model within the limit, and fits it far better than `selection`. The last step is not
// tried, since nothing shows that the old growth resumes after it.
std::optional<Rise> FindCacheJump(std::span<const Observation> observations,
                                  const CostRatios& ratios, const ModelSelection& selection,
                                  Growth limit) {
  std::optional<Rise> jump;
  double height = std::log(kNotableFactor);
  for (size_t i = 0; i + 2 < ratios.size(); ++i) {
    const double after = ratios.Slope(i + 1, i + 2);
    const double usual = i == 0 ? after : (ratios.Slope(i - 1, i) + after) / 2;
    const double own = ratios.Gain(i, i + 1) - usual * ratios.Width(i, i + 1);
    if (own <= height) continue;
    height = own;
    jump = ratios.RiseOver(i, i + 1);
  }
  if (!jump) return std::nullopt;
  std::vector<Observation> without(observations.begin(), observations.end());
  for (auto& [n, y] : without) y /= n >= jump->to_n ? std::exp(height) : 1;
  const std::optional<ModelSelection> refit = SelectModel(without);
  const bool explains =
      refit && refit->best.growth() <= limit && 2 * refit->best.error() < selection.best.error();
  return explains ? jump : std::nullopt;
}

}  // namespace

double Rise::Exponent() const { return std::log(factor) / std::log(to_n / from_n); }

LimitCheck CheckLimit(std::span<const Observation> observations, const ModelSelection& selection,
                      Growth limit) {
  const LimitVerdict by_model = selection.VerdictOn(limit);
  const CostRatios ratios(observations, limit);
  if (ratios.size() < 3) return {by_model};
  if (LimitCheck check = FindExcess(ratios); check.excess) {
    check.verdict = std::max(check.verdict, by_model);
    return check;
  }
  std::optional<Rise> jump;
  if (by_model != LimitVerdict::kWithin) {
    jump = FindCacheJump(observations, ratios, selection, limit);
    if (!jump) return {by_model};
  }
  const size_t last = ratios.size() - 1;
  if (ratios.Gain(last - 1, last) > std::log(kGrossFactor)) {
    return {.verdict = LimitVerdict::kUndecided, .jump = ratios.RiseOver(last - 1, last)};
  }
  return {.jump = jump};
}

}  // namespace benchsieve::fit
