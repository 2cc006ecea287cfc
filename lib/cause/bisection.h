// Finds the commit that made a benchmark slower, from noisy measurements. docs/reference/bisect.md
// describes the method. It knows nothing of git or of processes, so that a simulation can drive it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "text/status.h"

namespace benchsieve::cause {

// Commits from the oldest. Each is a parent of the next.
using CommitPath = std::vector<std::string>;

// One independent comparison of two commits, in logarithms with the sign that makes greater worse.
struct Reading {
  double base = 0;
  double change = 0;
  bool is_exact = false;  // Another would be just the same.
};

enum class Answer : uint8_t { kGood, kBad, kBetween, kSkipped };

struct Probe {
  std::string commit;
  Answer answer = Answer::kSkipped;
  double change = 0;  // Against the start of its path.
  size_t readings = 0;
};

class BisectedProject {
 public:
  virtual ~BisectedProject() = default;

  // Returns nothing if the two cannot be compared, and kDeadlineExceeded once the time is over.
  virtual absl::StatusOr<std::optional<Reading>> Measure(const std::string& base,
                                                         const std::string& next) = 0;
  // Returns the branches that a merge brings to `parent`, each from the commit that it forked at.
  virtual absl::StatusOr<std::vector<CommitPath>> BranchesOf(const std::string& commit,
                                                             const std::string& parent) = 0;
  // `suspects` is how many commits are left after this answer.
  virtual void Probed(const Probe& probe, size_t suspects) = 0;
};

// A slowdown that fresh readings have confirmed.
struct Step {
  std::string parent;
  std::vector<std::string> commits;  // More than one only if all but the last were skipped.
  Reading reading;                   // The mean, of the last of them against the parent.
  double margin = 0;
  std::string merge;  // The commit of the main path that brought it in, if another.
};

struct Bisection {
  enum class Ending : uint8_t {
    kFound,
    kOutOfTime,
    kGradual,   // No commit holds as much as a fifth of the slowdown.
    kVanished,  // Fresh readings of the ends do not show it.
  };

  Ending ending = Ending::kFound;
  std::vector<Step> steps;            // The largest is first.
  std::vector<std::string> suspects;  // Those of the largest step, or else all that are left.
  std::vector<Probe> probes;
};

// `expected` is the change between the ends of the path, and is positive.
absl::StatusOr<Bisection> Bisect(const CommitPath& path, double expected, BisectedProject& project);

}  // namespace benchsieve::cause
