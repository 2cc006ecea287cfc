// Undoes the wrapping of names on Catch2's console, and identifies a benchmark in a way that no
// wrapping changes.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/lines.h"
#include "record/name_builder.h"

namespace benchsieve::formats {

// Joins the lines of one text that was wrapped at `width`.
std::string Unwrapped(std::span<const std::string_view> lines, size_t width);

// The test case and its sections, with `/` between them, from the lines of a heading.
std::string Catch2TitleOf(Lines heading, size_t width);

// `path` is the test case, its sections and the benchmark, with `/` between them.
NameBuilder Catch2NameOf(std::string_view path);

}  // namespace benchsieve::formats
