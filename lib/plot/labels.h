// Measures labels and shortens them to fit.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace benchsieve::plot {

// In pixels: a digit of the widest common font, at the size of a plot's text.
constexpr int kLetterWidth = 7;

// A generous guess, in pixels.
int WidthOf(std::string_view text);

// At most `most` code points. It cuts the middle, since names and paths tend to differ at the ends.
std::string Shorten(std::string_view text, size_t most);

// Shortens labels that are shown together to at most `most` code points, keeping the parts in which
// they differ. Labels that differed before differ afterwards. REQUIRES: `most` is 10 or more.
std::vector<std::string> ShortenDistinctly(const std::vector<std::string>& labels, size_t most);

}  // namespace benchsieve::plot
