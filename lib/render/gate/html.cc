// A gate's report as a page: the verdict, a chart of all changes, and the samples behind each.

#include <algorithm>
#include <cmath>
#include <map>

#include "render/cause/causes.h"
#include "render/cause/flame_graph.h"
#include "render/common/warning_texts.h"
#include "render/gate/digest.h"
#include "render/gate/formats.h"
#include "render/page/anchor.h"
#include "render/page/change_chart.h"
#include "render/page/html_page.h"
#include "render/page/sample_plot.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

Standing StandingOf(const Finding& finding) {
  switch (finding.verdict) {
    case Verdict::kRegressed:
      if (finding.action == Action::kFail) return {"regressed", plot::Ink::kWorse, 3};
      return {"regressed but tolerated", plot::Ink::kWarning, 2};
    case Verdict::kImproved:
      return {"improved", plot::Ink::kBetter, -1};
    case Verdict::kInconclusive:
      if (finding.suspect) return {"suspect", plot::Ink::kWarning, 1};
      if (finding.doubt == Doubt::kMayBeSlower) return {"inconclusive", plot::Ink::kWarning, 1};
      return {"inconclusive", plot::Ink::kPlain};
    case Verdict::kUnchanged:
      break;
  }
  return {"unchanged"};
}

PageHead HeadOf(const GateReport& report, const GateDigest& digest) {
  PageHead head{.command = "gate",
                .verdict = digest.outcome,
                .ink = InkOf(report.Headline()),
                .headline = digest.headline,
                .sentences = digest.summary,
                .style_sheets = {"changes"}};
  if (std::ranges::any_of(report.findings, HasProfiles, &Finding::why)) {
    head.style_sheets.push_back(kFlameStyleSheet);
    head.scripts.push_back(kFlameScript);
  }
  if (!report.follow_up.empty()) {
    head.sentences.emplace_back(digest.follow_up_title);
    head.command_line = report.follow_up;
  }
  if (!report.labels[kNew].empty()) {
    head.facts.emplace_back("base", report.labels[kBase]);
    head.facts.emplace_back("new", report.labels[kNew]);
  }
  head.facts.emplace_back("threshold", absl::StrFormat("%g%%", 100 * report.options->threshold));
  head.facts.emplace_back("false alarms",
                          absl::StrFormat("%g%%", 100 * report.options->false_alarms));
  return head;
}

// The sections that have no cards: failures, limits, absences and the like.
void AddDigestNotes(const GateDigest& digest, bool errors, HtmlPage& page) {
  for (const DigestSection& section : digest.sections) {
    if (section.has_cards || (section.level == DigestSection::Level::kError) != errors) continue;
    std::vector<std::string> notes;
    notes.reserve(section.rows.size());
    for (const DigestRow& row : section.rows) notes.push_back(SentenceOf(row));
    const plot::Ink lesser =
        section.level == DigestSection::Level::kWarning ? plot::Ink::kWarning : plot::Ink::kMuted;
    page.AddNotes(section.title, errors ? plot::Ink::kWorse : lesser, notes);
  }
}

std::vector<ChartedChange> ChangesOf(const GateReport& report) {
  std::vector<ChartedChange> changes;
  for (const Finding& finding : report.findings) {
    const DigestRow row = RowOf(finding, {});
    ChartedChange& change = changes.emplace_back(ChartedChange{
        row.subject, row.unit, CardIdOf(finding.benchmark, finding.unit), StandingOf(finding),
        finding.Badness(), row.change, row.interval, finding.ratio});
    if (change.ratio) change.ratio = RisingRatio(*change.ratio, finding.medians[kBase]);
    if (finding.interval) change.interval = {finding.interval->first, finding.interval->second};
    if (finding.medians[kBase] == 0 && finding.medians[kNew] > 0) change.ratio = INFINITY;
    change.threshold = finding.threshold;
  }
  return changes;
}

Card CardOf(const GateReport& report, const Finding& finding,
            const std::map<std::string, double>& worst_first) {
  const DigestRow row = RowOf(finding, {});
  const Standing standing = StandingOf(finding);
  std::string sizes = "n=" + std::to_string(finding.sizes[kBase]);
  if (finding.sizes[kNew] != finding.sizes[kBase]) {
    Append(sizes, '+', std::to_string(finding.sizes[kNew]));
  }
  const double noise =
      finding.interval ? std::log(finding.interval->second / finding.interval->first) : NAN;
  const std::string id = CardIdOf(finding.benchmark, finding.unit);
  Card card{.id = id,
            .title = row.subject,
            .subtitle = row.unit,
            .badge = std::string(standing.word),
            .ink = standing.ink,
            .figure = row.change,
            .detail = row.interval,
            .table = {{"level", row.values, sizes}},
            .sort_values = {worst_first.at(id), noise}};
  if (!row.note.empty()) card.notes.push_back(row.note);
  if (finding.threshold != report.options->threshold) {
    card.notes.push_back(absl::StrFormat("its threshold is %g%%", 100 * finding.threshold));
  }
  const plot::Ink ink = standing.gravity == 0 ? plot::Ink::kPlain : standing.ink;
  const PlottedSide sides[] = {
      {"base", plot::Ink::kMuted, finding.samples[kBase], finding.medians[kBase]},
      {"new", ink, finding.samples[kNew], finding.medians[kNew]}};
  AddSamplePlot(sides, finding.unit, card);
  return card;
}

void AddFindingCards(const GateReport& report, const std::map<std::string, double>& worst_first,
                     HtmlPage& page) {
  std::vector<const Finding*> findings;
  findings.reserve(report.findings.size());
  for (const Finding& finding : report.findings) findings.push_back(&finding);
  std::ranges::stable_sort(findings, {}, [](const Finding* finding) {
    return CardOrder(StandingOf(*finding), finding->Badness());
  });
  page.BeginCards({.title = "Samples",
                   .order = "Changes first",
                   .sorts = {"Worst first", "Noisiest first"},
                   .intro = SamplePlotLegend("")});
  for (const Finding* finding : findings) page.AddCard(CardOf(report, *finding, worst_first));
  page.EndCards();
}

}  // namespace

void WriteGateHtml(const GateReport& report, bool /*list_all*/, Canvas& canvas) {
  const GateDigest digest = Digest(report, /*list_all=*/true, {});
  HtmlPage page(canvas.out, HeadOf(report, digest));
  AddDigestNotes(digest, /*errors=*/true, page);
  const std::vector<ChartedChange> changes = ChangesOf(report);
  if (!changes.empty()) page.AddSection("Changes", ChangeChart(changes, "interval"));
  for (const Finding& finding : report.findings) {
    if (!HasProfiles(finding.why)) continue;
    page.AddSection(CausesTitle(finding.benchmark.Label(), finding.unit),
                    CausesHtml(*finding.why, finding.unit));
  }
  page.AddNotes("Warnings", plot::Ink::kWarning, WarningTexts(report.warnings));
  AddDigestNotes(digest, /*errors=*/false, page);
  if (!changes.empty()) AddFindingCards(report, WorstFirstValues(changes), page);
  page.Finish();
}

}  // namespace benchsieve
