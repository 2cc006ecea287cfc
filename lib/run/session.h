#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "run/measure/results.h"
#include "run/measure/variant_builds.h"

namespace benchsieve::run {

struct RunOptions {
  std::string folder;  // Empty for the next free one.
  bool resumes = false;
  std::optional<Shard> shard;
  bool on_slurm = false;
  bool keep_going = false;
  Output* echo = nullptr;    // Gets all that commands print.
  Output* stream = nullptr;  // Gets all samples.
  GateOptions gate;
};

// Finds what Plan::Make cannot: unknown revisions, and symbols missing from a library that is not
// built first. It changes nothing.
absl::Status CheckWithoutRunning(Plan& plan);

// One go at an experiment, from the folder to the verdicts. Its arguments must outlive it.
class Session {
 public:
  Session(Plan& plan, const RunOptions& options, ProgressObserver& observer)
      : plan_(plan), options_(options), observer_(observer) {}

  // When it returns, no process and no worktree is left. A failed sample and an interruption are no
  // errors.
  absl::Status Run();

  // The signal that stopped it, or 0.
  int interruption() const { return interruption_; }
  bool any_failed() const { return any_failed_; }
  // Empty if it never came to having one.
  std::string folder() const { return folder_ ? folder_->path() : ""; }
  // Null if it never came to measuring. It has no verdicts after an interruption.
  Results* results() { return results_.get(); }
  bool has_verdicts() const { return has_verdicts_; }

 private:
  absl::Status RunWith(Supervisor& supervisor);
  absl::Status Measure(const ResultsFolder& folder, std::vector<std::string> directories,
                       Supervisor& supervisor);
  absl::Status Delegate(const ResultsFolder& folder, Supervisor& supervisor);
  absl::Status OpenJournals(const ResultsFolder& folder);
  // Those that the fixed rounds still lack, by variant and point.
  std::vector<std::string> MissingSamples() const;
  absl::Status Judge();

  Plan& plan_;
  const RunOptions& options_;
  ProgressObserver& observer_;
  std::optional<ResultsFolder> folder_;
  std::vector<Journal> journals_;
  std::unique_ptr<Results> results_;
  int interruption_ = 0;
  bool any_failed_ = false;
  bool has_verdicts_ = false;
};

}  // namespace benchsieve::run
