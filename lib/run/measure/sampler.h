// Takes one sample at a time, with its warm-up, preparation and cleanup, and appends the outcome to
// the journal of its variant.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include "run/measure/variant_builds.h"
#include "run/process/same_code.h"

namespace benchsieve::run {

// Its arguments must outlive it.
class Sampler {
 public:
  // If `stream` is not null, it gets each sample too.
  Sampler(const Plan& plan, const ResultsFolder& folder, BuiltVariants built,
          SameCodeCheck& same_code, std::span<Journal> journals, Supervisor& supervisor,
          ProgressObserver& observer, Output* stream)
      : plan_(plan),
        folder_(folder),
        built_(std::move(built)),
        same_code_(same_code),
        journals_(journals),
        supervisor_(supervisor),
        observer_(observer),
        stream_(stream) {}

  // Returns false if the sample is already recorded, or if the variant has failed at this point.
  // Once a base revision has, the others need only finish that round, to show that they work.
  bool Lacks(size_t variant, size_t point, int64_t round) const;

  // A sample that fails is recorded and reported, but is not an error. After an interruption
  // nothing is recorded.
  absl::Status Take(size_t variant, size_t point, int64_t round,
                    std::span<const std::string> wanted);

  // A failure of a base revision does not count here.
  bool any_failed() const { return !failed_.empty(); }
  bool has_left_a_point() const { return any_failed() || !last_rounds_.empty(); }
  // The first line of what went wrong, by the journal's path and the name of what failed.
  using Causes = std::map<std::pair<std::string, std::string>, std::string>;
  const Causes& causes() const { return causes_; }
  bool interrupted() const { return supervisor_.interruption() != 0; }

 private:
  // The sample's lines come back in SampleAttempt::results.
  absl::StatusOr<SampleAttempt> Try(size_t variant, size_t point, int64_t round,
                                    std::span<const std::string> wanted);
  absl::StatusOr<SampleAttempt> Measure(const SampleSetup& setup,
                                        std::span<const std::string> wanted);
  bool IsBaseRevision(size_t variant) const {
    return variant == 0 && plan_.experiment.HasBaseRevision();
  }
  absl::Status Record(size_t variant, size_t point, int64_t round, const SampleAttempt& attempt);

  const Plan& plan_;
  const ResultsFolder& folder_;
  BuiltVariants built_;
  SameCodeCheck& same_code_;
  std::span<Journal> journals_;
  Supervisor& supervisor_;
  ProgressObserver& observer_;
  Output* stream_;
  std::set<std::pair<size_t, size_t>> warm_, failed_;  // Variant and point.
  std::map<size_t, int64_t> last_rounds_;  // By point: where the base revision gave no result.
  std::set<std::string> warnings_said_;
  Causes causes_;
};

}  // namespace benchsieve::run
