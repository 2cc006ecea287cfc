#include "text/csv/writer.h"

#include "absl/strings/ascii.h"
#include "text/number/parse.h"
#include "text/strings.h"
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

std::string AsCsvText(std::string_view text) {
  const bool is_number =
      ParseFloat(text).ok() && text.find_first_of("iI") == std::string_view::npos;
  const bool needs_mark = text.find_first_of("=+-@' \t\r\n") == 0 && !is_number;
  return needs_mark ? Concat(kTextMark, text) : std::string(text);
}

std::string AsCsvLabel(std::string_view label) {
  std::string_view number = label;
  while (!number.empty() && absl::ascii_isalpha(static_cast<unsigned char>(number.back()))) {
    number.remove_suffix(1);
  }
  const bool is_plain = label.find_first_of("=+-@\t\r") != 0 || label == "-";
  return is_plain || ParseFloat(number).ok() ? std::string(label) : AsCsvText(label);
}

}  // namespace benchsieve
