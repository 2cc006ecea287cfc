// Runs an experiment: claims its folder, builds the variants, takes the samples and judges them.
// This is the way into lib/run. Each of its subfolders includes only those listed before it:
//
//   process/      starts child processes, and leaves none behind
//   experiment/   reads an experiment, and works out its points and variables
//   workloads/    takes one sample of a command, a harness or a kernel
//   plan/         checks the whole experiment before anything runs
//   store/        keeps the experiment and its samples on disk
//   measure/      decides which sample to take next, and when to stop
//   suites/       knows how to build, list and run the benchmarks of each harness
//   pairs/        measures the two sides of a suite in pairs, for paired_session.h
//   cause/        profiles the two sides, and measures commits for bisect_session.h
//   recorded/     puts a run into the history store, and judges the pairs that are there
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "run/cause/explainer.h"
#include "run/measure/results.h"
#include "run/measure/sampler.h"
#include "run/measure/variant_builds.h"

namespace benchsieve::run {

struct RunOptions {
  std::string folder;  // Empty means the next free `.benchsieve/N`.
  bool resumes = false;
  std::optional<Shard> shard;
  bool on_slurm = false;
  bool keep_going = false;
  Output* echo = nullptr;    // If set, it gets all that the commands print.
  Output* stream = nullptr;  // If set, it gets every sample.
  GateOptions gate;
  std::optional<Seconds> why;  // If set, what got slower is profiled for about this long.
  std::function<absl::Status()> after_builds;  // If set, it may refuse to go on.
};

// Finds the mistakes that Plan::Make cannot: unknown revisions, and symbols that are missing from a
// library that needs no build. It changes nothing.
absl::Status CheckWithoutRunning(Plan& plan);

// Its arguments must outlive it.
class Session {
 public:
  Session(Plan& plan, const RunOptions& options, ProgressObserver& observer)
      : plan_(plan), options_(options), observer_(observer) {}

  // When it returns, no process and no worktree is left. Neither a failed sample nor an
  // interruption is an error.
  absl::Status Run();

  // Returns the signal that stopped the run, or 0.
  int interruption() const { return interruption_; }
  bool any_failed() const { return any_failed_; }
  // True if a failure ended the run before its second round, so that it has no timings to speak of.
  bool failed_at_once() const;
  // Returns an empty path if the run ended before it had a folder.
  std::string folder() const { return folder_ ? folder_->path() : ""; }
  // Returns null if the run ended before it opened its journals. After an interruption the results
  // have no verdicts.
  Results* results() { return results_.get(); }
  std::span<const Journal> journals() const { return journals_; }  // One for each variant.
  bool has_verdicts() const { return has_verdicts_; }
  // Returns the verdict on each variant after the first. REQUIRES: has_verdicts().
  std::vector<GateReport> Reports() const;

 private:
  absl::Status RunWith(Supervisor& supervisor);
  absl::Status Measure(const ResultsFolder& folder, BuiltVariants built,
                       const git::Repository& repository, Supervisor& supervisor);
  absl::Status MeasureOnSlurm(const ResultsFolder& folder, const BuiltVariants& built,
                              Supervisor& supervisor);
  absl::Status OpenJournals(const ResultsFolder& folder);
  // Describes the samples that a fixed number of rounds still needs, by variant and point.
  std::vector<std::string> MissingSamples() const;
  absl::Status Judge();
  absl::Status Explain(const std::vector<std::string>& directories,
                       const git::Repository& repository, git::Worktrees& worktrees,
                       Supervisor& supervisor);

  Plan& plan_;
  const RunOptions& options_;
  ProgressObserver& observer_;
  std::optional<ResultsFolder> folder_;
  std::vector<Journal> journals_;
  std::unique_ptr<Results> results_;
  Explanations explanations_;
  int interruption_ = 0;
  bool any_failed_ = false;
  Sampler::Causes causes_;
  bool has_verdicts_ = false;
};

}  // namespace benchsieve::run
