#include "run/cause/explainer.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "cause/source_changes.h"
#include "profile/names.h"
#include "run/cause/profile_taker.h"
#include "run/suites/kinds.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

cause::MeasuredChange ChangeOf(const Finding& finding) {
  cause::MeasuredChange change = cause::ChangeWithin(finding.levels, finding.interval);
  if (!finding.interval && !finding.exact)
    change.margin = std::abs(finding.levels[kNew] - finding.levels[kBase]);
  return change;
}

// Says which flags would have given a native program's functions their names, or their lines.
std::string WhatTheBuildLacks(const Explanation& explanation, const profile::Profile& profile,
                              bool has_revisions) {
  std::map<std::string_view, double> unnamed;
  double total = 0;
  bool has_lines = false;
  for (const auto& [frames, weight] : profile) {
    total += weight;
    if (profile::IsUnnamedCode(frames.back().function)) unnamed[frames.back().function] += weight;
    has_lines |= std::ranges::any_of(frames, &profile::Frame::is_own);
  }
  for (const auto& [name, weight] : unnamed) {
    if (weight < total / 2 &&
        std::ranges::count(explanation.causes, name, &FunctionCost::function) == 0)
      continue;
    return Concat("there are no symbols for the ", name.substr(1, name.size() - 2),
                  "; build it with -g, and without -s or strip");
  }
  if (has_lines || !has_revisions || explanation.causes.empty()) return "";
  return "the profile has no lines of the project; build it with -g to get files, lines and "
         "changes";
}

}  // namespace

void Explanations::Add(const Finding& finding, Explanation explanation) {
  AddNote(explanation.note);
  by_label_and_unit_[{finding.benchmark.Label(), std::string(finding.unit)}] =
      std::move(explanation);
}

void Explanations::AddNote(const std::string& note) {
  if (!note.empty() && std::ranges::count(notes_, note) == 0) notes_.push_back(note);
}

void Explanations::AddTo(GateReport& report) const {
  for (const std::string& note : notes_) report.warnings.push_back({.message = "--why: " + note});
  if (by_label_and_unit_.empty()) return;
  for (Finding& finding : report.findings) {
    const auto found =
        by_label_and_unit_.find({finding.benchmark.Label(), std::string(finding.unit)});
    if (found != by_label_and_unit_.end()) finding.why = &found->second;
  }
}

Explanations Explainer::Explain(const GateReport& report, Seconds budget) {
  constexpr size_t kMostBenchmarks = 5;
  const bool has_names = !experiment_.only.empty();
  Explanations explanations;
  std::vector<std::pair<const Finding*, const BenchmarkPair*>> wanted;
  std::set<const BenchmarkPair*> pairs;
  for (const Finding& finding : report.findings) {
    const bool has_regressed = finding.verdict == Verdict::kRegressed;
    if (!has_regressed && !(has_names && finding.unit == kTimeUnit)) continue;
    // A plain command's one benchmark may have any name.
    const BenchmarkPair* pair = builds_.Find(finding.benchmark);
    if (builds_.programs[0].programs[kNew].id == kCommandSuite.name)
      pair = builds_.Find({"Command"});
    if (pair == nullptr || !CanProfile(*pair, finding.unit)) continue;
    if (!has_names && pairs.size() == kMostBenchmarks && !pairs.contains(pair)) continue;
    pairs.insert(pair);
    wanted.emplace_back(&finding, pair);
  }
  if (wanted.empty() && HasRegression(report.findings)) explanations.AddNote(kWhatCanBeProfiled);
  const auto end = std::chrono::steady_clock::now() + budget;
  size_t left = wanted.size();
  for (const auto& [finding, pair] : wanted) {
    const Seconds share = (end - std::chrono::steady_clock::now()) / left--;
    explanations.Add(*finding, Explain(*pair, finding->unit, ChangeOf(*finding), share));
  }
  return explanations;
}

Explanation Explainer::Explain(const BenchmarkPair& pair, std::string_view unit,
                               const cause::MeasuredChange& change, Seconds budget) {
  if (context_.supervisor.interruption() != 0) return {};
  context_.observer.Say(
      Concat("profiling ", pair.Either().name, unit == kTimeUnit ? "" : Concat(" for ", unit)));
  absl::StatusOr<Explanation> explanation = Profile(pair, unit, change, budget);
  return explanation.ok() ? *std::move(explanation)
                          : Explanation{.note = MessageOf(explanation.status())};
}

absl::StatusOr<Explanation> Explainer::Profile(const BenchmarkPair& pair, std::string_view unit,
                                               cause::MeasuredChange change, Seconds budget) {
  const auto start = std::chrono::steady_clock::now();
  ASSIGN_OR_RETURN(const std::string scratch, context_.worktrees.NewScratchFolder());
  BenchmarkRunner runner(context_.supervisor, scratch, experiment_.timeout, ~experiment_.seed);
  ProfileTaker taker(pair, unit, builds_.roots, runner, context_.supervisor, scratch);
  RETURN_IF_ERROR(taker.Prepare());
  cause::SourceChanges source(context_.repository, builds_.roots, builds_.commits);
  const cause::SourceLookup look_up = std::bind_front(
      unit == kTimeUnit ? &cause::SourceChanges::FindFunction : &cause::SourceChanges::FindSite,
      &source);

  Sided<std::vector<profile::Profile>> rounds;
  cause::Differential result;
  // It takes three profiles of a side to know their noise, and allocations hardly have any.
  const size_t most = unit == kTimeUnit ? 100 : 3;
  for (size_t round = 1; round <= most && !result.is_clear; ++round) {
    const Seconds spent = std::chrono::steady_clock::now() - start;
    if (round > 3 && spent > budget) break;
    context_.observer.Progress("profiling", spent, std::max(budget - spent, Seconds(0)),
                               /*may_end_early=*/true);
    // The luck of one layout must not pass for the growth of a function.
    if (unit == kTimeUnit)
      RETURN_IF_ERROR(
          Relink(*pair.program, static_cast<int>(round), runner.Random(), context_.supervisor)
              .status());
    ASSIGN_OR_RETURN(Sided<profile::Profile> profiles, taker.Take());
    for (const Side side : {kBase, kNew}) rounds[side].push_back(std::move(profiles[side]));
    change.untimed = change.levels[kBase] * (1 / taker.TimedShare() - 1);
    result = cause::CompareProfiles(rounds, unit == kTimeUnit && taker.profiler().is_sampled,
                                    change, look_up);
  }
  result.explanation.profiler = taker.profiler().name;
  if (taker.is_from_outside())
    result.explanation.note =
        WhatTheBuildLacks(result.explanation, rounds[kNew].back(), !builds_.commits.empty());
  return std::move(result.explanation);
}

}  // namespace benchsieve::run
