#include "render/common/markdown.h"

#include "render/bisect/formats.h"
#include "render/bisect/outline.h"
#include "render/cause/causes.h"
#include "text/strings.h"

namespace benchsieve::cause {

void WriteBisectMarkdown(const BisectReport& report, bool list_all, Canvas& canvas) {
  Outline outline = OutlineOf(report, list_all, canvas.style);
  std::string text = Concat("### ", canvas.style.Symbol(StyleOf(report.outcome).sign, ""),
                            outline.outcome, ": ", MarkdownNote(outline.headline), '\n');
  for (const std::string& sentence : outline.summary)
    Append(text, '\n', MarkdownNote(sentence), '\n');
  if (!report.warnings.empty()) outline.sections.push_back({"Warnings", report.warnings});
  std::vector<MarkdownSection> sections;
  for (const OutlineSection& section : outline.sections) {
    sections.push_back(
        {.head = Concat("\n#### ", section.title, "\n\n"), .unlisted = section.unlisted});
    for (const std::string& line : section.lines)
      sections.back().items.push_back(Concat("- ", MarkdownNote(line), '\n'));
    if (HasProfiles(section.why))
      sections.push_back(CausesMarkdown(*section.why, report.benchmark, report.unit, canvas.style));
  }
  const std::string ending =
      report.follow_up.empty()
          ? ""
          : Concat('\n', kFollowUpTitle, ' ', MarkdownCode(report.follow_up), '\n');
  AppendSections(text, sections, ending.size());
  canvas.out.Write(text + ending);
}

}  // namespace benchsieve::cause
