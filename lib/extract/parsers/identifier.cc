#include "extract/parsers/identifier.h"

#include "absl/strings/ascii.h"
#include "expr/value.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::extract {

std::string ToIdentifier(std::string_view text) {
  std::string word;
  for (text = expr::TrimSpace(text); !text.empty(); text.remove_prefix(FirstCodePoint(text).size)) {
    const char c = absl::ascii_tolower(text[0]);
    word += IsDigit(c) || (c >= 'a' && c <= 'z') ? c : '_';
  }
  return word;
}

std::string UniqueIdentifier(const std::string& word, std::set<std::string>& taken) {
  std::string claimed = word;
  for (int number = 2; !taken.insert(claimed).second; ++number) {
    claimed = Concat(word, '_', std::to_string(number));
  }
  return claimed;
}

}  // namespace benchsieve::extract
