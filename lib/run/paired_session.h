// Runs an experiment that is measured in pairs: a suite, or a command with `--paired`.
// docs/reference/suites.md describes the method.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "run/pairs/pair_scheduler.h"
#include "run/session.h"

namespace benchsieve::run {

// Fails if the experiment or the options ask for something that pairs cannot do.
absl::Status CheckPairable(const Experiment& experiment, const RunOptions& options);

// Its arguments must outlive it. REQUIRES: they have passed CheckPairable.
class PairedSession {
 public:
  PairedSession(Experiment& experiment, const RunOptions& options, ProgressObserver& observer)
      : experiment_(experiment), options_(options), observer_(observer) {}
  virtual ~PairedSession() = default;

  // When it returns, no process and no worktree is left. Neither a failed benchmark nor an
  // interruption is an error.
  absl::Status Run();

  // Returns the signal that stopped the run, or 0.
  int interruption() const { return interruption_; }
  // Returns an empty path if the run ended before it had a folder.
  std::string folder() const { return folder_ ? folder_->path() : ""; }

  // REQUIRES: as for Judge.
  std::span<const Journal> journals() const { return journals_.value().journals(); }

  // The report lasts only while `use` runs. REQUIRES: Run has ended well, and was not interrupted.
  absl::Status Judge(const std::function<void(GateReport&)>& use) const;

 protected:
  // All that happens once the revisions are pinned. It is made of the steps below.
  virtual absl::Status Measure(BuildContext& context);

  absl::Status OpenFolder();
  absl::Status TakePairs(SuiteBuilds& builds, BuildContext& context, std::optional<Seconds> budget);

  const Experiment& experiment() const { return experiment_; }
  const RunOptions& options() const { return options_; }
  const ResultsFolder& results_folder() const { return folder_.value(); }
  bool has_samples() const { return !journals_.value().IsEmpty(); }

 private:
  absl::Status RunWith(Supervisor& supervisor);

  Experiment& experiment_;
  const RunOptions& options_;
  ProgressObserver& observer_;
  std::optional<ResultsFolder> folder_;
  std::optional<PairJournals> journals_;
  std::optional<size_t> fixed_layouts_;
  PairNotes notes_;
  Explanations explanations_;
  int interruption_ = 0;
};

}  // namespace benchsieve::run
