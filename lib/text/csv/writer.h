// Quotes fields for CSV output, and keeps spreadsheets from running users' text.
#pragma once

#include <string>
#include <string_view>

namespace benchsieve {

// Appends a field as RFC 4180 has it, in quotes just where Go's encoding/csv would put them.
void AppendCsvField(std::string& out, std::string_view field);

// A spreadsheet takes what follows this mark as text.
inline constexpr char kTextMark = '\'';

// Puts the mark in front of text that a spreadsheet would take for a formula. Text that starts with
// the mark or a blank gets one too, so that a reader can restore it exactly. Numbers get none.
std::string AsCsvText(std::string_view text);

// The same for a label in a report, which nothing reads back, so only formulas get the mark. A lone
// `-` and a number with a suffix, such as `-2k`, are left alone, since neither can refer to a cell.
std::string AsCsvLabel(std::string_view label);

}  // namespace benchsieve
