// Turns labels from a log, such as the headings of a table, into names that expressions can use.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace benchsieve::extract {

// Returns the text trimmed and in lower case, with `_` for each character outside `[a-z0-9_]`.
std::string ToIdentifier(std::string_view text);

// Returns the first of `word`, `word_2`, `word_3`... that is not in `taken`, and adds it there.
std::string UniqueIdentifier(const std::string& word, std::set<std::string>& taken);

}  // namespace benchsieve::extract
