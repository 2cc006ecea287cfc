#include "text/csv/writer.h"

#include "text/unicode.h"

namespace benchsieve {

void AppendCsvField(std::string& out, std::string_view field) {
  const bool needs_quotes = field.find_first_of(",\"\r\n") != std::string_view::npos ||
                            SkipSpace(field).size() < field.size() || field == "\\.";
  if (!needs_quotes) {
    out += field;
    return;
  }
  out += '"';
  for (const char c : field) out.append(c == '"' ? 2 : 1, c);
  out += '"';
}

}  // namespace benchsieve
