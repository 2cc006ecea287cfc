// What `bisect` has found, as plain data.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/explanation.h"
#include "analysis/outcome.h"
#include "cause/bisection.h"
#include "git/commit_path.h"

namespace benchsieve::cause {

struct ReportedStep {
  // The commit that did it, or those that may have, of which all but the last were skipped.
  std::vector<git::CommitSummary> commits;
  std::string parent;
  std::optional<git::CommitSummary> merge;
  Sided<double> levels = {};
  std::optional<double> ratio;  // There is none if the base is zero.
  std::optional<std::pair<double, double>> interval;
  std::optional<Explanation> why;
};

struct TestedCommit {
  std::string hash;
  Answer answer = Answer::kSkipped;
  std::optional<double> ratio;  // To the start of its path.
  size_t layouts = 0;
  std::string reason;  // Why it was skipped.
};

struct BisectReport {
  Outcome outcome = Outcome::kUndecided;  // It fails if there is a culprit.
  std::string good, bad;
  size_t commits = 0;

  // These are empty if nothing regressed between the ends.
  std::string benchmark;
  std::string package;
  std::string unit;
  std::optional<double> ratio;
  std::optional<Bisection::Ending> ending;

  std::vector<ReportedStep> steps;  // The largest is first.
  std::vector<git::CommitSummary> candidates;
  std::vector<TestedCommit> tested;
  std::vector<std::string> warnings;
  std::string follow_up;  // A command that may settle it, or empty.
};

constexpr std::string_view NameOf(Answer answer) {
  constexpr std::string_view kNames[] = {"good", "bad", "between", "skipped"};
  return kNames[static_cast<size_t>(answer)];
}

}  // namespace benchsieve::cause
