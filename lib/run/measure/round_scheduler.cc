#include "run/measure/round_scheduler.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "text/strings.h"

namespace benchsieve::run {
namespace {

// The order depends only on the arguments, so a resumed run continues in the same order.
void Shuffle(std::vector<size_t>& items, uint64_t seed, int64_t round, size_t salt) {
  std::seed_seq sequence = {seed, seed >> 32, static_cast<uint64_t>(round), uint64_t{salt}};
  std::shuffle(items.begin(), items.end(), std::mt19937(sequence));
}

}  // namespace

bool RoundScheduler::is_over_budget() const {
  const std::optional<Seconds>& budget = plan_.experiment.budget;
  return budget && taken_ > 0 && elapsed() >= *budget;
}

bool RoundScheduler::IsDue(size_t point, int64_t round) const {
  return plan_.points[point].rounds == 0 || round <= plan_.points[point].rounds;
}

bool RoundScheduler::IsLacking(size_t point, int64_t round) const {
  for (size_t variant = 0; variant < plan_.experiment.variants.size(); ++variant) {
    if (IsDue(point, round) && sampler_.Lacks(variant, point, round)) return true;
  }
  return false;
}

absl::Status RoundScheduler::RunFixed(const Shard& shard) {
  Wanted wanted;
  int64_t last = 0;
  for (size_t point = 0; point < plan_.points.size(); ++point) {
    if (!shard.Has(point)) continue;
    wanted.try_emplace(point);
    last = std::max(last, plan_.points[point].rounds);
    for (int64_t round = 1; round <= plan_.points[point].rounds; ++round) {
      for (size_t variant = 0; variant < plan_.experiment.variants.size(); ++variant) {
        planned_ += sampler_.Lacks(variant, point, round) ? 1 : 0;
      }
    }
  }
  RETURN_IF_ERROR(RunStage(1, last, wanted).status());
  if (taken_ < planned_ && is_over_budget() && !was_cut_short()) {
    observer_.Say(
        Concat("the budget ended with ", Counted(planned_ - taken_, "sample"), " not taken"));
  }
  return absl::OkStatus();
}

absl::Status RoundScheduler::RunUntilSettled(const ResultsFolder& folder, Results& results) {
  Wanted wanted;
  for (size_t point = 0; point < plan_.points.size(); ++point) wanted.try_emplace(point);
  ASSIGN_OR_RETURN(std::vector<int64_t> looks, folder.ReadLooks());
  for (const int64_t round : looks) {
    RETURN_IF_ERROR(results.Look(round, /*only_look=*/false));
    wanted = results.WantedByPoint();
  }
  while (!wanted.empty() && !is_over_budget()) {
    const int64_t done = looks.empty() ? 0 : looks.back();
    const size_t taken_before = taken_;
    ASSIGN_OR_RETURN(const int64_t reached, RunStage(done + 1, NextLook(done), wanted));
    if (was_cut_short()) break;
    RETURN_IF_ERROR(results.Look(reached, /*only_look=*/false));
    looks.push_back(reached);
    RETURN_IF_ERROR(folder.WriteLooks(looks));
    wanted = results.WantedByPoint();
    // No sample could be taken because every open benchmark has failed, so more rounds will not
    // help.
    if (sampler_.has_left_a_point() && taken_ == taken_before) break;
    if (wanted.empty() || is_over_budget()) break;
    observer_.Say(absl::StrFormat("after %d rounds, %s still open; measuring %d", reached,
                                  Counted(results.stopping_rule().open_benchmarks(), "benchmark"),
                                  results.stopping_rule().wanted().size()));
  }
  return absl::OkStatus();
}

absl::StatusOr<int64_t> RoundScheduler::RunStage(int64_t first, int64_t last,
                                                 const Wanted& wanted) {
  std::vector<size_t> points;
  for (const auto& [point, names] : wanted) points.push_back(point);
  // Without shuffling, each point has all its rounds before the next.
  const bool shuffles = plan_.experiment.shuffle;
  int64_t reached = first - 1;
  for (size_t group = 0; group < (shuffles ? 1 : points.size()); ++group) {
    for (int64_t round = first; round <= last; ++round) {
      std::vector<size_t> order = shuffles ? points : std::vector{points[group]};
      Shuffle(order, plan_.experiment.seed, round, 0);
      std::erase_if(order, [&](size_t point) { return !IsLacking(point, round); });
      if (!order.empty() && (is_over_budget() || was_cut_short())) return reached;
      for (const size_t point : order) RETURN_IF_ERROR(Visit(point, round, wanted));
      reached = std::max(reached, round);
    }
  }
  return reached;
}

absl::Status RoundScheduler::Visit(size_t point, int64_t round, const Wanted& wanted) {
  std::vector<size_t> variants(plan_.experiment.variants.size());
  std::iota(variants.begin(), variants.end(), size_t{0});
  if (plan_.experiment.shuffle) Shuffle(variants, plan_.experiment.seed, round, point + 1);
  for (const size_t variant : variants) {
    if (was_cut_short() || !sampler_.Lacks(variant, point, round)) continue;
    ShowProgress(round);
    RETURN_IF_ERROR(sampler_.Take(variant, point, round, wanted.at(point)));
    ++taken_;
  }
  return absl::OkStatus();
}

void RoundScheduler::ShowProgress(int64_t round) {
  const Seconds spent = elapsed();
  std::optional<Seconds> left;
  if (planned_ > 0 && taken_ > 0)
    left = spent * static_cast<double>(planned_ - taken_) / static_cast<double>(taken_);
  if (const std::optional<Seconds>& budget = plan_.experiment.budget) {
    const Seconds allowed = std::max(*budget - spent, Seconds(0));
    left = std::min(left.value_or(allowed), allowed);
  }
  observer_.Progress("round " + std::to_string(round), spent, left,
                     /*may_end_early=*/planned_ == 0);
}

}  // namespace benchsieve::run
