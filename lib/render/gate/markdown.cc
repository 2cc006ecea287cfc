#include "render/common/markdown.h"

#include <algorithm>

#include "render/gate/digest.h"
#include "render/gate/formats.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

// What each later section keeps for its title and first rows, so that none crowds it out.
constexpr size_t kBytesKeptForSection = 3'000;
constexpr size_t kMostBytesInCell = 400;

std::string Code(std::string_view text) { return MarkdownCode(Shortened(text, kMostBytesInCell)); }

// Notes mix our words with users' own, and only a code span keeps `@name` from being a mention.
std::string Note(std::string_view text) {
  const bool may_link = text.find_first_of("@#:") != std::string_view::npos;
  return may_link ? Code(text) : MarkdownText(Shortened(text, kMostBytesInCell));
}

std::string SectionText(const DigestSection& section, size_t room) {
  const bool is_table = !section.rows[0].values.empty();
  const bool has_notes =
      std::ranges::any_of(section.rows, [](const DigestRow& row) { return !row.note.empty(); });
  const auto table_row = [&](std::vector<std::string> cells) {
    if (!has_notes) cells.pop_back();
    return MarkdownRow(cells);
  };
  std::string text = Concat("\n#### ", section.title, "\n\n");
  if (is_table) {
    text += table_row({"Benchmark", "Unit", "Change", "Interval", "Values", "Note"});
    text += table_row({":--", ":--", "--:", ":--", "--:", ":--"});
  }
  size_t listed = 0;
  for (const DigestRow& row : section.rows) {
    const std::string line =
        is_table
            ? table_row({Code(row.subject), Code(row.unit),
                         row.change.empty() ? "" : Concat("**", row.change, "**"), row.interval,
                         MarkdownText(row.values), Note(row.note)})
            : Concat("- ", Code(row.subject), row.note.empty() ? "" : ": ", Note(row.note), '\n');
    if (text.size() + line.size() > room) break;
    text += line;
    ++listed;
  }
  const size_t unlisted = section.unlisted + section.rows.size() - listed;
  if (unlisted > 0) Append(text, "\nAnd ", std::to_string(unlisted), " more.\n");
  return text;
}

}  // namespace

void WriteGateMarkdown(const GateReport& report, bool list_all, Canvas& canvas) {
  constexpr std::string_view kSigns[] = {"✅ ", "❌ ", "⚠️ "};
  const GateDigest digest = Digest(report, list_all, canvas.style);
  std::string text =
      Concat("### ", canvas.style.Symbol(kSigns[static_cast<size_t>(report.Headline())], ""),
             digest.outcome, ": ", digest.headline, '\n');
  for (const std::string& sentence : digest.summary)
    Append(text, '\n', MarkdownText(sentence), '\n');
  std::string ending;
  if (!report.follow_up.empty() && report.follow_up.size() < kBytesKeptForSection) {
    ending = Concat('\n', digest.follow_up_title, ' ', MarkdownCode(report.follow_up), '\n');
  }
  size_t later = digest.sections.size();
  for (const DigestSection& section : digest.sections) {
    const size_t taken = text.size() + ending.size() + --later * kBytesKeptForSection;
    text += SectionText(section, kMostCommentBytes - std::min(taken, kMostCommentBytes));
  }
  canvas.out.Write(text + ending);
}

}  // namespace benchsieve
