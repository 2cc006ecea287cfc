#include "render/bisect/outline.h"

#include "render/common/scale.h"
#include "text/diagnostic.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::cause {
namespace {

using git::Abbreviated;

std::string CommitLine(const git::CommitSummary& commit) {
  return Concat(Abbreviated(commit.hash), ' ', Shortened(commit.subject, 100), " (", commit.author,
                ", ", commit.date, ')');
}

std::string ChangeText(const std::optional<double>& ratio) {
  return ratio ? FormatChange(*ratio) : "from 0";
}

OutlineSection CommitsSection(std::string title, const std::vector<git::CommitSummary>& commits,
                              bool list_all) {
  constexpr size_t kMostListed = 20;
  OutlineSection section = {std::move(title)};
  for (const git::CommitSummary& commit : commits) {
    if (list_all || section.lines.size() < kMostListed) section.lines.push_back(CommitLine(commit));
  }
  section.unlisted = commits.size() - section.lines.size();
  return section;
}

OutlineSection StepSection(const BisectReport& report, const ReportedStep& step, bool list_all,
                           const Style& style) {
  const bool is_largest = &step == report.steps.data();
  const bool is_one = step.commits.size() == 1;
  OutlineSection section =
      CommitsSection(is_largest ? (is_one ? "Culprit" : "Candidates")
                                : (is_one ? "A further step" : "A further step, in one of these"),
                     step.commits, list_all);
  if (step.merge) section.lines.push_back("merged by " + CommitLine(*step.merge));
  section.lines.push_back(
      Concat(ChangeText(step.ratio),
             step.interval ? " " + FormatInterval(step.interval->first, step.interval->second) : "",
             "  ", FormatScaled(step.levels[kBase], report.unit, style),
             style.Symbol(" → ", " -> "), FormatScaled(step.levels[kNew], report.unit, style), ' ',
             report.unit, ", against ", Abbreviated(step.parent)));
  if (step.why) section.why = &*step.why;
  return section;
}

std::string TestedLine(const TestedCommit& tested) {
  std::string line = Concat(Abbreviated(tested.hash), ' ', NameOf(tested.answer));
  if (tested.answer == Answer::kSkipped)
    return Concat(line, ": ", Shortened(tested.reason.substr(0, tested.reason.find('\n')), 120));
  return Concat(line, tested.ratio ? ", " + ChangeText(tested.ratio) : "", " in ",
                Counted(tested.layouts, "layout"));
}

std::string HeadlineOf(const BisectReport& report) {
  const std::string left = Counted(report.candidates.size(), "commit");
  if (report.outcome == Outcome::kPass) return "nothing regressed between the ends";
  if (!report.ending) return "the ends show no clear regression";
  if (report.outcome == Outcome::kFail) {
    return Concat(Abbreviated(report.candidates[0].hash), " made ", report.benchmark, " worse",
                  report.steps.size() > 1
                      ? Concat(", in the largest of ", Counted(report.steps.size(), "step"))
                      : "");
  }
  if (!report.steps.empty()) return Concat("skipped commits leave ", left, " as candidates");
  if (*report.ending == Bisection::Ending::kOutOfTime)
    return Concat("the time ran out, with ", left, " left");
  if (*report.ending == Bisection::Ending::kVanished)
    return "new samples of the ends do not show the regression again";
  return "no single commit holds as much as a fifth of the regression";
}

}  // namespace

Outline OutlineOf(const BisectReport& report, bool list_all, const Style& style) {
  Outline outline = {report.outcome == Outcome::kFail ? "FOUND" : StyleOf(report.outcome).word,
                     HeadlineOf(report)};
  const std::string range = Concat(Counted(report.commits, "commit"), " of ",
                                   Abbreviated(report.good), "..", Abbreviated(report.bad));
  outline.summary.push_back(report.ending
                                ? Concat("Over the ", range, ", the ", report.unit, " of ",
                                         report.benchmark, report.ratio ? " changed by " : " rose ",
                                         ChangeText(report.ratio), '.')
                                : Concat("Only the ends of the ", range, " were compared."));
  if (report.ending == Bisection::Ending::kOutOfTime && !report.steps.empty())
    outline.summary.emplace_back(
        "The time ran out before the search for further steps, or within a merge, was done.");
  for (const ReportedStep& step : report.steps)
    outline.sections.push_back(StepSection(report, step, list_all, style));
  if (report.steps.empty() && report.ending == Bisection::Ending::kOutOfTime)
    outline.sections.push_back(CommitsSection("Candidates", report.candidates, list_all));
  OutlineSection tested = {list_all ? "Tested" : "Skipped"};
  for (const TestedCommit& commit : report.tested) {
    if (list_all || commit.answer == Answer::kSkipped) tested.lines.push_back(TestedLine(commit));
  }
  if (!tested.lines.empty()) outline.sections.push_back(std::move(tested));
  return outline;
}

}  // namespace benchsieve::cause
