// Results as one JSON document, with typed configuration. docs/reference/convert.md describes it.
#pragma once

#include "exchange/exchange.h"
#include "exchange/record_log.h"

namespace benchsieve::exchange {

absl::Status WriteJson(const RecordLog& log, Output& out);
bool IsOurJson(std::string_view head);
absl::Status ReadJson(std::string_view bytes, const ReadOptions& options, Recorder& recorder);

}  // namespace benchsieve::exchange
