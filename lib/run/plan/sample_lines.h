// Writes the timings of a sample as lines of the Go format, with rates, counters and metrics.
#pragma once

#include <string>

#include "run/workloads/workload.h"

namespace benchsieve::run {

// The name of the experiment's own benchmark, without `Benchmark`.
std::string BenchmarkName(const Experiment& experiment, const Workload& workload);

// Returns the `Unit` lines that describe the units of TimingLines.
std::string UnitLines(const Experiment& experiment, const Workload& workload);

// Fails if a metric uses a variable that will not exist.
absl::Status CheckMetrics(const Experiment& experiment, const Workload& workload,
                          const SampleSetup& setup);

// A metric that cannot be worked out is left out, with a warning.
std::string TimingLines(const Experiment& experiment, std::string_view name,
                        const SampleRequest& request, SampleAttempt& attempt);

}  // namespace benchsieve::run
