// Reads inputs and compares them. The command and the public library both take these steps.
#pragma once

#include <functional>
#include <span>

#include "compare/arrange.h"
#include "compare/comparison.h"
#include "input/read.h"
#include "query/query.h"
#include "table/layout.h"

namespace benchsieve {

struct CompareJob {
  ReadOptions reading;
  Query query;
  Layout layout;
  CompareOptions options;
  const RowOrder* row_order = kRowOrders;
  bool only_changed = false;
};

// The comparison points into the samples, so it lasts only while `use` runs. Its own warnings have
// gone to `warnings` by then.
absl::Status CompareInputs(std::span<const InputPool> pools, const CompareJob& job,
                           Warnings& warnings, const std::function<void(Comparison&)>& use);

}  // namespace benchsieve
