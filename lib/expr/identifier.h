// The rule for the names of variables, keys and operands, which expressions must be able to spell.
#pragma once

#include <algorithm>
#include <string_view>

#include "absl/strings/ascii.h"
#include "text/strings.h"

namespace benchsieve::expr {

inline bool IsWordCharacter(char c) {
  return absl::ascii_isalnum(static_cast<unsigned char>(c)) || c == '_';
}

// An identifier has only letters, digits and `_`, and does not start with a digit.
inline bool IsIdentifier(std::string_view text) {
  return !text.empty() && !IsDigit(text[0]) && std::ranges::all_of(text, IsWordCharacter);
}

}  // namespace benchsieve::expr
