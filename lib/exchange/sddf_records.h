// Writes benchsieve's own records as SDDF records, and reads them back.
#pragma once

#include "exchange/checked_recorder.h"
#include "exchange/record_log.h"
#include "exchange/sddf_packets.h"

namespace benchsieve::exchange::sddf {

// The attribute that marks such a stream.
constexpr std::string_view kMarkKey = "benchsieve";
constexpr std::string_view kVersion = "1";

absl::Status WriteRecords(const RecordLog& log, PacketWriter& writer);

absl::Status ReadOwnRecord(const RecordType& type, std::span<const Value> values, int64_t line,
                           CheckedRecorder& recorder);

}  // namespace benchsieve::exchange::sddf
