#include "render/common/markdown.h"

#include <algorithm>

#include "render/trend/formats.h"
#include "render/trend/overview.h"
#include "render/trend/words.h"
#include "text/strings.h"

namespace benchsieve::trend {
namespace {

// Only a code span keeps GitHub from turning `@name` and `#12` in a commit's subject into links.
std::string Span(std::string_view text) {
  constexpr size_t kMostBytesInSpan = 400;
  return MarkdownCode(Shortened(text, kMostBytesInSpan));
}

std::string Words(std::string_view text) {
  const bool may_link = text.find_first_of("@#") != kNowhere || text.find("://") != kNowhere;
  return may_link ? Span(text) : MarkdownText(text);
}

// A section that is cut to the room there is.
struct Block {
  std::string head;
  std::vector<std::string> items;
  size_t unlisted = 0;

  std::string Within(size_t room) const {
    std::string text = head;
    size_t listed = 0;
    while (listed < items.size() && text.size() + items[listed].size() <= room) {
      text += items[listed++];
    }
    const size_t more = unlisted + items.size() - listed;
    return more == 0 ? text : Concat(text, "\nAnd ", std::to_string(more), " more.\n");
  }
};

std::string RowsOf(const Report& report, const Series& series, const Style& style) {
  // A code span loses a blank at each end, if both have one.
  std::vector<std::string> cells = {Span(series.benchmark.Label()), Span(series.unit),
                                    Concat("` ", Sparkline(report, series, style), " `")};
  cells.resize(6);
  if (series.changes.empty()) return MarkdownRow(cells);
  std::string rows;
  for (const Change& change : series.changes) {
    const ChangeWords words = WordsOf(report, series, change, style);
    const char* const stress = change.Holds() ? "**" : "";
    cells[3] = Concat(stress, words.size, ' ', words.effect, stress);
    cells[4] = MarkdownText(words.values);
    cells[5] = Words(Concat(words.place, words.note.empty() ? "" : "; ", words.note));
    if (change.range)
      Append(cells[5], " (`", RangeText(report, report.ranges[*change.range]), "`)");
    rows += MarkdownRow(cells);
    std::ranges::fill(cells, "");
  }
  return rows;
}

Block CommitsOf(const Report& report, bool list_all) {
  constexpr size_t kMostCommits = 10;
  Block block = {"\n#### Commits\n\n"};
  for (const CommitRange& range : report.ranges) {
    const size_t listed = std::min(range.commits.size(), list_all ? SIZE_MAX : kMostCommits);
    std::string item =
        Concat("- `", RangeText(report, range), "`: ", Counted(range.count, "commit"),
               listed < range.count ? ", ending with\n" : "\n");
    for (const Commit& commit : std::span(range.commits).last(listed)) {
      Append(item, "  - ", ShortHash(report, commit), ' ', Span(commit.subject), '\n');
    }
    block.items.push_back(std::move(item));
  }
  return block;
}

std::vector<Block> BlocksOf(const Report& report, const Overview& overview, bool list_all,
                            const Style& style) {
  std::vector<Block> blocks;
  for (const SeriesSection& section : overview.series) {
    blocks.push_back(
        {.head = Concat("\n#### ", section.title,
                        "\n\n| Benchmark | Unit | History | Change | Values | Where |\n"
                        "| :-- | :-- | :-- | --: | --: | :-- |\n"),
         .unlisted = section.unlisted});
    for (const Series* series : section.series) {
      blocks.back().items.push_back(RowsOf(report, *series, style));
    }
  }
  if (!report.ranges.empty()) blocks.push_back(CommitsOf(report, list_all));
  for (const NoteSection& section : overview.notes) {
    blocks.push_back(
        {.head = Concat("\n#### ", section.title, "\n\n"), .unlisted = section.unlisted});
    for (const auto& [subject, note] : section.rows) {
      blocks.back().items.push_back(
          Concat("- ", Span(subject), note.empty() ? "" : ": ", Words(note), '\n'));
    }
  }
  return blocks;
}

}  // namespace

void WriteMarkdown(const Report& report, bool list_all, Canvas& canvas) {
  constexpr size_t kKeptForLaterBlock = 3'000;
  const Overview overview = OverviewOf(report, list_all);
  std::string text = "### ";
  if (!overview.outcome.empty()) {
    constexpr std::string_view kSigns[] = {"✅ ", "❌ ", "⚠️ "};
    Append(text, canvas.style.Symbol(kSigns[static_cast<size_t>(report.outcome)], ""),
           overview.outcome, ": ");
  }
  Append(text, overview.headline, '\n');
  for (const std::string& sentence : overview.summary) Append(text, '\n', Words(sentence), '\n');
  const std::vector<Block> blocks = BlocksOf(report, overview, list_all, canvas.style);
  size_t later = blocks.size();
  for (const Block& block : blocks) {
    const size_t taken = text.size() + --later * kKeptForLaterBlock;
    text += block.Within(kMostCommentBytes - std::min(taken, kMostCommentBytes));
  }
  canvas.out.Write(text);
}

}  // namespace benchsieve::trend
