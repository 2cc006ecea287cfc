// Quotes fields for CSV output.
#pragma once

#include <string>
#include <string_view>

namespace benchsieve {

// Appends a field as RFC 4180 has it, in quotes just where Go's encoding/csv would put them.
void AppendCsvField(std::string& out, std::string_view field);

}  // namespace benchsieve
