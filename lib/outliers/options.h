// The settings of `outliers`, which the command fills in from its flags.
#pragma once

#include <vector>

#include "analysis/options.h"
#include "query/projection.h"

namespace benchsieve::outliers {

struct Options : AnalysisOptions {
  Key by;  // Its values are the nodes.
  // Nodes are peers only if they agree in these. No other key parts them, since an odd BIOS may be
  // the very cause.
  Projection table = {{.key = Key("cpu")}};
  double false_alarms = 0.01;  // A fraction.
  bool fail_on_suspect = false;
  // By input: a filter took some of its results, so it may well have none left.
  std::vector<bool> is_filtered;
};

}  // namespace benchsieve::outliers
