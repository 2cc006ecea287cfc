// A generous partition proposes shifts. Then the weakest is dropped, again and again, until each
// that is left can be explained neither by noise nor by outliers that happen to come in a row.

#include "trend/levels.h"

#include <algorithm>
#include <cmath>

#include "trend/partition.h"

namespace benchsieve::trend {
namespace {

constexpr size_t kLeastSegment = 3;

// The natural logarithm of about the chance of `hits` or more in `trials`.
double LogChanceOfHits(size_t hits, size_t trials, double rate) {
  const auto k = static_cast<double>(hits);
  const auto n = static_cast<double>(trials);
  if (k <= n * rate) return 0;
  const double exactly = std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1) +
                         k * std::log(rate) + (n - k) * std::log1p(-rate);
  // The later terms fall faster than a geometric series.
  return std::min(0.0, exactly - std::log1p(-(n - k) * rate / ((k + 1) * (1 - rate))));
}

double LogChoose(size_t all, size_t some) {
  const auto log_factorial = [](size_t n) { return std::lgamma(static_cast<double>(n) + 1); };
  return log_factorial(all) - log_factorial(some) - log_factorial(all - some);
}

// The same if a shuffle deals `trials` of `all` values, of which `hits + others` are hits: Fisher's
// exact test, which needs no rate.
double LogChanceInShuffle(size_t hits, size_t trials, size_t others, size_t all) {
  const size_t marked = hits + std::min(others, all - trials);
  if (hits * all <= marked * trials) return 0;
  const auto log_exactly = [&](size_t k) {
    return LogChoose(marked, k) + LogChoose(all - marked, trials - k) - LogChoose(all, trials);
  };
  const double first = log_exactly(hits);
  double total = 1;
  for (size_t k = hits + 1; k <= std::min(trials, marked); ++k) {
    total += std::exp(log_exactly(k) - first);
  }
  return std::min(0.0, first + std::log(total));
}

// The segments' means of the first readings of a track, and the noise and outliers around them.
class LevelFit {
 public:
  LevelFit(const Track& track, const Sums& sums, const Suite& suite, std::span<const Run> segments)
      : track_(track), sums_(sums), suite_(suite), size_(segments.back().end) {
    std::vector<double> residuals(size_);
    for (const Run segment : segments) {
      const double mean = sums.Mean(segment);
      for (size_t i = segment.begin; i < segment.end; ++i) {
        residuals[i] = track.clean()[i] - mean;
        const double off = track.raw()[i] - mean;
        if (std::abs(off) > track.reach()) outliers_.push_back(off);
      }
    }
    std::ranges::sort(outliers_);
    residue_ = ResidueOf(residuals, segments.size(), suite);
  }

  const Residue& residue() const { return residue_; }

  // Above 1 if the shift between two neighbours is beyond doubt.
  double Strength(Run left, Run right) const {
    const Run shorter = left.size() < right.size() ? left : right;
    const Run longer = left.size() < right.size() ? right : left;
    // A stretch in the middle could have been anywhere, and of any length.
    const bool at_edge = shorter.begin == 0 || shorter.end == size_;
    const double tests = static_cast<double>(size_) * (at_edge ? 1.5 : 12);
    const double level = sums_.Mean(longer);
    const double shift = sums_.Mean(shorter) - level;
    const double against_noise = Significance(shift, VarianceOfMean(shorter), longer, tests);
    // Outliers in a row are likeliest in short rows, and an edge has room for few of those.
    const double rows =
        at_edge ? std::min(tests, 4.0 * static_cast<double>(shorter.size())) : tests;
    return std::min(against_noise, Rarity(shorter, level, shift, shift / 2, rows));
  }

  // The same for raw readings after the last segment, as two numbers: against noise, and against
  // outliers.
  std::pair<double, double> TailStrength(Run last, Run tail) const {
    // The end of a history gets a quarter of a track's chance, shared between the two lengths.
    constexpr double kTests = 8;
    const double level = sums_.Mean(last);
    const double first = track_.raw()[tail.begin] - level;
    const double final = track_.raw()[tail.end - 1] - level;
    if (first * final <= 0) return {0, 0};
    // So that one wild reading cannot carry its ordinary neighbour.
    const double least = std::abs(first) < std::abs(final) ? first : final;
    const double shift =
        std::abs(first + final) / 2 < 1.25 * std::abs(least) ? (first + final) / 2 : least;
    const double variance = OwnVariance(last) * Inflation(residue_.correlation, tail.size()) /
                            static_cast<double>(tail.size());
    // An earlier outlier that was nearly as large is a warning too. That makes the rate a cautious
    // one, and so it gets a larger share.
    return {Significance(shift, variance, last, kTests),
            Rarity(tail, level, least, 0.7 * least, /*tests=*/2)};
  }

 private:
  // A segment that is clearly noisier than the rest answers for its own noise.
  double OwnVariance(Run run) const {
    const auto freedom = static_cast<double>(run.size() - 1);
    const double own = sums_.Scatter(run) / freedom;
    const bool is_noisier = own > residue_.variance * (1 + 3 * std::sqrt(2 / freedom));
    return is_noisier ? own : residue_.variance;
  }

  double VarianceOfMean(Run run) const {
    return OwnVariance(run) * Inflation(residue_.correlation, run.size()) /
           static_cast<double>(run.size());
  }

  double Significance(double shift, double variance, Run reference, double tests) const {
    return std::abs(shift) / std::sqrt(variance + VarianceOfMean(reference)) /
           suite_.Critical(tests, residue_.freedom);
  }

  // Above 1 if too many readings of `run` are `bar` or more from `level` to be outliers.
  double Rarity(Run run, double level, double shift, double bar, double tests) const {
    const size_t hits = std::ranges::count_if(
        run.Of(track_.raw()), [&](double value) { return (value - level) / shift >= bar / shift; });
    const size_t own = bar > 0 ? outliers_.end() - std::ranges::lower_bound(outliers_, bar)
                               : std::ranges::upper_bound(outliers_, bar) - outliers_.begin();
    // Rounding can stray at any rate up to a half, which a few readings say little about.
    if (track_.is_tied() && (own > 0 || suite_.IsCommonTick(bar))) {
      return std::sqrt(LogChanceInShuffle(hits, run.size(), own, track_.size()) /
                       std::log(suite_.Chance(tests)));
    }
    const double rate = own > 0 ? static_cast<double>(own + 1) / static_cast<double>(size_ + 2)
                                : suite_.FirstOutlierRate(bar);
    if (rate == 0) return INFINITY;
    return std::sqrt(LogChanceOfHits(hits, run.size(), rate) / std::log(suite_.Chance(tests)));
  }

  const Track& track_;
  const Sums& sums_;
  const Suite& suite_;
  size_t size_;
  std::vector<double> outliers_;  // Signed sizes, ascending.
  Residue residue_;
};

std::vector<Run> Propose(const Track& track, const Suite& suite) {
  // About half of what the square of t must reach, so that a stretch with two ends pays in full.
  const double cost = -std::log(suite.Chance(static_cast<double>(track.size())));
  const std::vector<size_t> bounds =
      BestPartition(track.clean(), cost * track.noise() * track.noise(), kLeastSegment);
  std::vector<Run> segments;
  for (size_t i = 1; i < bounds.size(); ++i) segments.push_back({bounds[i - 1], bounds[i]});
  return segments;
}

// Moves the bound between two neighbours to where it fits best.
void Rebalance(const Sums& sums, Run& left, Run& right) {
  const Run both = {left.begin, right.end};
  double least = sums.Scatter(both, left.end);
  for (size_t split = both.begin + kLeastSegment; split + kLeastSegment <= both.end; ++split) {
    const double scatter = sums.Scatter(both, split);
    if (scatter >= least) continue;
    least = scatter;
    left.end = right.begin = split;
  }
}

void DropWeakShifts(const Track& track, const Sums& sums, const Suite& suite,
                    std::vector<Run>& segments) {
  while (segments.size() > 1) {
    const LevelFit fit(track, sums, suite, segments);
    std::vector<std::pair<double, size_t>> weak;
    for (size_t i = 1; i < segments.size(); ++i) {
      const double strength = fit.Strength(segments[i - 1], segments[i]);
      if (strength <= 1) weak.emplace_back(strength, i);
    }
    if (weak.empty()) return;
    // Among very many, several go at a time, or a long and wild track would take quadratic time.
    std::ranges::sort(weak);
    weak.resize(1 + weak.size() / 16);
    std::ranges::sort(weak, std::greater(), &std::pair<double, size_t>::second);
    for (const auto& [strength, i] : weak) {
      segments[i - 1].end = segments[i].end;
      segments.erase(segments.begin() + static_cast<ptrdiff_t>(i));
      if (i > 1) Rebalance(sums, segments[i - 2], segments[i - 1]);
      if (i < segments.size()) Rebalance(sums, segments[i - 1], segments[i]);
    }
  }
}

// The last readings are too few for a segment, and they are the ones that people wait for.
void JudgeTail(const Track& track, const Sums& sums, const Suite& suite, Levels& levels) {
  for (const size_t length : {2, 1}) {
    std::vector<Run> segments = levels.segments;
    if (segments.back().size() < length + 2) continue;
    segments.back().end -= length;
    const LevelFit fit(track, sums, suite, segments);
    const auto [against_noise, against_outliers] =
        fit.TailStrength(segments.back(), {segments.back().end, track.size()});
    if (against_noise <= 1) continue;
    if (against_outliers > 1) {
      levels = {.segments = std::move(segments), .tail = length, .residue = fit.residue()};
      return;
    }
    levels.suspect = track.raw().back() - sums.Mean(segments.back());
  }
}

}  // namespace

Residue ResidueOf(std::span<const double> residuals, size_t parameters, const Suite& suite) {
  double squares = 0;
  double products = 0;
  for (size_t i = 0; i < residuals.size(); ++i) {
    squares += residuals[i] * residuals[i];
    if (i > 0) products += residuals[i] * residuals[i - 1];
  }
  const size_t freedom = residuals.size() - parameters;
  const double variance = squares / static_cast<double>(freedom);
  if (variance <= kLeastNoise * kLeastNoise) return {kLeastNoise * kLeastNoise, 0, freedom};
  // A track's own correlation counts only as far as it is beyond chance.
  const double own = products / squares - 1.5 / std::sqrt(static_cast<double>(residuals.size()));
  return {variance, std::max(own, suite.correlation()), freedom};
}

Levels FindLevels(const Track& track, const Sums& sums, const Suite& suite) {
  Levels levels = {.segments = Propose(track, suite)};
  DropWeakShifts(track, sums, suite, levels.segments);
  levels.residue = LevelFit(track, sums, suite, levels.segments).residue();
  JudgeTail(track, sums, suite, levels);
  return levels;
}

double DetectableStep(const Levels& levels, const Suite& suite) {
  constexpr size_t kAfter = 5;
  const size_t before = levels.segments.back().end;
  const auto& [variance, correlation, freedom] = levels.residue;
  const double share = Inflation(correlation, before) / static_cast<double>(before) +
                       Inflation(correlation, kAfter) / kAfter;
  return suite.Critical(static_cast<double>(before + kAfter), freedom + kAfter - 1) *
         std::sqrt(variance * share);
}

}  // namespace benchsieve::trend
