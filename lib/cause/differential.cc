#include "cause/differential.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "cause/call_tree.h"
#include "stats/student_t.h"

namespace benchsieve::cause {
namespace {

using profile::Frame;
using profile::Profile;
using profile::Stack;

constexpr size_t kMostCauses = 5;

// The weight of some stacks in the profiles of one side.
struct Weight {
  std::vector<double> by_round;
  double net = 0;
  double gross = 0;  // With what was taken away as positive, which is the variance of a count.

  void Add(size_t round, double weight) {
    by_round.resize(std::max(by_round.size(), round + 1));
    by_round[round] += weight;
    net += weight;
    gross += std::abs(weight);
  }
};

struct ProfiledFunction {
  Frame frame;  // As the new side has it, if it does.
  std::map<int, double> lines;
  Sided<Weight> own, with_callees;
  double depths = 0;  // The sum of its depths on the new side, by weight.
};

// A share of a side's profiles, with two estimates of its variance.
struct Share {
  double value = 0;
  double by_counting = 0;
  double by_scatter = 0;
};

Share ShareOf(const Weight& part, const Weight& whole) {
  if (whole.net <= 0) return {};
  const double value = std::clamp(part.net / whole.net, 0.0, 1.0);
  const double rest = 1 - value;
  double squares = 0;
  for (size_t round = 0; round < whole.by_round.size(); ++round) {
    const double own = round < part.by_round.size() ? part.by_round[round] : 0;
    squares += std::pow(own - value * whole.by_round[round], 2);
  }
  const auto rounds = static_cast<double>(whole.by_round.size());
  // A function without a sample may still have a small share.
  const double counted =
      rest * rest * (part.gross + 1) + value * value * (whole.gross - part.gross);
  return {value, counted / (whole.net * whole.net),
          rounds > 1 ? squares * rounds / (rounds - 1) / (whole.net * whole.net) : 0};
}

// Functions meet by name alone, so that one may move to another file. Only namesakes need the file.
std::set<std::string_view> SharedNames(const Sided<std::vector<Profile>>& rounds) {
  std::set<std::string_view> shared;
  for (const std::vector<Profile>& side : rounds) {
    std::map<std::string_view, std::string_view> files;
    for (const Profile& profile : side) {
      for (const Stack& stack : profile) {
        for (const Frame& frame : stack.frames) {
          if (frame.is_own && files.emplace(frame.function, frame.file).first->second != frame.file)
            shared.insert(frame.function);
        }
      }
    }
  }
  return shared;
}

class ProfileComparison {
 public:
  ProfileComparison(const Sided<std::vector<Profile>>& rounds, bool is_sampled,
                    const MeasuredChange& change, const SourceLookup& look_up)
      : is_sampled_(is_sampled),
        change_(change),
        look_up_(look_up),
        shared_names_(SharedNames(rounds)),
        rounds_(std::min(rounds[kBase].size(), rounds[kNew].size())) {
    for (const Side side : {kNew, kBase}) {
      for (size_t round = 0; round < rounds[side].size(); ++round) {
        totals_[side].Add(round, 0);
        for (const Stack& stack : rounds[side][round]) AddStack(side, round, stack);
      }
    }
    // A function may only seem to grow by the luck of all functions and all looks.
    constexpr double kChance = 0.001;
    if (rounds_ > 1)
      scatter_margin_ = StudentT().Exceeded(kChance, 2.0 * static_cast<double>(rounds_ - 1));
  }

  Differential Compare() const {
    Differential result;
    Explanation& explanation = result.explanation;
    explanation.total_growth = TotalGrowth();
    std::vector<Candidate> candidates = GrownFunctions(&ProfiledFunction::own);
    candidates.resize(std::min(candidates.size(), kMostCauses));
    double explained = 0;
    for (const Candidate& candidate : candidates) {
      explanation.causes.push_back(Describe(candidate.index, candidate.cost));
      explained += candidate.Growth();
    }
    if (const std::optional<Candidate> caller = CallerToName(candidates))
      explanation.causes.emplace_back(Describe(caller->index, caller->cost)).includes_callees =
          true;
    result.is_clear = rounds_ >= 3 && !candidates.empty() && explained > 0.7 * TotalGrowth() &&
                      candidates[0].Growth() > 1.5 * candidates[0].noise;
    const Sided<double> scales = {CostOfWeight(kBase), CostOfWeight(kNew)};
    explanation.tree = tree_.Flatten(scales, [&](size_t index) { return Describe(index, {}); });
    return result;
  }

 private:
  struct Candidate {
    size_t index = 0;
    Sided<double> cost = {};
    double noise = 0;  // The growth that chance could give it.

    double Growth() const { return cost[kNew] - cost[kBase]; }
  };

  double TotalGrowth() const { return change_.levels[kNew] - change_.levels[kBase]; }
  double TotalCost(Side side) const { return change_.levels[side] + change_.untimed; }
  double CostOfWeight(Side side) const {
    return totals_[side].net > 0 ? TotalCost(side) / totals_[side].net : 0;
  }

  size_t IndexOf(const Frame& frame) {
    const std::string_view file =
        shared_names_.contains(frame.function) ? std::string_view(frame.file) : "";
    const auto [entry, is_new] = indexes_.try_emplace({frame.function, file}, functions_.size());
    if (is_new) functions_.push_back({frame});
    return entry->second;
  }

  void AddStack(Side side, size_t round, const Stack& stack) {
    std::vector<size_t> path;
    for (const Frame& frame : stack.frames) {
      const size_t index = IndexOf(frame);
      ProfiledFunction& function = functions_[index];
      const bool is_leaf = &frame == &stack.frames.back();
      if (is_leaf) function.own[side].Add(round, stack.weight);
      if (std::ranges::find(path, index) == path.end()) {
        function.with_callees[side].Add(round, stack.weight);
        if (side == kNew) function.depths += stack.weight * static_cast<double>(path.size());
      }
      path.push_back(index);
      if (side == kBase || frame.line == 0) continue;
      if (function.lines.empty()) function.frame = frame;
      if (frame.file == function.frame.file)
        function.lines[frame.line] += is_leaf ? stack.weight : 0;
    }
    totals_[side].Add(round, stack.weight);
    tree_.Add(side, path, stack.weight);
  }

  Candidate Judge(size_t index, const Sided<Weight>& weights) const {
    constexpr double kCountingMargin = 4;
    Candidate candidate = {index};
    double by_counting = 0, by_scatter = 0, largest_share = 0;
    for (const Side side : {kBase, kNew}) {
      const Share share = ShareOf(weights[side], totals_[side]);
      candidate.cost[side] = share.value * TotalCost(side);
      if (is_sampled_) by_counting += share.by_counting * std::pow(TotalCost(side), 2);
      by_scatter += share.by_scatter * std::pow(TotalCost(side), 2);
      largest_share = std::max(largest_share, share.value);
    }
    // An error of the measured change would be put down to each function by its share.
    candidate.noise = std::hypot(
        std::max(kCountingMargin * std::sqrt(by_counting), scatter_margin_ * std::sqrt(by_scatter)),
        largest_share * change_.margin);
    return candidate;
  }

  // Any two builds differ a little, so it takes more to be named if the whole is no slower.
  double LeastGrowth() const {
    return TotalGrowth() > change_.margin ? TotalGrowth() / 10 : change_.levels[kNew] / 20;
  }

  std::vector<Candidate> GrownFunctions(Sided<Weight> ProfiledFunction::*weights) const {
    std::vector<Candidate> grown;
    for (size_t index = 0; index < functions_.size(); ++index) {
      const Candidate candidate = Judge(index, functions_[index].*weights);
      if (candidate.Growth() > std::max(candidate.noise, LeastGrowth())) grown.push_back(candidate);
    }
    std::ranges::stable_sort(grown, std::greater(), &Candidate::Growth);
    return grown;
  }

  // If the growth is spread over callees, or lies in code that nobody touched, the user wants the
  // innermost function that holds most of it. One that changed comes first, then one of the
  // project.
  std::optional<Candidate> CallerToName(const std::vector<Candidate>& causes) const {
    const bool is_in_one = !causes.empty() && causes[0].Growth() > 0.6 * TotalGrowth();
    if (is_in_one && Describe(causes[0].index, {}).changed) return std::nullopt;
    std::vector<Candidate> callers = GrownFunctions(&ProfiledFunction::with_callees);
    std::erase_if(callers, [&](const Candidate& caller) {
      return caller.Growth() < 0.7 * TotalGrowth() ||
             (is_in_one && caller.index == causes[0].index);
    });
    const auto rank = [&](const Candidate& caller) {
      const ProfiledFunction& function = functions_[caller.index];
      return std::tuple(Describe(caller.index, {}).changed, function.frame.is_own,
                        function.depths / function.with_callees[kNew].net);
    };
    const auto best = std::ranges::max_element(callers, {}, rank);
    if (best == callers.end()) return std::nullopt;
    const auto [changed, is_own, depth] = rank(*best);
    // A caller of the harness says nothing new.
    const bool says_more =
        changed || !is_in_one || (is_own && !functions_[causes[0].index].frame.is_own);
    return says_more ? std::optional(*best) : std::nullopt;
  }

  FunctionCost Describe(size_t index, const Sided<double>& cost) const {
    const auto& [name, file, line, is_own] = functions_[index].frame;
    const std::map<int, double>& lines = functions_[index].lines;
    SourcePlace place = {lines.empty() ? line : lines.begin()->first};
    if (is_own && !lines.empty()) place = look_up_(name, file, lines);
    return {name, file, place.line, cost, place.changed};
  }

  bool is_sampled_;
  MeasuredChange change_;
  const SourceLookup& look_up_;
  std::set<std::string_view> shared_names_;
  size_t rounds_;
  double scatter_margin_ = 0;  // In standard errors.
  std::map<std::pair<std::string_view, std::string_view>, size_t> indexes_;
  std::vector<ProfiledFunction> functions_;
  Sided<Weight> totals_;
  CallTree tree_;
};

}  // namespace

Differential CompareProfiles(const Sided<std::vector<Profile>>& rounds, bool is_sampled,
                             const MeasuredChange& change, const SourceLookup& look_up) {
  return ProfileComparison(rounds, is_sampled, change, look_up).Compare();
}

}  // namespace benchsieve::cause
