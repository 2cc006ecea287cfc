#pragma once

#include <span>
#include <vector>

namespace benchsieve {

// Sorts ascending. From a few dozen values on it is several times quicker than std::sort, because
// it deals them into buckets and compares few. `scratch` is storage to use again.
// REQUIRES: no value is NaN.
void SortValues(std::span<double> values, std::vector<double>& scratch);

}  // namespace benchsieve
