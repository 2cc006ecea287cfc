#include "gate/follow_up.h"

#include <algorithm>

#include "text/escape/shell.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

// The results do not say what made them, but each of these harnesses leaves a trace.
std::string_view HarnessFlags(const GateReport& report, const Catalog& catalog) {
  if (catalog.texts.Find("goos") && catalog.texts.Find("pkg")) {
    return "--harness 'go test -run=NONE -bench={{filter}} ./...'";
  }
  if (std::ranges::count(report.findings, "cpu-sec/op", &Finding::unit) > 0) {
    return "--build BUILD --harness 'PROGRAM --benchmark_filter={{filter}} "
           "--benchmark_format=json'";
  }
  return "--harness COMMAND";
}

}  // namespace

std::string FollowUpCommand(const GateReport& report, const Catalog& catalog) {
  // With more than this the whole suite is in doubt.
  constexpr size_t kMostNamed = 20;
  std::vector<std::string> names;
  for (const Finding& finding : report.findings) {
    if (!finding.suspect || names.size() > kMostNamed) continue;
    const std::string flag = " --only " + ShellWord(finding.benchmark.name);
    if (std::ranges::count(names, flag) == 0) names.push_back(flag);
  }
  if (names.empty()) return "";
  const auto commit = std::ranges::find(report.differences, "commit", &SideDifference::key);
  const bool knows_base = commit != report.differences.end() && commit->values[kBase].size() == 1 &&
                          !commit->values[kBase][0].empty();
  return Concat("benchsieve run --rev ", knows_base ? ShellWord(commit->values[kBase][0]) : "main",
                names.size() > kMostNamed ? "" : Join(names, ""), ' ',
                HarnessFlags(report, catalog));
}

}  // namespace benchsieve
