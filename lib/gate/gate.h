#pragma once

#include <span>

#include "gate/options.h"
#include "gate/report.h"
#include "table/sample_store.h"

namespace benchsieve {

// Judges the new side against the base; each is some of the store's inputs, and not none.
// It is an error if there is nothing to judge, unless the new side failed.
// The store and the options must outlive the report.
absl::StatusOr<GateReport> Gate(const SampleStore& store,
                                const Sided<std::span<const InputSamples>>& sides,
                                const GateOptions& options);

}  // namespace benchsieve
