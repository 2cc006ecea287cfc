// Explains a comparison that does not show what its user probably expected, and names the flag that
// helps.
#pragma once

#include "compare/comparison.h"
#include "table/layout.h"
#include "table/sample_store.h"
#include "text/diagnostic.h"

namespace benchsieve {

// Says why an input's benchmarks are not beside those of the baseline, which is the first label
// with results: a key that differs, or another number of cores. Each warning names the flag that
// lets them meet. There is none if `layout` has tables or columns of the user's own choosing.
void HintAtUnpairedInputs(const SampleStore& store, const Layout& layout, Warnings& warnings);

// With one sample a side no test can pass, so even a doubling shows as `~`. If every test is like
// that, this names the largest notable change, and the flag that shows them all.
void HintAtSingleSamples(const Comparison& comparison, Warnings& warnings);

}  // namespace benchsieve
