#include "render/common/markdown.h"

#include <algorithm>

#include "render/trend/formats.h"
#include "render/trend/overview.h"
#include "render/trend/words.h"
#include "text/strings.h"

namespace benchsieve::trend {
namespace {

std::string RowsOf(const Report& report, const Series& series, const Style& style) {
  // A code span loses a blank at each end, if both have one.
  std::vector<std::string> cells = {MarkdownName(series.benchmark.Label()),
                                    MarkdownName(series.unit),
                                    Concat("` ", Sparkline(report, series, style), " `")};
  cells.resize(6);
  if (series.changes.empty()) return MarkdownRow(cells);
  std::string rows;
  for (const Change& change : series.changes) {
    const ChangeWords words = WordsOf(report, series, change, style);
    const char* const stress = change.IsOpen() ? "**" : "";
    cells[3] = Concat(stress, words.size, ' ', words.effect, stress);
    cells[4] = MarkdownText(words.values);
    cells[5] = MarkdownNote(Concat(words.place, words.note.empty() ? "" : "; ", words.note));
    if (change.range)
      Append(cells[5], " (`", RangeText(report, report.ranges[*change.range]), "`)");
    if (const std::string command = BisectCommand(report, series, change); !command.empty())
      Append(cells[5], "; to find it: ", MarkdownCode(command));
    rows += MarkdownRow(cells);
    std::ranges::fill(cells, "");
  }
  return rows;
}

MarkdownSection CommitsOf(const Report& report, bool list_all) {
  constexpr size_t kMostCommits = 10;
  MarkdownSection section = {"\n#### Commits\n\n"};
  for (const CommitRange& range : report.ranges) {
    const size_t listed = std::min(range.commits.size(), list_all ? SIZE_MAX : kMostCommits);
    std::string item =
        Concat("- `", RangeText(report, range), "`: ", Counted(range.count, "commit"),
               listed < range.count ? ", ending with\n" : "\n");
    for (const Commit& commit : std::span(range.commits).last(listed)) {
      Append(item, "  - ", ShortHash(report, commit), ' ', MarkdownName(commit.subject), '\n');
    }
    section.items.push_back(std::move(item));
  }
  return section;
}

std::vector<MarkdownSection> SectionsOf(const Report& report, const Overview& overview,
                                        bool list_all, const Style& style) {
  std::vector<MarkdownSection> sections;
  for (const SeriesSection& section : overview.series) {
    sections.push_back(
        {.head = Concat("\n#### ", section.title,
                        "\n\n| Benchmark | Unit | History | Change | Values | Where |\n"
                        "| :-- | :-- | :-- | --: | --: | :-- |\n"),
         .unlisted = section.unlisted});
    for (const Series* series : section.series) {
      sections.back().items.push_back(RowsOf(report, *series, style));
    }
  }
  if (!report.ranges.empty()) sections.push_back(CommitsOf(report, list_all));
  for (const NoteSection& section : overview.notes) {
    sections.push_back(
        {.head = Concat("\n#### ", section.title, "\n\n"), .unlisted = section.unlisted});
    for (const auto& [subject, note] : section.rows) {
      sections.back().items.push_back(
          Concat("- ", MarkdownName(subject), note.empty() ? "" : ": ", MarkdownNote(note), '\n'));
    }
  }
  return sections;
}

}  // namespace

void WriteMarkdown(const Report& report, bool list_all, Canvas& canvas) {
  const Overview overview = OverviewOf(report, list_all);
  std::string text = "### ";
  if (!overview.outcome.empty()) {
    Append(text, canvas.style.Symbol(StyleOf(report.outcome).sign, ""), overview.outcome, ": ");
  }
  Append(text, overview.headline, '\n');
  for (const std::string& sentence : overview.summary)
    Append(text, '\n', MarkdownNote(sentence), '\n');
  AppendSections(text, SectionsOf(report, overview, list_all, canvas.style));
  canvas.out.Write(text);
}

}  // namespace benchsieve::trend
