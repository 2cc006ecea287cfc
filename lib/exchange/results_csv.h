// Results as one long table, with a row for each measurement. See docs/reference/convert.md.
#pragma once

#include <string_view>

#include "exchange/exchange.h"
#include "exchange/record_log.h"

namespace benchsieve::exchange {

// The columns that every table has. The first numbers the results, and its title marks the format.
enum CsvColumn : uint8_t {
  kRecord,
  kFile,
  kName,
  kIterations,
  kValue,
  kUnit,
  kProperties,
  kFailure
};
constexpr std::string_view kCsvTitles[] = {"benchsieve_record", "file",   "name",
                                           "iterations",        "value",  "unit",
                                           "unit_properties",   "failure"};

// These start the titles of the other columns.
constexpr std::string_view kSettingTitle = "config.";
constexpr std::string_view kPieceTitle = "name.";

absl::Status WriteCsv(const RecordLog& log, Output& out);
bool IsOurCsv(std::string_view head);
absl::Status ReadCsv(std::string_view bytes, const ReadOptions& options, Recorder& recorder);

}  // namespace benchsieve::exchange
