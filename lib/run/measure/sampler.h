// Takes one sample at a time, with its warm-up, preparation and cleanup, and appends the outcome to
// the journal of its variant.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "run/measure/variant_builds.h"

namespace benchsieve::run {

// Its arguments must outlive it.
class Sampler {
 public:
  // If `stream` is not null, it gets each sample too.
  Sampler(const Plan& plan, const ResultsFolder& folder, std::vector<std::string> directories,
          std::span<Journal> journals, Supervisor& supervisor, ProgressObserver& observer,
          Output* stream)
      : plan_(plan),
        folder_(folder),
        directories_(std::move(directories)),
        journals_(journals),
        supervisor_(supervisor),
        observer_(observer),
        stream_(stream) {}

  // Returns false if the sample is already recorded, or if the variant has failed at this point.
  bool Lacks(size_t variant, size_t point, int64_t round) const {
    return !journals_[variant].Has(round, point) && !failed_.contains({variant, point});
  }

  // A sample that fails is recorded and reported, but is not an error. After an interruption
  // nothing is recorded.
  absl::Status Take(size_t variant, size_t point, int64_t round,
                    std::span<const std::string> wanted);

  bool any_failed() const { return !failed_.empty(); }
  bool interrupted() const { return supervisor_.interruption() != 0; }

 private:
  // The sample's lines come back in SampleAttempt::results.
  absl::StatusOr<SampleAttempt> Try(size_t variant, size_t point, int64_t round,
                                    std::span<const std::string> wanted);
  absl::Status Record(size_t variant, size_t point, int64_t round, const SampleAttempt& attempt);

  const Plan& plan_;
  const ResultsFolder& folder_;
  std::vector<std::string> directories_;
  std::span<Journal> journals_;
  Supervisor& supervisor_;
  ProgressObserver& observer_;
  Output* stream_;
  std::set<std::pair<size_t, size_t>> warm_, failed_;  // Variant and point.
  std::set<std::string> warnings_said_;
};

}  // namespace benchsieve::run
