#include <algorithm>

#include "extract/parsers/identifier.h"
#include "extract/parsers/parser.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::extract {
namespace {

using enum Option::Type;
using expr::Value;

constexpr size_t kMaxColumns = 2000;
// Missing cells count too, so a wide header over many short lines could fill the memory.
constexpr size_t kMaxCells = 10'000'000;

constexpr Option kTableOptions[] = {
    {"delimiter_re", kPattern, "What stands between cells.", R"(\s+)"},
    {"row_ignore_re", kPattern, "Lines to skip. The default skips rules such as ----+----.",
     R"(^\s*[-+=|][-+=|\s]*$)"},
    {"table_end_re", kPattern, "The first line that is no longer part of the table.", R"(^\s*$)"},
    {"col_names", kTexts,
     "Names for the cells after the row label; '' drops one. Without it, the first line."},
    {"has_row_labels", kBoolean, "The first cell labels its row. Else rows are row_0, row_1...",
     "true"},
    {"by_column", kBoolean, "Give column, then row, in place of row, then column.", "false"},
    {"lstrip", kBoolean, "Remove the indentation of each line first.", "false"},
};

class Table {
 public:
  explicit Table(const Options& options)
      : delimiter_(options.Patterns("delimiter_re").front()),
        ignored_(options.Patterns("row_ignore_re").front()),
        end_(options.Patterns("table_end_re").front()),
        column_names_(options.Texts("col_names")),
        labelled_(options.Flag("has_row_labels")),
        by_column_(options.Flag("by_column")),
        strips_(options.Flag("lstrip")) {}

  bool EndsAt(std::string_view line) const {
    if (strips_) line = SkipSpace(line);
    return end_.IsFoundIn(line) && !ignored_.IsFoundIn(line);
  }

  absl::StatusOr<Value> Parse(std::string_view text, int64_t first_line) const {
    const std::vector<std::string_view> lines = RowLines(text);
    if (lines.empty()) return Error("the table at line %d has no lines", first_line);
    std::span<const std::string_view> rows = lines;
    std::vector<std::string_view> names(column_names_.begin(), column_names_.end());
    if (names.empty()) {
      names = Cut(rows[0], kMaxColumns + 2);
      if (labelled_) names.erase(names.begin());
      rows = rows.subspan(1);
    }
    if (names.size() > kMaxColumns || names.size() * rows.size() > kMaxCells) {
      return Error("the table at line %d is past the limit of %d columns or %d cells", first_line,
                   kMaxColumns, kMaxCells);
    }
    const std::vector<std::string> columns = ColumnWords(names);
    const expr::Map table = ReadRows(rows, columns);
    return Value(by_column_ ? Transposed(table, columns) : table);
  }

  // Spare cells are dropped, but under a header they often mean that the names have shifted.
  std::string Caveat(std::string_view text) const {
    const std::vector<std::string_view> lines = RowLines(text);
    if (!column_names_.empty() || lines.size() < 2) return "";
    const auto width = [&](std::string_view line) {
      std::vector<std::string_view> cells = Cut(line, kMaxColumns);
      while (!cells.empty() && cells.back().empty()) cells.pop_back();
      return cells.size();
    };
    if (width(lines[1]) <= width(lines[0])) return "";
    return absl::StrFormat(
        "the header has %d cells but the first row has %d; if the names have "
        "shifted, give col_names",
        width(lines[0]), width(lines[1]));
  }

 private:
  std::vector<std::string_view> RowLines(std::string_view text) const {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
      std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
      text.remove_prefix(line.size());
      if (strips_) line = SkipSpace(line);
      if (!ignored_.IsFoundIn(line)) lines.push_back(line);
    }
    return lines;
  }

  // At least one cell. A delimiter that matches no text cuts nothing.
  std::vector<std::string_view> Cut(std::string_view line, size_t most) const {
    std::vector<std::string_view> cells;
    size_t start = 0;
    for (size_t from = 0; cells.size() < most;) {
      const std::optional<std::string_view> gap = delimiter_.Find(line, from);
      const size_t end = gap ? gap->data() - line.data() : line.size();
      if (gap && gap->empty()) {
        from = end + 1;
        continue;
      }
      cells.push_back(expr::TrimSpace(line.substr(start, end - start)));
      if (!gap) break;
      start = from = end + gap->size();
    }
    return cells;
  }

  static std::vector<std::string> ColumnWords(std::span<const std::string_view> names) {
    std::vector<std::string> words;
    std::set<std::string> taken;
    for (const std::string_view name : names) {
      std::string word = ToIdentifier(name);
      if (!word.empty()) word = UniqueIdentifier(Concat(IsDigit(word[0]) ? "c_" : "", word), taken);
      words.push_back(std::move(word));
    }
    return words;
  }

  expr::Map ReadRows(std::span<const std::string_view> lines,
                     std::span<const std::string> columns) const {
    const size_t first_cell = labelled_ ? 1 : 0;
    expr::Map table;
    for (const std::string_view line : lines) {
      const std::vector<std::string_view> cells = Cut(line, first_cell + columns.size());
      const std::string number = std::to_string(table.size());
      std::string label = labelled_ ? ToIdentifier(cells[0]) : "";
      if (label.empty()) label = "row_" + number;
      while (table.Find(label)) Append(label, '_', number);

      expr::Map row;
      for (size_t i = 0; i < columns.size(); ++i) {
        const std::string_view cell = first_cell + i < cells.size() ? cells[first_cell + i] : "";
        if (!columns[i].empty()) row.Set(columns[i], cell.empty() ? Value() : std::string(cell));
      }
      table.Set(std::move(label), std::move(row));
    }
    return table;
  }

  static expr::Map Transposed(const expr::Map& rows, std::span<const std::string> columns) {
    expr::Map table;
    for (const std::string& name : columns) {
      if (name.empty()) continue;
      expr::Map column;
      for (const auto& [label, row] : rows) column.Set(label, *row.map()->Find(name));
      table.Set(name, std::move(column));
    }
    return table;
  }

  expr::Pattern delimiter_;
  expr::Pattern ignored_;
  expr::Pattern end_;
  std::vector<std::string> column_names_;
  bool labelled_;
  bool by_column_;
  bool strips_;
};

Parser MakeTableParser(const Options& options) {
  const auto table = std::make_shared<const Table>(options);
  return SectionParser{.ends = std::bind_front(&Table::EndsAt, table),
                       .parse = std::bind_front(&Table::Parse, table),
                       .caveat = std::bind_front(&Table::Caveat, table)};
}

}  // namespace

ParserKind TableKind() {
  return {
      .name = "table",
      .summary = "rows and columns, as a map of maps",
      .description =
          "The table starts at the line that the parser is called on. Labels and column names are\n"
          "put in lower case, with _ for all but letters and digits. Empty cells are null.",
      .example = "kernels: {preceded_by: '^Kernel +Time', col_names: [sec, calls], lstrip: true}",
      .options = kTableOptions,
      .make = MakeTableParser,
  };
}

}  // namespace benchsieve::extract
