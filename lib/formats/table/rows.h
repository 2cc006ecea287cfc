// Finds a generic table in a text, and goes through its rows.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/common/collector.h"
#include "text/csv/reader.h"

namespace benchsieve::formats {

// Each pass splits the text again, since a table's fields take many times the room of its text.
// The text must outlive it.
class TableRows {
 public:
  // `rest` gives the rows that follow the `first` ones.
  TableRows(char separator, CsvRow header, std::vector<CsvRow> first, CsvReader rest)
      : separator_(separator), header_(std::move(header)), first_(std::move(first)), rest_(rest) {}

  char separator() const { return separator_; }
  const CsvRow& header() const { return header_; }

  // Gives each row to `take`, with `out` at its line. It fails at one that is not as wide as the
  // header.
  absl::Status ForEach(Collector& out,
                       const std::function<absl::Status(const CsvRow&)>& take) const;

 private:
  char separator_;
  CsvRow header_;
  std::vector<CsvRow> first_;
  CsvReader rest_;
};

// Returns the one table with a header and numbers, in Markdown or with a separator, if there is
// one.
absl::StatusOr<std::optional<TableRows>> FindTableRows(std::string_view text, Collector& out);

}  // namespace benchsieve::formats
