// Measures one benchmark between any two commits, for a bisection.
//
// Each pair of commits has two journals in the results folder. A resumed bisection asks the same
// questions again, and gets the stored readings before any new one.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "cause/bisection.h"
#include "run/pairs/pair_scheduler.h"
#include "run/store/results_folder.h"

namespace benchsieve::run {

// The benchmark and the unit that a bisection follows.
struct Followed {
  std::string name;
  std::string package;  // Empty if the suite has only one.
  std::string unit;
  double sign = 1;    // It is -1 if higher is better.
  double offset = 0;  // It is added before the logarithm, since a count may be zero.

  double ToScale(double value) const;
  double FromScale(double scaled) const;
};

// Its arguments must outlive it.
class CommitMeter final : public cause::BisectedProject {
 public:
  using Deadline = std::optional<std::chrono::steady_clock::time_point>;

  // `observer` hears of each commit, and not of the builds and pairs behind it.
  CommitMeter(Experiment experiment, Followed followed, GateOptions options,
              const ResultsFolder& folder, BuildContext& context, ProgressObserver& observer,
              Deadline deadline);
  ~CommitMeter() override;

  absl::StatusOr<std::optional<cause::Reading>> Measure(const std::string& base,
                                                        const std::string& next) override;
  absl::StatusOr<std::vector<cause::CommitPath>> BranchesOf(const std::string& commit,
                                                            const std::string& parent) override;
  void Probed(const cause::Probe& probe, size_t suspects) override;

  // The result has just the followed benchmark, and lasts until two other commits are built.
  absl::StatusOr<SuiteBuilds*> Build(const std::string& base, const std::string& next);

  // Returns why a commit could not be measured, or an empty text.
  std::string WhySkipped(const std::string& commit) const;
  const std::vector<std::string>& warnings() const { return notes_.warnings; }

 private:
  struct Comparison;
  using CommitPair = std::pair<std::string, std::string>;

  absl::Status Open(const CommitPair& commits);
  absl::StatusOr<std::vector<cause::Reading>> StoredReadings() const;
  absl::Status TakeLayouts(size_t count);

  Experiment experiment_;
  Followed followed_;
  GateOptions options_;
  const ResultsFolder& folder_;
  BuildContext& context_;
  ProgressObserver& observer_;
  Deadline deadline_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::string scratch_;
  PairNotes notes_;
  std::unique_ptr<Comparison> current_;
  std::map<CommitPair, size_t> readings_given_;
  std::map<std::string, std::string> skip_reasons_;
};

}  // namespace benchsieve::run
