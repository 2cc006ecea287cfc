#pragma once

#include <string>

#include "gate/report.h"
#include "record/catalog.h"

namespace benchsieve {

// The `benchsieve run` line that would measure the report's suspects afresh, or an empty text if it
// has none. Words in capitals are for the user to fill in.
std::string FollowUpCommand(const GateReport& report, const Catalog& catalog);

}  // namespace benchsieve
