// Reads the cells of a CSV file, which a spreadsheet may have saved with its own separator and with
// commas in its numbers.
#pragma once

#include <optional>
#include <string_view>

#include "formats/common/collector.h"
#include "text/csv/reader.h"
#include "text/number/commas.h"

namespace benchsieve::formats {

// Separators are tried in this order.
constexpr char kSeparators[] = {'\t', ';', ','};

// The next row that is not blank, with its fields trimmed.
bool NextFilledRow(CsvReader& reader, CsvRow& row);

// True for a number, with commas or without.
bool IsNumberCell(std::string_view cell);

// Reads the numbers of one table. What a comma means depends on all of them, so first show it
// each cell, then call Settle, and only then read them.
class CellNumbers {
 public:
  explicit CellNumbers(char separator) : separator_(separator) {}

  void SurveyValue(std::string_view cell, int64_t line);
  void SurveyCount(std::string_view cell, int64_t line);

  // Decides what commas mean. For an error it moves `out` to the first of them. `if_both_fit` is
  // for a harness whose habit is known; otherwise the separator decides such a case, if it can.
  absl::Status Settle(Collector& out, std::optional<CommaMeaning> if_both_fit = {});

  // `column` is the cell's header.
  absl::StatusOr<double> ValueIn(std::string_view cell, std::string_view column) const;
  // 1 for an empty cell.
  absl::StatusOr<int64_t> CountIn(std::string_view cell, std::string_view column) const;

 private:
  char separator_;
  CommaSurvey survey_;
  CommaMeaning meaning_ = CommaMeaning::kGrouping;
};

}  // namespace benchsieve::formats
