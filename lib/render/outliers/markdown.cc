#include "render/common/markdown.h"

#include "render/outliers/formats.h"
#include "render/outliers/overview.h"
#include "text/strings.h"

namespace benchsieve::outliers {

void WriteMarkdown(const Report& report, bool list_all, Canvas& canvas) {
  const Overview overview = OverviewOf(report, list_all, canvas.style);
  const OutcomeStyle outcome = StyleOf(overview.outcome);
  std::string text = Concat("### ", canvas.style.Symbol(outcome.sign, ""), outcome.word, ": ",
                            overview.headline, '\n');
  for (const std::string& sentence : overview.summary)
    Append(text, '\n', MarkdownNote(sentence), '\n');
  if (!overview.slow_hosts.empty())
    Append(text, "\nSlow nodes: ", MarkdownCode(overview.slow_hosts), '\n');
  if (!overview.suspect_hosts.empty())
    Append(text, "\nSuspects: ", MarkdownCode(overview.suspect_hosts), '\n');
  const auto name = [](const std::string& cell) { return cell.empty() ? "" : MarkdownName(cell); };
  std::vector<MarkdownSection> sections;
  for (const Section& section : overview.sections) {
    sections.push_back(
        {.head = Concat("\n#### ", section.title,
                        "\n\n| Node | Benchmark | Change | Detail |\n| :-- | :-- | --: | :-- |\n"),
         .unlisted = section.unlisted});
    for (const Row& row : section.rows) {
      const std::string cells[] = {name(row.node), name(row.benchmark), row.change,
                                   MarkdownNote(row.note)};
      sections.back().items.push_back(MarkdownRow(cells));
    }
  }
  AppendSections(text, sections);
  canvas.out.Write(text);
}

}  // namespace benchsieve::outliers
