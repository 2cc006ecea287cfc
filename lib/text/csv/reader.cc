#include "text/csv/reader.h"

#include <algorithm>

#include "text/strings.h"

namespace benchsieve {

bool CsvRow::IsBlank() const {
  return std::ranges::all_of(fields, [](const std::string& field) { return Trim(field).empty(); });
}

bool CsvReader::Next(CsvRow& row) {
  if (rest_.empty()) return false;
  row.fields.clear();
  row.line = line_;
  row.unclosed = false;
  do {
    row.fields.push_back(TakeField(row));
  } while (ConsumePrefix(rest_, {&separator_, 1}));
  ConsumePrefix(rest_, "\r");
  ConsumePrefix(rest_, "\n");
  ++line_;
  return true;
}

std::string CsvReader::TakeField(CsvRow& row) {
  std::string field;
  const size_t start = rest_.find_first_not_of(' ');
  const bool quoted = start != std::string_view::npos && rest_[start] == '"';
  if (quoted) rest_.remove_prefix(start);
  while (quoted && ConsumePrefix(rest_, "\"")) {
    const std::string_view piece = rest_.substr(0, rest_.find('"'));
    rest_.remove_prefix(piece.size());
    line_ += std::ranges::count(piece, '\n');
    row.unclosed = !ConsumePrefix(rest_, "\"");
    Append(field, piece, rest_.starts_with('"') ? "\"" : "");
  }
  const char ends[] = {separator_, '\n', '\r'};
  const std::string_view tail = rest_.substr(0, rest_.find_first_of(ends, 0, std::size(ends)));
  rest_.remove_prefix(tail.size());
  return field.append(quoted ? TrimRight(tail) : tail);
}

}  // namespace benchsieve
