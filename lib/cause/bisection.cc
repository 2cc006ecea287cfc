#include "cause/bisection.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>

#include "stats/student_t.h"
#include "stats/trimmed_mean.h"

namespace benchsieve::cause {
namespace {

// A smaller part of the whole slowdown is no step.
constexpr double kLeastStepShare = 0.2;
constexpr size_t kMostSteps = 4;
constexpr size_t kMostReadings = 60;
// These are chances of an error at one look.
constexpr double kRareError = 0.002;
constexpr double kProbeErrors[] = {0.05, 0.005, 0.0005};

struct Level {
  double mean = 0;
  double error = 0;
};

Level operator-(const Level& high, const Level& low) {
  return {high.mean - low.mean, std::hypot(high.error, low.error)};
}

// The readings of one commit against another.
struct Readings {
  std::string base, next;
  std::vector<double> changes;
  double base_total = 0;
  bool is_exact = false;
  bool is_skipped = false;

  // REQUIRES: it has two or more.
  MeanEstimate Estimate() const {
    return TrimmedMean(changes, changes.size() / 5, changes.size() / 5);
  }
};

// All comparisons are of one benchmark on one machine, so they tell of each other's noise.
class Evidence {
 public:
  explicit Evidence(BisectedProject& project) : project_(project) {}

  Readings& Start(const std::string& base, const std::string& next) {
    return all_.emplace_back(Readings{.base = base, .next = next, .is_exact = base == next});
  }

  // Takes `least` readings, and then more until `is_enough` holds or there are `most`.
  template <typename Predicate>
  absl::Status Take(Readings& readings, size_t least, size_t most, Predicate is_enough) {
    while (!readings.is_exact && !readings.is_skipped && readings.changes.size() < most &&
           (readings.changes.size() < least || !is_enough(LevelOf(readings)))) {
      ASSIGN_OR_RETURN(const std::optional<Reading> reading,
                       project_.Measure(readings.base, readings.next));
      readings.is_skipped = !reading;
      if (!reading) break;
      readings.changes.push_back(reading->change);
      readings.base_total += reading->base;
      readings.is_exact = reading->is_exact;
    }
    return absl::OkStatus();
  }

  absl::Status TakeUpTo(Readings& readings, size_t count) {
    return Take(readings, count, count, [](const Level& /*level*/) { return false; });
  }

  // A few readings may agree by luck, so the error is never below what the others suggest.
  Level LevelOf(const Readings& readings) const {
    const size_t count = readings.changes.size();
    if (count < 2) return {count == 0 ? 0 : readings.changes[0], 0};
    const MeanEstimate own = readings.Estimate();
    return {own.mean,
            std::sqrt(std::max(own.variance, Pooled().variance / static_cast<double>(count)))};
  }

  double Margin(const Level& level, double chance) {
    return level.error * student_.Exceeded(chance, std::max(1.0, Pooled().freedom));
  }

 private:
  // The variance is that of a single reading.
  MeanEstimate Pooled() const {
    MeanEstimate pooled;
    for (const Readings& readings : all_) {
      if (readings.changes.size() < 2) continue;
      const MeanEstimate own = readings.Estimate();
      pooled.variance += own.freedom * own.variance * static_cast<double>(readings.changes.size());
      pooled.freedom += own.freedom;
    }
    if (pooled.freedom > 0) pooled.variance /= pooled.freedom;
    return pooled;
  }

  BisectedProject& project_;
  std::deque<Readings> all_;
  StudentT student_;
};

// Every commit of the path is measured against its first, so all levels are on one scale.
class PathSearch {
 public:
  PathSearch(const CommitPath& path, double least_step, BisectedProject& project,
             Evidence& evidence, std::vector<Probe>& probes)
      : path_(path),
        least_step_(least_step),
        project_(project),
        evidence_(evidence),
        probes_(probes) {}

  // After an error, the steps and the suspects are those found so far.
  absl::Status Run() {
    const Range whole = {0, path_.size() - 1};
    ASSIGN_OR_RETURN(ends_differ_, Differs(whole));
    if (!ends_differ_) return absl::OkStatus();
    Level rest = ChangeOver(whole);
    least_step_ = std::max(least_step_, kLeastStepShare * rest.mean);
    for (std::deque<Range> ranges = {whole}; !ranges.empty() && steps_.size() < kMostSteps;
         ranges.pop_front()) {
      const Range range = ranges.front();
      ASSIGN_OR_RETURN(const bool differs, Differs(range));
      if (!differs) continue;
      ASSIGN_OR_RETURN(const std::optional<Level> step, Locate(range));
      if (!step) continue;
      rest = rest - *step;
      if (rest.mean < std::max(least_step_, rest.error)) break;
      ranges.insert(ranges.end(), {{range.good, left_.good}, {left_.bad, range.bad}});
    }
    return absl::OkStatus();
  }

  bool ends_differ() const { return ends_differ_; }
  const std::vector<Step>& steps() const { return steps_; }
  std::vector<std::string> Suspects() const {
    return {path_.begin() + static_cast<ptrdiff_t>(left_.good) + 1,
            path_.begin() + static_cast<ptrdiff_t>(left_.bad) + 1};
  }

 private:
  struct Range {
    size_t good = 0;
    size_t bad = 0;
  };

  Readings& At(size_t index) {
    Readings*& readings = readings_[index];
    if (readings == nullptr) readings = &evidence_.Start(path_[0], path_[index]);
    return *readings;
  }
  Level LevelAt(size_t index) { return evidence_.LevelOf(At(index)); }
  Level ChangeOver(Range range) { return LevelAt(range.bad) - LevelAt(range.good); }

  // If the ends differ, it measures them well enough to tell other commits by.
  absl::StatusOr<bool> Differs(Range range) {
    if (range.good == range.bad) return false;
    for (size_t count = 4; count <= kMostReadings; count += 2) {
      for (const size_t end : {range.bad, range.good}) {
        RETURN_IF_ERROR(evidence_.TakeUpTo(At(end), count));
        if (At(end).is_skipped) return false;
      }
      const Level change = ChangeOver(range);
      if (change.mean + evidence_.Margin(change, 0.02) < least_step_) return false;
      if (change.mean >= least_step_ && change.mean > 7 * change.error) return true;
    }
    const Level change = ChangeOver(range);
    return change.mean > std::max(least_step_, evidence_.Margin(change, kRareError));
  }

  // Broken commits come in runs, so it is the middle of the longest run without a skipped one.
  std::optional<size_t> NextToProbe() const {
    Range longest;
    size_t start = left_.good;
    for (size_t index = start + 1; index <= left_.bad; ++index) {
      const auto known = readings_.find(index);
      if (index < left_.bad && (known == readings_.end() || !known->second->is_skipped)) continue;
      if (index - start > longest.bad - longest.good) longest = {start, index};
      start = index;
    }
    if (longest.bad - longest.good < 2) return std::nullopt;
    return (longest.good + longest.bad) / 2;
  }

  absl::StatusOr<Answer> Classify(size_t index, const Level& good, const Level& bad, size_t pass) {
    const double size = bad.mean - good.mean;
    const double middle = good.mean + size / 2;
    const auto is_between = [&](const Level& level) {
      const auto is_apart = [&](const Level& gap) {
        return gap.mean > std::max(size / 4, evidence_.Margin(gap, kRareError));
      };
      return is_apart(level - good) && is_apart(bad - level);
    };
    RETURN_IF_ERROR(
        evidence_.Take(At(index), 3 * (pass + 1), kMostReadings, [&](const Level& level) {
          return is_between(level) ||
                 std::abs(level.mean - middle) > evidence_.Margin(level, kProbeErrors[pass]);
        }));
    if (At(index).is_skipped) return Answer::kSkipped;
    const Level level = LevelAt(index);
    return is_between(level)     ? Answer::kBetween
           : level.mean < middle ? Answer::kGood
                                 : Answer::kBad;
  }

  // Narrows `left_`, and returns the size of the step that should lie there.
  absl::StatusOr<double> Narrow(size_t pass) {
    Level good = LevelAt(left_.good), bad = LevelAt(left_.bad);
    while (const std::optional<size_t> index = NextToProbe()) {
      ASSIGN_OR_RETURN(const Answer answer, Classify(*index, good, bad, pass));
      const Level level = LevelAt(*index);
      // Of two steps it follows the larger. Run comes back for the other.
      const bool lies_before = level.mean < (good.mean + bad.mean) / 2;
      if (answer == Answer::kBetween) (lies_before ? good : bad) = level;
      if (answer != Answer::kSkipped) (lies_before ? left_.good : left_.bad) = *index;
      probes_.push_back({path_[*index], answer, level.mean, At(*index).changes.size()});
      project_.Probed(probes_.back(), left_.bad - left_.good);
    }
    return bad.mean - good.mean;
  }

  // The readings that led here were chosen for looking as they do, so only fresh ones can confirm.
  absl::StatusOr<std::optional<Level>> Confirm(double expected) {
    Readings& fresh = evidence_.Start(path_[left_.good], path_[left_.bad]);
    const auto confirms = [&](const Level& level) {
      return level.mean >= least_step_ &&
             level.mean - evidence_.Margin(level, kRareError) > least_step_ / 2;
    };
    RETURN_IF_ERROR(evidence_.Take(fresh, 5, kMostReadings, [&](const Level& level) {
      return confirms(level) ||
             level.mean + evidence_.Margin(level, 0.02) < std::max(least_step_, expected / 3);
    }));
    const Level level = evidence_.LevelOf(fresh);
    if (fresh.is_skipped || !confirms(level)) return std::nullopt;
    const double base = fresh.base_total / static_cast<double>(fresh.changes.size());
    steps_.push_back({path_[left_.good],
                      Suspects(),
                      {base, level.mean, level.error == 0},
                      evidence_.Margin(level, kRareError)});
    return level;
  }

  // One wrong answer leads to an innocent commit. The search then starts again, and is stricter.
  absl::StatusOr<std::optional<Level>> Locate(Range range) {
    for (size_t pass = 0; pass < std::size(kProbeErrors); ++pass) {
      left_ = range;
      ASSIGN_OR_RETURN(const double expected, Narrow(pass));
      ASSIGN_OR_RETURN(const std::optional<Level> step, Confirm(expected));
      if (step) return step;
    }
    left_ = range;
    return std::nullopt;
  }

  const CommitPath& path_;
  double least_step_;
  BisectedProject& project_;
  Evidence& evidence_;
  std::vector<Probe>& probes_;
  std::map<size_t, Readings*> readings_;  // By the index in the path.
  Range left_ = {0, path_.size() - 1};
  bool ends_differ_ = false;
  std::vector<Step> steps_;
};

// Replaces each step that is a merge by those within its branch. If no branch is slower by itself,
// the merge is to blame.
absl::Status Descend(Bisection& result, BisectedProject& project, Evidence& evidence) {
  for (size_t index = 0; index < result.steps.size();) {
    const Step merge = result.steps[index++];
    if (merge.commits.size() > 1) continue;
    ASSIGN_OR_RETURN(const std::vector<CommitPath> branches,
                     project.BranchesOf(merge.commits[0], merge.parent));
    for (const CommitPath& branch : branches) {
      PathSearch search(branch, merge.reading.change / 3, project, evidence, result.probes);
      RETURN_IF_ERROR(search.Run());
      if (search.steps().empty()) continue;
      result.steps.erase(result.steps.begin() + static_cast<ptrdiff_t>(--index));
      for (const Step& step : search.steps())
        result.steps.emplace_back(step).merge =
            merge.merge.empty() ? merge.commits[0] : merge.merge;
      break;
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Bisection> Bisect(const CommitPath& path, double expected,
                                 BisectedProject& project) {
  Bisection result;
  Evidence evidence(project);
  PathSearch search(path, kLeastStepShare * expected, project, evidence, result.probes);
  absl::Status status = search.Run();
  result.steps = search.steps();
  if (status.ok()) status = Descend(result, project, evidence);
  if (!status.ok() && !absl::IsDeadlineExceeded(status)) return status;
  std::ranges::stable_sort(result.steps, std::greater(),
                           [](const Step& step) { return step.reading.change; });
  result.suspects = result.steps.empty() ? search.Suspects() : result.steps[0].commits;
  using enum Bisection::Ending;
  result.ending = !status.ok()            ? kOutOfTime
                  : !result.steps.empty() ? kFound
                  : search.ends_differ()  ? kGradual
                                          : kVanished;
  return result;
}

}  // namespace benchsieve::cause
