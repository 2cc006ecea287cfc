// Explains a comparison that does not show what its user probably expected, and names the flag that
// helps.
#pragma once

#include "table/layout.h"
#include "table/sample_store.h"
#include "text/diagnostic.h"

namespace benchsieve {

// Says why an input's benchmarks are not beside those of the baseline, which is the first label
// with results: a key that differs, or another number of cores. Each warning names the flag that
// lets them meet. There is none if `layout` has tables or columns of the user's own choosing.
void HintAtUnpairedInputs(const SampleStore& store, const Layout& layout, Warnings& warnings);

}  // namespace benchsieve
