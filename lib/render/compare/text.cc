// benchstat's text tables.

#include <algorithm>

#include "os/parallel.h"
#include "render/common/footnotes.h"
#include "render/common/text_grid.h"
#include "render/compare/formats.h"
#include "render/compare/words.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

// The grid columns under one column of the table. The base has only the first three. The marks of
// the test come last, after the estimate and its interval if those are shown.
enum Slot : size_t { kCenter, kSpread, kMarks, kDelta, kTest, kEstimate, kInterval };

Color ColorOf(Change::Verdict verdict) {
  constexpr Color kColors[] = {Color::kPlain, Color::kGreen, Color::kRed, Color::kYellow};
  return kColors[static_cast<size_t>(verdict)];
}

// Piped text often ends on a terminal, as through `less -R` or a CI log, so control characters in
// users' text are escaped there too. Other text stays byte for byte as benchstat prints it.
std::string Shown(std::string text) {
  // In UTF-8, the controls from U+0080 to U+009F start with 0xC2.
  const auto may_control = [](unsigned char c) { return c < 0x20 || c == 0x7F || c == 0xC2; };
  if (std::ranges::any_of(text, may_control)) return Printable(text);
  return text;
}

class TextTable {
 public:
  TextTable(const Comparison& comparison, const ComparedTable& table, const Style& style)
      : comparison_(comparison),
        table_(table),
        style_(style),
        prefixes_(BenchstatPrefixesFor(table.unit)),
        with_estimates_(comparison.options.estimate_changes),
        footnotes_(style) {}

  void AppendTo(std::string& text) {
    for (size_t field = 0; field < comparison_.column_fields.size(); ++field) AddHeader(field);
    AddUnits();
    for (const ComparedRow& row : table_.rows) AddRow(row);
    if (ShowsGeomean(table_)) AddGeomeans();
    grid_.AppendTo(text);
    for (uint32_t i = 0; i < footnotes_.size(); ++i) {
      Append(text, footnotes_.MarkOf(i), ' ', Shown(std::string(footnotes_.TextOf(i))), '\n');
    }
  }

 private:
  size_t StartOf(size_t column) const {
    const size_t width = (with_estimates_ ? kInterval : kTest) + 2;
    return column == 0 ? 1 : 1 + kDelta + (column - 1) * width;
  }

  void AddTitle(size_t start, size_t end, std::string_view text) {
    grid_.Add({.column = start,
               .text = Shown(std::string(text)),
               .margin = style_.Symbol(" │ ", " | "),
               .align = Align::kCenter,
               .span = end - start});
  }

  void AddRightEdge() {
    grid_.Add({.column = StartOf(table_.columns.size()), .margin = style_.Symbol(" │", " |")});
  }

  // A value spans the columns that agree in this field and all before it.
  void AddHeader(size_t field) {
    const std::vector<Tuple>& columns = table_.columns;
    grid_.NewLine();
    for (size_t first = 0, end = 0; first < columns.size(); first = end) {
      const Tuple prefix = columns[first].first(field + 1);
      while (end < columns.size() && std::ranges::equal(columns[end].first(field + 1), prefix))
        ++end;
      AddTitle(StartOf(first), StartOf(end), prefix.back());
    }
    AddRightEdge();
  }

  void AddUnits() {
    grid_.NewLine();
    for (size_t column = 0; column < table_.columns.size(); ++column) {
      const size_t start = StartOf(column);
      grid_.LetGrow(start + kCenter);
      AddTitle(start, start + kDelta, table_.unit);
      if (column == 0) continue;
      const size_t end = StartOf(column + 1);
      grid_.Add({.column = start + kDelta,
                 .text = "vs base",
                 .margin = "  ",
                 .span = (with_estimates_ ? start + kEstimate : end) - start - kDelta});
      if (!with_estimates_) continue;
      grid_.LetGrow(start + kTest);
      grid_.LetGrow(start + kInterval);
      grid_.Add({start + kEstimate, "change", "  ", Align::kRight});
      grid_.Add({start + kInterval, IntervalTitle(comparison_), " "});
    }
    AddRightEdge();
  }

  void AddMarks(size_t grid_column, std::span<const std::string> warnings) {
    if (!warnings.empty()) grid_.Add({grid_column, footnotes_.Mark(warnings), " "});
  }

  void AddRow(const ComparedRow& row) {
    const Scale scale = ScaleOf(row, prefixes_);
    grid_.NewLine();
    grid_.Add({0, Shown(row.Label())});
    for (size_t column = 0; column < row.cells.size(); ++column) {
      const ComparedCell& cell = row.cells[column];
      if (!cell.present()) continue;
      const size_t start = StartOf(column);
      grid_.Add({start + kCenter, scale.Format(cell.summary.center, style_), " ", Align::kRight});
      grid_.Add({start + kSpread, SpreadText(cell.summary, style_), style_.Symbol(" ± ", " +- "),
                 Align::kRight});
      AddMarks(start + kMarks, cell.summary.warnings);
      if (!cell.change) continue;
      const Change& change = *cell.change;
      grid_.Add({start + kDelta, DeltaText(change), " ", Align::kRight,
                 style_.Use(ColorOf(change.verdict))});
      grid_.Add({start + kTest,
                 Concat('(', TestText(row.cells[0].summary, cell.summary, change), ')'), " "});
      if (with_estimates_) {
        grid_.Add({start + kEstimate, EstimateText(change), "  ", Align::kRight});
        grid_.Add({start + kInterval, IntervalText(change, style_), " "});
      }
      AddMarks(StartOf(column + 1) - 1, change.warnings);
    }
  }

  void AddGeomeans() {
    grid_.NewLine();
    grid_.Add({0, GeomeanLabel(table_)});
    for (size_t column = 0; column < table_.columns.size(); ++column) {
      const ColumnGeomean& geomean = table_.geomeans[column];
      const size_t start = StartOf(column);
      if (geomean.center) {
        grid_.Add({start + kCenter,
                   Scale({&*geomean.center, 1}, prefixes_).Format(*geomean.center, style_), " ",
                   Align::kRight});
      }
      if (column > 0) {
        grid_.Add({start + kDelta, GeomeanDeltaText(geomean), " ",
                   geomean.ratio ? Align::kRight : Align::kLeft});
      }
      AddMarks(StartOf(column + 1) - 1, geomean.warnings);
    }
  }

  const Comparison& comparison_;
  const ComparedTable& table_;
  const Style& style_;
  Prefixes prefixes_;
  bool with_estimates_;
  Footnotes footnotes_;
  TextGrid grid_;
};

}  // namespace

// Tables are laid out on all threads, and written in order.
void WriteCompareText(const Comparison& comparison, Canvas& canvas) {
  std::chrono::microseconds expected(0);
  for (const ComparedTable& table : comparison.tables) {
    expected += std::chrono::microseconds(table.rows.size());
  }
  size_t taken = 0;
  RunPipeline(expected, [&](Pipeline& pipeline) {
    size_t table = 0;
    std::string text;
    const auto take = [&] {
      table = taken++;
      return table < comparison.tables.size();
    };
    const auto lay_out = [&] {
      text.assign(table > 0 ? "\n" : "");
      for (const auto& [key, value] : HeadingOf(comparison, table)) {
        Append(text, Shown(Concat(key, ": ", value)), '\n');
      }
      TextTable(comparison, comparison.tables[table], canvas.style).AppendTo(text);
    };
    pipeline.Serve(take, lay_out, [&] {
      canvas.out.Write(text);
      return true;
    });
  });
}

}  // namespace benchsieve
