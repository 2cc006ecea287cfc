// A workload takes one sample of what an experiment measures: commands, harnesses or kernels. To
// add a kind, write a file in this folder and add a row in workload.cc.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "run/experiment/sample_setup.h"
#include "run/process/supervisor.h"
#include "text/diagnostic.h"

namespace benchsieve::run {

// The measurements for one line of a sample. Metrics are computed from them later.
struct Timing {
  std::string call;  // Such as `2_dtrsm`; empty for the total.
  double ns = 0;
  std::optional<double> flops;
  std::vector<std::pair<std::string, double>> others;  // By unit.
  std::vector<double> counts;  // One for each of SampleRequest::counters, or none.
};

struct SampleRequest {
  const SampleSetup& setup;
  std::span<const std::string> counters;  // The counters that this machine has.
  // If this is not empty, a harness need only run these benchmarks. The names are as recorded.
  std::span<const std::string> wanted;
  std::string scratch_file;  // A path that the workload may write to.
};

// Either one sample, or the reason why there is none.
struct SampleAttempt {
  std::vector<Timing> timings;
  // What a harness printed, in the Go format. After a failure it has the benchmarks that did run.
  std::string results;

  // If this is not empty, there is no sample. It says what went wrong, such as `the command X timed
  // out`, and then shows the last lines of output.
  std::string failure;
  std::vector<std::string> failed_names;  // The benchmarks that a harness says failed.
  std::vector<Diagnostic> warnings;
};

class Workload {
 public:
  virtual ~Workload() = default;

  virtual std::string DefaultName() const = 0;
  // True if it prints results of its own, so that all their units are judged and not just ns/op.
  virtual bool IsHarness() const { return false; }
  // Returns how many unrecorded samples come first.
  virtual int64_t WarmupSamples(const Experiment& experiment) const = 0;
  // True if the calls have flop counts, which metrics may then use.
  virtual bool CountsFlops() const = 0;

  // Finds mistakes in the calls without running them, and returns indented lines for `--check`. It
  // is called for every variant at every point, before the first sample.
  virtual absl::StatusOr<std::string> Check(const SampleSetup& setup) = 0;

  // Finds mistakes that show only once a variant is built, such as a missing symbol. It too is
  // called for every variant at every point.
  virtual absl::Status CheckBuilt(const SampleSetup& /*setup*/, Supervisor& /*supervisor*/) {
    return absl::OkStatus();
  }

  // An error stops the experiment with status 2; a failure of what is measured is in the
  // SampleAttempt.
  virtual absl::StatusOr<SampleAttempt> Take(const SampleRequest& request,
                                             Supervisor& supervisor) = 0;
};

// The experiment must outlive the workload.
absl::StatusOr<std::unique_ptr<Workload>> MakeWorkload(const Experiment& experiment);

// `calls` are maps, each with the key of that kind.
absl::StatusOr<std::unique_ptr<Workload>> MakeCommandWorkload(const Experiment& experiment,
                                                              std::span<const YamlNode> calls);
absl::StatusOr<std::unique_ptr<Workload>> MakeHarnessWorkload(const Experiment& experiment,
                                                              std::span<const YamlNode> calls);
absl::StatusOr<std::unique_ptr<Workload>> MakeKernelWorkload(const Experiment& experiment,
                                                             std::span<const YamlNode> calls);

// Returns the job in which a sample with this setup runs.
Job JobFor(const Experiment& experiment, const SampleSetup& setup);

// Returns how many calls may run at once in a parallel sum or list.
size_t Parallelism(const SampleSetup& setup);

}  // namespace benchsieve::run
