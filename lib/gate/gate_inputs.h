// Reads both sides and gates them. The command, `run` and the public library all come through here.
#pragma once

#include <functional>
#include <span>

#include "gate/options.h"
#include "gate/report.h"
#include "input/read.h"
#include "query/query.h"

namespace benchsieve {

struct GateJob {
  ReadOptions reading;
  Query query;
  GateOptions options;
};

// The report points into the samples, so it lasts only while `use` runs.
// REQUIRES: each side has a pool.
absl::Status GateInputs(const Sided<std::span<const InputPool>>& sides, const GateJob& job,
                        Warnings& warnings, const std::function<void(GateReport&)>& use);

}  // namespace benchsieve
