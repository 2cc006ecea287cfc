#include "render/common/markdown.h"

#include <algorithm>

#include "render/cause/causes.h"
#include "render/gate/digest.h"
#include "render/gate/formats.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

MarkdownSection SectionOf(const DigestSection& section) {
  const bool is_table = !section.rows[0].values.empty();
  const bool has_notes =
      std::ranges::any_of(section.rows, [](const DigestRow& row) { return !row.note.empty(); });
  const auto table_row = [&](std::vector<std::string> cells) {
    if (!has_notes) cells.pop_back();
    return MarkdownRow(cells);
  };
  MarkdownSection text = {.head = Concat("\n#### ", section.title, "\n\n"),
                          .unlisted = section.unlisted};
  if (is_table) {
    text.head += table_row({"Benchmark", "Unit", "Change", "Interval", "Values", "Note"});
    text.head += table_row({":--", ":--", "--:", ":--", "--:", ":--"});
  }
  for (const DigestRow& row : section.rows) {
    const std::string name = MarkdownName(row.subject);
    const std::string note = MarkdownNote(row.note);
    text.items.push_back(is_table
                             ? table_row({name, MarkdownName(row.unit),
                                          row.change.empty() ? "" : Concat("**", row.change, "**"),
                                          row.interval, MarkdownText(row.values), note})
                             : Concat("- ", name, note.empty() ? "" : ": ", note, '\n'));
  }
  return text;
}

}  // namespace

void WriteGateMarkdown(const GateReport& report, bool list_all, Canvas& canvas) {
  constexpr size_t kMostCommandBytes = 3'000;
  const GateDigest digest = Digest(report, list_all, canvas.style);
  std::string text = Concat("### ", canvas.style.Symbol(StyleOf(report.Headline()).sign, ""),
                            digest.outcome, ": ", digest.headline, '\n');
  for (const std::string& sentence : digest.summary)
    Append(text, '\n', MarkdownText(sentence), '\n');
  std::string ending;
  if (!report.follow_up.empty() && report.follow_up.size() < kMostCommandBytes) {
    ending = Concat('\n', digest.follow_up_title, ' ', MarkdownCode(report.follow_up), '\n');
  }
  std::vector<MarkdownSection> sections;
  for (const DigestSection& section : digest.sections) {
    sections.push_back(SectionOf(section));
    for (const DigestRow& row : section.rows) {
      if (HasProfiles(row.why))
        sections.push_back(CausesMarkdown(*row.why, row.subject, row.unit, canvas.style));
    }
  }
  // Nobody who reads a comment sees standard error.
  if (!report.warnings.empty()) sections.push_back({"\n#### Warnings\n\n"});
  for (const Diagnostic& warning : report.warnings) {
    sections.back().items.push_back(Concat("- ", MarkdownNote(warning.ToString()), '\n'));
  }
  AppendSections(text, sections, ending.size());
  canvas.out.Write(text + ending);
}

}  // namespace benchsieve
