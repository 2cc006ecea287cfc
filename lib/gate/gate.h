// The gate decides whether the new side is worse than the base, with one error rate for the suite.
#pragma once

#include <span>

#include "gate/options.h"
#include "gate/report.h"
#include "table/sample_store.h"

namespace benchsieve {

// Judges the new side against the base; each is some of the store's inputs, and not none.
// It is an error if there is nothing to judge, unless the new side failed.
// `share` is the part of the error rate that this verdict may spend.
// The store and the options must outlive the report.
absl::StatusOr<GateReport> Gate(const SampleStore& store,
                                const Sided<std::span<const InputSamples>>& sides,
                                const GateOptions& options, double share = 1);

bool IsNothingInCommon(const absl::Status& status);

// Sorts the findings, and sets the sensitivity, the doubts and the outcome from them.
void Conclude(GateReport& report);

}  // namespace benchsieve
