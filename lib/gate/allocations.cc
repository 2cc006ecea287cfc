#include "gate/allocations.h"

#include <algorithm>
#include <map>

#include "absl/container/flat_hash_map.h"
#include "analysis/judged_units.h"

namespace benchsieve {
namespace {

bool HasFewValues(const ExactComparison& comparison, std::string_view unit) {
  const Finding& finding = *comparison.finding;
  return finding.unit == unit && finding.direction == Direction::kLower &&
         std::ranges::min(finding.sizes) < 3;
}

void TakeBackVerdict(Finding& finding) {
  if (finding.verdict == Verdict::kImproved) finding.verdict = Verdict::kUnchanged;
  if (finding.verdict != Verdict::kRegressed) return;
  finding.verdict = Verdict::kInconclusive;
  finding.advice = {Advice::Kind::kRepeat, kLeastAdvisedRepetitions};
}

// A real allocation comes with bytes. Without them, a step of one is an average that has crossed a
// whole number. The first allocation always counts.
bool IsRoundingStep(const Sided<Extent>& allocations, const Sided<Extent>& bytes,
                    double byte_flicker) {
  const auto [fewer, more] = std::minmax(allocations[kBase].median, allocations[kNew].median);
  if (fewer == 0 || more - fewer > 1) return false;
  const Side low = allocations[kBase].median == fewer ? kBase : kNew;
  return !RisesPastThreshold(bytes[low].median, bytes[1 - low].median, byte_flicker, "B/op");
}

}  // namespace

void AllowForAllocationFlicker(std::span<const ExactComparison> comparisons) {
  absl::flat_hash_map<const MatchedBenchmark*, const ExactComparison*> bytes_of;
  std::vector<double> falls;
  for (const ExactComparison& comparison : comparisons) {
    if (!HasFewValues(comparison, "B/op")) continue;
    bytes_of[comparison.benchmark] = &comparison;
    const auto& [base, next] = comparison.extents;
    if (base.best > 0) falls.push_back((base.best - next.worst) / base.best);
  }
  // Where no B/op falls, none flickers, and any real rise of it counts.
  const double byte_flicker =
      std::ranges::any_of(falls, [](double fall) { return fall > 0; }) ? 0.005 : 0;
  std::map<double, double> raised;  // By threshold.
  for (const ExactComparison& comparison : comparisons) {
    Finding& finding = *comparison.finding;
    const auto& [base, next] = comparison.extents;
    if (HasFewValues(comparison, "B/op")) {
      const auto [threshold, is_new] = raised.try_emplace(finding.threshold);
      if (is_new) threshold->second = FlickerThreshold(finding.threshold, falls);
      if (ApplyExactRule(base, next, threshold->second, finding.unit) != finding.verdict)
        TakeBackVerdict(finding);
    } else if (HasFewValues(comparison, "allocs/op")) {
      const auto bytes = bytes_of.find(comparison.benchmark);
      if (bytes != bytes_of.end() &&
          IsRoundingStep(comparison.extents, bytes->second->extents, byte_flicker))
        TakeBackVerdict(finding);
    }
  }
}

}  // namespace benchsieve
