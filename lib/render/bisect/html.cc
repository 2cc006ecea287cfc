#include "render/bisect/formats.h"
#include "render/bisect/outline.h"
#include "render/cause/causes.h"
#include "render/cause/flame_graph.h"
#include "render/page/html_page.h"

namespace benchsieve::cause {

void WriteBisectHtml(const BisectReport& report, bool /*list_all*/, Canvas& canvas) {
  const Outline outline = OutlineOf(report, /*list_all=*/true, {});
  PageHead head = {.command = "bisect",
                   .verdict = std::string(outline.outcome),
                   .ink = InkOf(report.outcome),
                   .headline = outline.headline,
                   .sentences = outline.summary,
                   .command_line = report.follow_up,
                   .style_sheets = {kFlameStyleSheet},
                   .scripts = {kFlameScript}};
  if (!report.follow_up.empty()) head.sentences.emplace_back(kFollowUpTitle);
  HtmlPage page(canvas.out, head);
  size_t index = 0;
  for (const OutlineSection& section : outline.sections) {
    page.AddNotes(section.title, index++ < report.steps.size() ? head.ink : plot::Ink::kMuted,
                  section.lines);
    if (HasProfiles(section.why))
      page.AddSection(CausesTitle(report.benchmark, report.unit),
                      CausesHtml(*section.why, report.unit));
  }
  page.AddNotes("Warnings", plot::Ink::kWarning, report.warnings);
  page.Finish();
}

}  // namespace benchsieve::cause
