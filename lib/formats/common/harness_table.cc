#include "formats/common/harness_table.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "formats/common/markdown_table.h"
#include "text/diagnostic.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

constexpr char kMarkdownSeparator = '|';

std::string HeaderKey(std::string_view header) {
  std::string key;
  for (const unsigned char c : header) {
    if (absl::ascii_isalnum(c)) key += absl::ascii_tolower(c);
  }
  return key;
}

bool HasColumns(const HarnessTable& table, HarnessTable::Headers needed) {
  return std::ranges::all_of(needed, [&](std::string_view header) {
    return table.Has(header) || table.FindWithUnit(header).has_value();
  });
}

struct CsvHeader {
  size_t index = 0;  // Of its line.
  char separator = ',';
  CsvRow row;
};

std::vector<CsvHeader> FindCsvHeaders(Lines lines, HarnessTable::Headers needed) {
  const std::string first_key = HeaderKey(*needed.begin());
  std::vector<CsvHeader> headers;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (!Contains(HeaderKey(lines[i].text), first_key)) continue;
    for (const char separator : kSeparators) {
      CsvReader reader(lines[i].text, separator, lines[i].number);
      CsvRow row;
      if (NextFilledRow(reader, row) && HasColumns(HarnessTable(row, {}, separator), needed)) {
        headers.push_back({i, separator, std::move(row)});
        break;
      }
    }
  }
  return headers;
}

// Lines that follow each other are read as one text, since a quoted field may hold a line end.
std::vector<CsvRow> CsvRowsIn(Lines lines, char separator) {
  std::vector<CsvRow> rows;
  for (size_t first = 0, next = 0; first < lines.size(); first = next) {
    do {
      ++next;
    } while (next < lines.size() && lines[next].number == lines[next - 1].number + 1);
    const std::string_view last = lines[next - 1].text;
    CsvReader reader({lines[first].text.data(), last.data() + last.size()}, separator,
                     lines[first].number);
    for (CsvRow row; NextFilledRow(reader, row);) rows.push_back(row);
  }
  return rows;
}

// A benchmark may be called `Total` too, so the row's numbers must also be the sums of the others.
bool EndsInTotals(const std::vector<CsvRow>& rows) {
  const auto number_in = [](const CsvRow& row, size_t column) {
    if (column >= row.fields.size()) return 0.0;
    const ParsedNumber<double> number =
        ParseFloat(WithoutCommas(row.fields[column], CommaMeaning::kDecimal));
    return number.ok() ? number.value : 0;
  };
  const auto is_label = [](const std::string& cell) { return EqualsIgnoringCase(cell, "total"); };
  if (rows.size() < 3 || std::ranges::none_of(rows.back().fields, is_label)) return false;
  bool has_sum = false;
  for (size_t column = 0; column < rows.back().fields.size(); ++column) {
    const double total = number_in(rows.back(), column);
    if (total == 0) continue;
    double sum = 0;
    for (size_t i = 0; i + 1 < rows.size(); ++i) sum += number_in(rows[i], column);
    if (std::abs(sum - total) > 1e-3 * std::abs(total)) return false;
    has_sum = true;
  }
  return has_sum;
}

}  // namespace

HarnessTable::HarnessTable(CsvRow header, std::vector<CsvRow> rows, char separator)
    : header_(std::move(header)), rows_(std::move(rows)), separator_(separator) {
  for (const std::string& field : header_.fields) keys_.push_back(HeaderKey(field));
}

std::optional<size_t> HarnessTable::Find(std::string_view header) const {
  const size_t index = std::ranges::find(keys_, HeaderKey(header)) - keys_.begin();
  return index < keys_.size() ? std::optional(index) : std::nullopt;
}

std::optional<HarnessTable::UnitColumn> HarnessTable::FindWithUnit(std::string_view header) const {
  const std::string key = HeaderKey(header);
  for (size_t i = 0; i < keys_.size(); ++i) {
    if (!keys_[i].starts_with(key)) continue;
    const std::string_view whole = header_.fields[i];
    const size_t open = whole.find('[');
    if (HeaderKey(whole.substr(0, open)) != key) continue;
    if (open == kNowhere) return UnitColumn{whole, ""};
    if (whole.ends_with(']')) {
      return UnitColumn{whole, whole.substr(open + 1, whole.size() - open - 2)};
    }
  }
  return std::nullopt;
}

std::string_view HarnessTable::Cell(const CsvRow& row, std::string_view header) const {
  const std::optional<size_t> index = Find(header);
  return index && *index < row.fields.size() ? row.fields[*index] : std::string_view();
}

absl::StatusOr<std::string_view> HarnessTable::FilledCell(const CsvRow& row,
                                                          std::string_view header) const {
  const std::string_view cell = Cell(row, header);
  if (cell.empty()) return Error("the column %s is empty in this row; fill it in", Quoted(header));
  return cell;
}

void HarnessTable::AddParameters(const CsvRow& row, std::string_view word,
                                 NameBuilder& name) const {
  for (size_t i = 0; i < std::min(keys_.size(), row.fields.size()); ++i) {
    const std::string_view header = header_.fields[i];
    const size_t end = header.find_first_of(":_- ");
    if (end != kNowhere && EqualsIgnoringCase(header.substr(0, end), word) &&
        !row.fields[i].empty()) {
      name.Parameter(Trim(header.substr(end + 1)), row.fields[i]);
    }
  }
}

absl::StatusOr<CellNumbers> HarnessTable::Numbers(Headers headers, Collector& out,
                                                  std::optional<CommaMeaning> if_both_fit) const {
  CellNumbers numbers(separator_);
  for (const CsvRow& row : rows_) {
    for (const std::string_view header : headers) {
      const std::string_view cell = header.empty() ? "" : Cell(row, header);
      numbers.SurveyValue(cell.substr(0, cell.find(' ')), row.line);
    }
  }
  RETURN_IF_ERROR(numbers.Settle(out, if_both_fit));
  return numbers;
}

void HarnessTable::WarnOfAddedColumn(Headers own, Collector& out) const {
  for (size_t i = 0; i < keys_.size(); ++i) {
    const auto starts_key = [&](std::string_view word) {
      return keys_[i].starts_with(HeaderKey(word));
    };
    if (header_.fields[i].empty() || std::ranges::any_of(own, starts_key)) continue;
    out.AtLine(line());
    return out.Warn(Concat("the column ", Quoted(header_.fields[i]),
                           " is not the harness's own and is not read, so rows that differ only "
                           "in it count as one benchmark; give each of its values a file"));
  }
}

absl::Status HarnessTable::ForEachRow(
    Collector& out, const std::function<absl::Status(const CsvRow&)>& read) const {
  const auto is_filled = [](const std::string& field) { return !field.empty(); };
  bool has_warned = false;
  for (const CsvRow& row : rows_) {
    out.AtLine(row.line);
    if (row.unclosed) return Error("a quote in this row is never closed; close it, or run again");
    const std::vector<std::string>& cells = row.fields;
    if (separator_ != kMarkdownSeparator && std::ranges::count_if(cells, is_filled) == 1) {
      if (!std::exchange(has_warned, true)) {
        out.Warn(Concat(Quoted(*std::ranges::find_if(cells, is_filled)),
                        " is no row of the table; such lines are left out"));
      }
      continue;
    }
    if (&row == &rows_.back() && EndsInTotals(rows_)) {
      out.Warn("this row is the total of those above, and is left out");
      break;
    }
    const auto width = static_cast<ptrdiff_t>(keys_.size());
    if (std::ssize(cells) < width || std::any_of(cells.begin() + width, cells.end(), is_filled)) {
      return Error("this row has %s, but the header in line %d has %d; correct it, or run again",
                   Counted(cells.size(), "field"), line(), width);
    }
    RETURN_IF_ERROR(read(row));
  }
  return absl::OkStatus();
}

std::vector<HarnessTable> FindCsvTables(Lines lines, HarnessTable::Headers needed) {
  std::vector<CsvHeader> headers = FindCsvHeaders(lines, needed);
  std::vector<HarnessTable> tables;
  for (size_t i = 0; i < headers.size(); ++i) {
    const size_t start = headers[i].index + 1;
    const size_t end = i + 1 < headers.size() ? headers[i + 1].index : lines.size();
    const char separator = headers[i].separator;
    tables.emplace_back(std::move(headers[i].row),
                        CsvRowsIn(lines.subspan(start, end - start), separator), separator);
  }
  return tables;
}

std::vector<HarnessTable> FindMarkdownTables(Lines lines, HarnessTable::Headers needed) {
  std::vector<HarnessTable> tables;
  for (MarkdownTable& found : FindMarkdownTables(lines)) {
    HarnessTable table(std::move(found.header), std::move(found.rows), kMarkdownSeparator);
    if (HasColumns(table, needed)) tables.push_back(std::move(table));
  }
  return tables;
}

void WarnOfRowsUnderTwoHeadings(const std::vector<HarnessTable>& tables, Lines lines,
                                Collector& out) {
  absl::flat_hash_map<std::string, std::string_view> headings;  // Where each row first came.
  std::string_view heading;
  auto line = lines.begin();
  for (const HarnessTable& table : tables) {
    for (; line != lines.end() && line->number < table.line(); ++line) {
      if (line->text.starts_with('#')) heading = line->text;
    }
    const std::string_view mean =
        table.FindWithUnit("Mean").value_or(HarnessTable::UnitColumn()).header;
    const size_t width = table.Find(mean).value_or(0);
    for (const CsvRow& row : table.rows()) {
      if (width == 0 || row.fields.size() < width || row.fields[0].empty()) continue;
      std::string key;
      for (size_t i = 0; i < width; ++i) Append(key, row.fields[i], '\0');
      if (headings.try_emplace(key, heading).first->second == heading) continue;
      out.AtLine(row.line);
      return out.Warn(Concat(Quoted(row.fields[0]),
                             " also stands under an earlier heading, and both are read as one "
                             "benchmark; if they are two, give each table a file of its own"));
    }
  }
}

}  // namespace benchsieve::formats
