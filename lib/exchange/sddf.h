// Pablo's Self-Defining Data Format, in its ASCII and binary forms. docs/reference/convert.md
// describes what is written and how foreign traces are read.
#pragma once

#include "exchange/exchange.h"
#include "exchange/record_log.h"

namespace benchsieve::exchange {

namespace sddf {
absl::Status WriteAscii(const RecordLog& log, Output& out);
absl::Status WriteBinary(const RecordLog& log, Output& out);
}  // namespace sddf

bool IsAsciiSddf(std::string_view head);
bool IsBinarySddf(std::string_view head);

// Reads either form.
absl::Status ReadSddf(std::string_view bytes, const ReadOptions& options, Recorder& recorder);

}  // namespace benchsieve::exchange
