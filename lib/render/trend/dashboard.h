// The top of the page of `trend`, for a team: what is worse now and since when, what was accepted
// and why, and what the commits did when they were measured in pairs.
#pragma once

#include <string>

#include "render/page/html_page.h"
#include "trend/report.h"

namespace benchsieve::trend {

void AddStandingRegressions(const Report& report, HtmlPage& page);
void AddMeasuredPairs(const Report& report, HtmlPage& page);

// The commit's hash, as a link if the remote's host is known, and its subject.
std::string CommitHtml(const Report& report, const Commit& commit);

}  // namespace benchsieve::trend
