// The ids that links to a page's cards and sections use. They depend on names alone, so a link into
// one report also holds in the next.
#pragma once

#include <string>
#include <string_view>

#include "analysis/series_keys.h"

namespace benchsieve {

// `Sort-8-1c291ca3`, from the name and the unit. Keys add a part after a dot. A report shows keys
// only where they tell benchmarks apart, so the page's script lets a link do without that part.
std::string CardIdOf(const BenchmarkId& benchmark, std::string_view unit);

// `Worse-now`. It needs no escaping, in an attribute or in an address.
std::string SlugOf(std::string_view text);

}  // namespace benchsieve
