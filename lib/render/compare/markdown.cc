// A comparison for a pull request: a tally, then a table for each unit.

#include "render/common/markdown.h"

#include "render/common/footnotes.h"
#include "render/compare/formats.h"
#include "render/compare/words.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

std::string Tally(const Comparison& comparison) {
  size_t counts[4] = {};  // By verdict.
  for (const ComparedTable& table : comparison.tables) {
    for (const ComparedRow& row : table.rows) {
      for (const ComparedCell& cell : row.cells) {
        if (cell.change) ++counts[static_cast<size_t>(cell.change->verdict)];
      }
    }
  }
  std::vector<std::string> parts;
  const auto add = [&](Change::Verdict verdict, std::string_view words, std::string_view bold) {
    const size_t count = counts[static_cast<size_t>(verdict)];
    if (count > 0) parts.push_back(Concat(bold, std::to_string(count), ' ', words, bold));
  };
  add(Change::Verdict::kWorse, "worse", "**");
  add(Change::Verdict::kBetter, "better", "**");
  add(Change::Verdict::kChanged, "changed", "**");
  add(Change::Verdict::kSame, "with no significant change", "");
  if (comparison.hidden_rows > 0) {
    parts.push_back(Counted(comparison.hidden_rows, "row") +
                    " with no significant change not shown");
  }
  return Join(parts, ", ");
}

std::string MarkedDelta(const Change& change, const Style& style) {
  using enum Change::Verdict;
  if (change.verdict == kSame) return DeltaText(change);
  std::string bold = Concat("**", DeltaText(change), "**");
  if (change.verdict == kBetter) return Concat(style.Symbol("🟢 ", ""), bold, " better");
  if (change.verdict == kWorse) return Concat(style.Symbol("🔴 ", ""), bold, " worse");
  return bold;
}

class MarkdownTable {
 public:
  MarkdownTable(const Comparison& comparison, const ComparedTable& table, Canvas& canvas)
      : comparison_(comparison),
        table_(table),
        out_(canvas.out),
        style_(canvas.style),
        prefixes_(PrefixesFor(table.unit)),
        footnotes_(canvas.style) {}

  void Write() {
    WriteHeader();
    for (const ComparedRow& row : table_.rows) WriteRow(row);
    if (ShowsGeomean(table_)) WriteGeomeans();
    for (uint32_t i = 0; i < footnotes_.size(); ++i) {
      out_.Write(Concat('\n', footnotes_.MarkOf(i), ' ', MarkdownText(footnotes_.TextOf(i)), '\n'));
    }
  }

 private:
  // Adds the cells that follow a column's centre. The base has none.
  void AddChange(size_t column, std::string delta, std::string test, std::string interval) {
    if (column == 0) return;
    cells_.push_back(std::move(delta));
    cells_.push_back(std::move(test));
    if (comparison_.options.estimate_changes) cells_.push_back(std::move(interval));
  }

  void EndRow() {
    out_.Write(MarkdownRow(cells_));
    cells_.clear();
  }

  std::string WithMarks(std::string text, std::span<const std::string> warnings) {
    if (!warnings.empty()) Append(text, text.empty() ? "" : " ", footnotes_.Mark(warnings));
    return text;
  }

  void WriteHeader() {
    constexpr std::string_view kDirections[] = {"", ", lower is better", ", higher is better"};
    cells_ = {
        Concat(MarkdownCode(table_.unit), kDirections[static_cast<size_t>(table_.direction)])};
    for (size_t column = 0; column < table_.columns.size(); ++column) {
      cells_.push_back(MarkdownCode(LabelOf(table_.columns[column])));
      AddChange(column, "vs base", "test", "change, " + IntervalTitle(comparison_));
    }
    EndRow();
    cells_ = {":--"};
    for (size_t column = 0; column < table_.columns.size(); ++column) {
      cells_.emplace_back("--:");
      AddChange(column, "--:", ":--", ":--");
    }
    EndRow();
  }

  void WriteRow(const ComparedRow& row) {
    const Scale scale = ScaleOf(row, prefixes_);
    cells_ = {MarkdownCode(row.Label())};
    for (size_t column = 0; column < row.cells.size(); ++column) {
      const ComparedCell& cell = row.cells[column];
      const CellSummary& summary = cell.summary;
      std::string& center = cells_.emplace_back();
      if (cell.present()) {
        center = WithMarks(Concat(scale.Format(summary.center, style_),
                                  style_.Symbol(" ± ", " +- "), SpreadText(summary, style_)),
                           summary.warnings);
      }
      if (const Change* change = cell.change.get()) {
        AddChange(column, MarkedDelta(*change, style_),
                  WithMarks(TestText(row.cells[0].summary, summary, *change), change->warnings),
                  Concat(EstimateText(*change), ' ', IntervalText(*change, style_)));
      } else {
        AddChange(column, "", "", "");
      }
    }
    EndRow();
  }

  void WriteGeomeans() {
    cells_ = {GeomeanLabel(table_)};
    for (size_t column = 0; column < table_.columns.size(); ++column) {
      const ColumnGeomean& geomean = table_.geomeans[column];
      const std::string center =
          geomean.center ? FormatScaled(*geomean.center, table_.unit, style_) : "";
      cells_.push_back(WithMarks(center, geomean.warnings));
      AddChange(column, GeomeanDeltaText(geomean), "", "");
    }
    EndRow();
  }

  const Comparison& comparison_;
  const ComparedTable& table_;
  Output& out_;
  const Style& style_;
  Prefixes prefixes_;
  Footnotes footnotes_;
  std::vector<std::string> cells_;
};

}  // namespace

void WriteCompareMarkdown(const Comparison& comparison, Canvas& canvas) {
  std::string_view gap;
  const auto start_paragraph = [&](const std::string& text) {
    canvas.out.Write(Concat(std::exchange(gap, "\n"), text));
  };
  if (const std::string tally = Tally(comparison); !tally.empty()) start_paragraph(tally + ".\n");
  for (const std::string& warning : comparison.warnings) {
    start_paragraph(Concat("> **Warning:** ", MarkdownText(warning), '\n'));
  }
  for (size_t table = 0; table < comparison.tables.size(); ++table) {
    std::vector<std::string> heading;
    for (const auto& [key, value] : HeadingOf(comparison, table)) {
      heading.push_back(MarkdownCode(Trim(Concat(key, ": ", value))));
    }
    if (!heading.empty()) start_paragraph(Join(heading, " ") + '\n');
    start_paragraph("");
    MarkdownTable(comparison, comparison.tables[table], canvas).Write();
  }
}

}  // namespace benchsieve
