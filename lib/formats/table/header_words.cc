#include "formats/table/header_words.h"

#include "absl/strings/ascii.h"

namespace benchsieve::formats {

std::vector<std::string> HeaderWords(std::string_view header) {
  std::vector<std::string> words;
  unsigned char last = ' ';
  const auto is_in_word = [](unsigned char c) { return c >= 0x80 || absl::ascii_isalnum(c); };
  for (const unsigned char c : header) {
    if (is_in_word(c)) {
      if (!is_in_word(last) || absl::ascii_isdigit(last) != absl::ascii_isdigit(c) ||
          (absl::ascii_islower(last) && absl::ascii_isupper(c))) {
        words.emplace_back();
      }
      words.back() += absl::ascii_tolower(c);
    }
    last = c;
  }
  return words;
}

}  // namespace benchsieve::formats
