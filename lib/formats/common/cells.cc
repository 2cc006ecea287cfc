#include "formats/common/cells.h"

#include <cmath>

#include "text/diagnostic.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::formats {

bool NextFilledRow(CsvReader& reader, CsvRow& row) {
  do {
    if (!reader.Next(row)) return false;
  } while (row.IsBlank());
  for (std::string& field : row.fields) field = std::string(Trim(field));
  return true;
}

bool IsNumberCell(std::string_view cell) {
  return ParseFloat(cell).ok() || IsNumberWithComma(cell);
}

void CellNumbers::SurveyValue(std::string_view cell, int64_t line) {
  if (IsNumberCell(cell)) survey_.AddValue(cell, line);
}

void CellNumbers::SurveyCount(std::string_view cell, int64_t line) {
  if (IsNumberCell(cell)) survey_.AddCount(cell, line);
}

absl::Status CellNumbers::Settle(Collector& out, std::optional<CommaMeaning> if_both_fit) {
  const std::optional<CommaMeaning> meaning = survey_.meaning();
  const bool both_fit = survey_.grouping_fits();
  // Spreadsheets separate with semicolons just where the comma is the decimal mark.
  if (meaning || (both_fit && (if_both_fit || separator_ == ';'))) {
    meaning_ = meaning.value_or(if_both_fit.value_or(CommaMeaning::kDecimal));
    return absl::OkStatus();
  }
  out.AtLine(survey_.first_comma_line());
  return Error("the comma in %s %s; write numbers with a decimal point and no grouping",
               Quoted(survey_.first_with_comma()),
               both_fit ? "may be a decimal mark or group thousands"
                        : "has no meaning that fits all numbers of the table");
}

absl::StatusOr<double> CellNumbers::ValueIn(std::string_view cell, std::string_view column) const {
  const ParsedNumber<double> number =
      IsNumberWithComma(cell) ? ParseFloat(WithoutCommas(cell, meaning_)) : ParseFloat(cell);
  if (number.ok()) return number.value;
  if (cell == "-nan") return std::nan("");  // As C prints it.
  if (cell.empty()) return Error("the column %s needs a number; correct the row", Quoted(column));
  return Error("%s in the column %s is not a number; write a plain one, or leave the cell empty",
               Quoted(cell), Quoted(column));
}

absl::StatusOr<int64_t> CellNumbers::CountIn(std::string_view cell, std::string_view column) const {
  if (cell.empty()) return 1;
  ASSIGN_OR_RETURN(const double count, ValueIn(cell, column));
  if (count >= 0 && count < 0x1p63 && count == std::floor(count)) {
    return static_cast<int64_t>(count);
  }
  return Error("%s in the column %s is not a count; write a whole number, or leave the cell empty",
               Quoted(cell), Quoted(column));
}

}  // namespace benchsieve::formats
