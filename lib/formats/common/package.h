// For the readers of tables and logs, which learn each row's package and nothing else of its run.
#pragma once

#include <string_view>

#include "formats/common/collector.h"

namespace benchsieve::formats {

// Starts a configuration with only this package, unless that is the current one. A reader ends with
// an empty package, so that the next reader's results do not get its last one.
inline void EnterPackage(std::string_view package, Collector& out) {
  const Config& current = out.parsed().configs.back();
  if (PackageOf(current) != package || current.size() > (package.empty() ? 0 : 1)) {
    out.Configure(package, "");
  }
}

}  // namespace benchsieve::formats
