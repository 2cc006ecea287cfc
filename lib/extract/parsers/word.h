// Labels from a log, made into names that an expression can use.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace benchsieve::extract {

// Trimmed and in lower case, with `_` for each character outside `[a-z0-9_]`.
std::string ToWord(std::string_view text);

// `word`, or else the first of `word_2`, `word_3`... that is not `taken`. It is added to those.
std::string ClaimWord(const std::string& word, std::set<std::string>& taken);

}  // namespace benchsieve::extract
