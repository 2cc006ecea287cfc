// Finds the Markdown tables in a text, and splits them into cells.
//
//   | Command        | Mean [ms] |
//   |:---------------|----------:|
//   | `ls \| wc -l`  |   **2.5** |      gives the cells "ls | wc -l" and "2.5"
#pragma once

#include <vector>

#include "formats/common/lines.h"
#include "text/csv/reader.h"

namespace benchsieve::formats {

// The cells are plain text: trimmed, and without bold marks, backticks and HTML's escapes.
struct MarkdownTable {
  CsvRow header;
  std::vector<CsvRow> rows;  // Blank rows are left out. A row may be of another width.
};

// A table is a header above a row of dashes. It ends at the first line without a bar, or at the
// next header. The bars at the ends of a row are optional.
std::vector<MarkdownTable> FindMarkdownTables(Lines lines);

}  // namespace benchsieve::formats
