#include "outliers/rule.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "stats/prefix_sums.h"
#include "stats/summary.h"

namespace benchsieve::outliers {
namespace {

// A node joins the peers unless a sound one would lie so far out this seldom.
constexpr double kChanceToJoin = 0.001;
// A suspect would be slow if false alarms might be this much more frequent.
constexpr double kSuspectFactor = 20;

// Returns the largest power of ten that divides all values.
double RoundingStep(std::span<const Reading> readings) {
  constexpr int kMostDigits = 9;
  const double least = std::ranges::min(readings, {}, &Reading::value).value;
  for (int digits = 0; digits < kMostDigits; ++digits) {
    const double step = std::pow(10.0, std::floor(std::log10(least) + 1e-12) - digits);
    const auto is_whole = [&](const Reading& reading) {
      const double steps = reading.value / step;
      return std::abs(steps - std::round(steps)) <= 1e-12 * steps;
    };
    if (std::ranges::all_of(readings, is_whole)) return step;
  }
  return 0;
}

// What some sound nodes predict for one more.
struct Prediction {
  double count = 0;
  double mean = 0;
  double deviation = 0;

  double Reach(double chance, StudentT& student) const {
    return student.Exceeded(chance, count - 1) * deviation * std::sqrt(1 + 1 / count);
  }
};

// The nodes of one series in order, as logs with the sign that makes greater worse.
class SortedNodes {
 public:
  SortedNodes(std::vector<double> sorted, double least_deviation)
      : logs_(std::move(sorted)), sums_(logs_), least_deviation_(least_deviation) {}

  double operator[](size_t rank) const { return logs_[rank]; }

  // Up to a third of the nodes may be bad, so the peers start as the closest two thirds.
  Slice FindPeers(StudentT& student) const {
    const size_t size = logs_.size() - logs_.size() / 3;
    Slice peers = {0, size};
    for (size_t begin = 1; begin + size <= logs_.size(); ++begin) {
      if (logs_[begin + size - 1] - logs_[begin] < logs_[peers.end - 1] - logs_[peers.begin])
        peers = {begin, begin + size};
    }
    for (size_t before = 0; before < peers.size();) {
      before = peers.size();
      const Prediction prediction = From(peers);
      const double reach = prediction.Reach(kChanceToJoin, student);
      while (peers.begin > 0 && logs_[peers.begin - 1] >= prediction.mean - reach) --peers.begin;
      while (peers.end < logs_.size() && logs_[peers.end] <= prediction.mean + reach) ++peers.end;
    }
    return peers;
  }

  Prediction From(Slice peers) const {
    return Predict(static_cast<double>(peers.size()), sums_.Mean(peers), sums_.SquaredError(peers));
  }

  // A node must not vouch for itself.
  Prediction FromOthers(Slice peers, size_t rank) const {
    if (rank < peers.begin || rank >= peers.end) return From(peers);
    const auto others = static_cast<double>(peers.size() - 1);
    const double distance = logs_[rank] - sums_.Mean(peers);
    return Predict(others, sums_.Mean(peers) - distance / others,
                   sums_.SquaredError(peers) - distance * distance * (others + 1) / others);
  }

  double MedianOf(Slice peers) const { return Median(peers.Of(logs_)); }

 private:
  Prediction Predict(double count, double mean, double squared_error) const {
    return {count, mean,
            std::max(std::sqrt(std::max(0.0, squared_error) / (count - 1)), least_deviation_)};
  }

  std::vector<double> logs_;
  PrefixSums sums_;
  double least_deviation_;
};

}  // namespace

PeerVerdicts JudgeAgainstPeers(std::span<const Reading> readings, const PeerTest& test,
                               StudentT& student) {
  const double sign = test.higher_is_better ? -1 : 1;
  const double middle = QuantileOfMember(readings, 0.5, &Reading::value);
  std::vector<size_t> order(readings.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t node) { return sign * readings[node].value; });
  std::vector<double> logs, counts;
  for (const size_t node : order) {
    logs.push_back(sign * (std::log(readings[node].value) - std::log(middle)));
    counts.push_back(static_cast<double>(readings[node].samples));
  }
  // Rounding alone must not be taken for a fault.
  const SortedNodes nodes(std::move(logs), RoundingStep(readings) / middle / 3);
  const Slice peers = nodes.FindPeers(student);
  const double median = nodes.MedianOf(peers);
  const double usual_samples = UnsortedQuantile(counts, 0.5);
  const double threshold = std::log1p(test.threshold);
  // The other half of the chance pays for choosing the peers from the data.
  const double chance = test.chance / 2;

  const Prediction all = nodes.From(peers);
  PeerVerdicts verdicts = {
      .standings = std::vector<Standing>(order.size()),
      .is_peer = std::vector<bool>(order.size()),
      .peers = peers.size(),
      .peer_median = middle * std::exp(sign * median),
      .noise = all.deviation,
      .detectable = std::max(threshold, all.mean - median + all.Reach(chance, student))};
  for (size_t rank = 0; rank < order.size(); ++rank) {
    verdicts.is_peer[order[rank]] = rank >= peers.begin && rank < peers.end;
    if (nodes[rank] - median <= threshold + 1e-12) continue;
    const Prediction others = nodes.FromOthers(peers, rank);
    const double excess =
        (nodes[rank] - others.mean) / std::sqrt(std::max(1.0, usual_samples / counts[rank]));
    if (excess > others.Reach(chance, student)) {
      verdicts.standings[order[rank]] = Standing::kSlow;
    } else if (excess > others.Reach(std::min(kSuspectFactor * chance, 0.25), student)) {
      verdicts.standings[order[rank]] = Standing::kSuspect;
    }
  }
  return verdicts;
}

}  // namespace benchsieve::outliers
