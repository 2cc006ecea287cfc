// The kinds of call: commands, harnesses and kernels. Each has a file and a row in workload.cc.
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

// One line of a sample, before metrics.
struct Timing {
  std::string call;  // `2_dtrsm`; empty for the total.
  double ns = 0;
  std::optional<double> flops;
  std::vector<std::pair<std::string, double>> others;  // By unit.
  std::vector<double> counts;  // One for each of SampleRequest::counters, or none.
};

struct SampleRequest {
  const SampleSetup& setup;
  std::span<const std::string> counters;  // Those that this machine has.
  // For a harness: if there are any, the only benchmarks that are wanted, by their recorded names.
  std::span<const std::string> wanted;
  std::string scratch_file;  // A path that the workload may write to.
};

// What came of trying to take one sample.
struct SampleAttempt {
  std::vector<Timing> timings;
  std::string results;  // A harness's own, in the Go format.

  // If this is not empty there is no sample. `the command X timed out`, then its last lines.
  std::string failure;
  std::vector<std::string> failed_names;  // With `Benchmark`, if the harness tells.
  std::vector<Diagnostic> warnings;
};

class Workload {
 public:
  virtual ~Workload() = default;

  virtual std::string DefaultName() const = 0;
  // True if it prints results of its own, so that all their units are judged and not just ns/op.
  virtual bool IsHarness() const { return false; }
  // How many unrecorded samples come first.
  virtual int64_t WarmupSamples(const Experiment& experiment) const = 0;
  // True if the calls have flop counts, which metrics may then use.
  virtual bool CountsFlops() const = 0;

  // Finds what is wrong with the calls at this setup, without running them. It is called for every
  // variant at every point before any sample, and returns indented lines for `--check`.
  virtual absl::StatusOr<std::string> Check(const SampleSetup& setup) = 0;

  // Finds what shows only once a variant is built, such as a missing symbol. Also for every point.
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

// The job in which a sample at this setup runs.
Job JobFor(const Experiment& experiment, const SampleSetup& setup);

// How many calls may run at once in a parallel sum or list.
size_t Parallelism(const SampleSetup& setup);

}  // namespace benchsieve::run
