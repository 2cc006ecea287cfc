#include "formats/table/rows.h"

#include <algorithm>

#include "formats/common/cells.h"
#include "formats/common/lines.h"
#include "formats/common/markdown_table.h"
#include "formats/table/header.h"
#include "formats/table/header_unit.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

// Other quantities than times may be headers, as `50%` and `4KB` are.
bool HoldsNumber(const CsvRow& row) {
  return std::ranges::any_of(row.fields, [](const std::string& field) {
    const std::optional<Quantity> quantity = QuantityIn(field);
    return quantity && (quantity->unit.empty() || IsTimeUnit(quantity->unit));
  });
}

// How many fields say something. A dash does not.
ptrdiff_t CountWords(const CsvRow& row) {
  return std::ranges::count_if(
      row.fields, [](const std::string& field) { return !field.empty() && field != "-"; });
}

// True if one of the fields has a meaning of its own, such as `name` or `cpu_ms`.
bool HasKnownHeader(const CsvRow& row) {
  return std::ranges::any_of(row.fields, [](const std::string& field) {
    using enum ColumnHeader::Topic;
    const ColumnHeader header = ParseColumnHeader(field);
    return header.topic == kName || header.topic == kValue || header.topic == kUnit ||
           header.topic == kMetric || header.topic == kIterations || header.IsPlainResult() ||
           // A path has a slash too.
           header.HasKnownUnit() || (!header.unit.empty() && !header.label.empty());
  });
}

// `above` holds the rows right above the first one with a number. The last is the header, unless an
// earlier one plainly is: then the first data rows have text or nothing for their measurements.
std::optional<size_t> HeaderAmong(const std::vector<CsvRow>& above) {
  for (size_t i = above.size(); i-- > 0;) {
    if (CountWords(above[i]) >= 2 && HasKnownHeader(above[i])) return i;
  }
  if (above.empty()) return std::nullopt;
  size_t header = above.size() - 1;
  // A row of units leaves some columns out.
  if (header > 0 && CountWords(above[header - 1]) > CountWords(above[header])) --header;
  return CountWords(above[header]) >= 2 ? std::optional(header) : std::nullopt;
}

std::optional<TableRows> FindSeparatedRows(std::string_view text, char separator) {
  if (text.find(separator) == kNowhere) return std::nullopt;
  CsvReader reader(text, separator);
  std::vector<CsvRow> above;  // All of one width, and without a number.
  for (CsvRow row; NextFilledRow(reader, row);) {
    if (row.fields.size() < 2 || (!above.empty() && above[0].fields.size() != row.fields.size())) {
      above.clear();
    }
    if (row.fields[0].starts_with("# ") && HoldsNumber(row)) continue;  // It is a comment.
    if (!HoldsNumber(row)) {
      above.push_back(row);
      continue;
    }
    if (const std::optional<size_t> index = HeaderAmong(above)) {
      CsvRow header = above[*index];
      above.erase(above.begin(), above.begin() + static_cast<ptrdiff_t>(*index) + 1);
      above.push_back(row);
      return TableRows(separator, std::move(header), std::move(above), reader);
    }
    above.clear();
  }
  return std::nullopt;
}

absl::StatusOr<std::optional<TableRows>> FindMarkdownRows(std::string_view text, Collector& out) {
  if (!Contains(text, "|") || !Contains(text, "--")) return std::nullopt;
  std::vector<MarkdownTable> tables = FindMarkdownTables(SplitLines(text));
  std::erase_if(tables, [](const MarkdownTable& table) {
    return std::ranges::none_of(table.rows, HoldsNumber);
  });
  if (tables.empty()) return std::nullopt;
  // The prose between them may say that they are two machines, or before and after.
  if (tables.size() > 1) {
    out.AtLine(tables[1].header.line);
    return Error("this is another Markdown table than that of line %d; give each a file of its own",
                 tables[0].header.line);
  }
  return TableRows('|', std::move(tables[0].header), std::move(tables[0].rows), CsvReader("", '|'));
}

absl::Status CheckShape(const CsvRow& row, const CsvRow& header) {
  if (row.unclosed) return Error("a quote in this row is never closed; close it");
  if (row.fields.size() == header.fields.size()) return absl::OkStatus();
  return Error(
      "this row has %s, but the header in line %d has %d; complete or remove it, and quote a "
      "field that holds the separator",
      Counted(row.fields.size(), "field"), header.line, header.fields.size());
}

// Names the cause for a text that starts with rows of numbers, and has no header that fits them.
absl::Status RefuseRowsWithoutHeader(std::string_view text, char separator, Collector& out) {
  const auto is_data = [](const CsvRow& row) {
    // A result in Go's format may have tabs between its fields.
    return row.fields.size() >= 2 && !row.fields[0].starts_with("Benchmark") &&
           std::ranges::any_of(row.fields, IsNumberCell);
  };
  CsvReader reader(text, separator);
  CsvRow first, second;
  if (!NextFilledRow(reader, first)) return absl::OkStatus();
  const bool is_title = first.fields.size() == 1;
  if (is_title && !(NextFilledRow(reader, first) && is_data(first))) return absl::OkStatus();
  if (!NextFilledRow(reader, second) || !is_data(second)) return absl::OkStatus();
  if (is_data(first) && first.fields.size() == second.fields.size()) {
    out.AtLine(first.line);
    return Error("this table has no header; add a first row that names its columns");
  }
  const bool is_mostly_numbers =
      2 * std::ranges::count_if(second.fields, IsNumberCell) >= std::ssize(second.fields);
  if (CountWords(first) < 2 || !is_mostly_numbers) return absl::OkStatus();
  out.AtLine(second.line);
  return CheckShape(second, first);
}

}  // namespace

absl::Status TableRows::ForEach(Collector& out,
                                const std::function<absl::Status(const CsvRow&)>& take) const {
  const auto pass_on = [&](const CsvRow& row) {
    // Files that were joined repeat the header.
    if (row.fields == header_.fields) return absl::OkStatus();
    // Markdown puts a fence around a table that it quotes.
    if (row.fields.size() == 1 && row.fields[0].starts_with("```")) return absl::OkStatus();
    out.AtLine(row.line);
    const absl::Status shape = CheckShape(row, header_);
    return shape.ok() ? take(row) : shape;
  };
  for (const CsvRow& row : first_) RETURN_IF_ERROR(pass_on(row));
  CsvReader reader = rest_;
  for (CsvRow row; NextFilledRow(reader, row);) RETURN_IF_ERROR(pass_on(row));
  return absl::OkStatus();
}

absl::StatusOr<std::optional<TableRows>> FindTableRows(std::string_view text, Collector& out) {
  ASSIGN_OR_RETURN(std::optional<TableRows> rows, FindMarkdownRows(text, out));
  for (const char separator : kSeparators) {
    if (!rows) rows = FindSeparatedRows(text, separator);
  }
  for (const char separator : kSeparators) {
    if (!rows) RETURN_IF_ERROR(RefuseRowsWithoutHeader(text, separator, out));
  }
  if (!rows || rows->separator() == '|') return rows;
  // The commas of such a table are in its numbers.
  const std::string& corner = rows->header().fields[0];
  if (!Contains(corner, " | ") && !corner.starts_with('|') && !Contains(corner, "\u2502"))
    return rows;
  out.AtLine(rows->header().line);
  return Error("this table is drawn with bars, but is not Markdown; save it as CSV");
}

}  // namespace benchsieve::formats
