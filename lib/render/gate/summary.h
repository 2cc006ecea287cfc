// The sentences under a gate's headline: what the samples have ruled out, and what they have not.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gate/report.h"

namespace benchsieve {

// The most urgent comes first. None holds a user's text.
std::vector<std::string> SummaryOf(const GateReport& report);

// A few words on why the report is not decided.
std::string_view MainDoubtOf(const GateReport& report);

}  // namespace benchsieve
