// Escapes text and builds table rows for GitHub-flavoured Markdown.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace benchsieve {

// GitHub takes a comment of 65,536 characters. The rest is for the user's own words.
inline constexpr size_t kMostCommentBytes = 60'000;

// Users' text as a code span, in which nothing becomes markup, a link, a mention or an emoji.
std::string MarkdownCode(std::string_view text);

// A sentence with every character escaped that could start markup.
std::string MarkdownText(std::string_view text);

// One line of a table. It escapes the `|` in cells, which even a code span does not protect.
std::string MarkdownRow(std::span<const std::string> cells);

}  // namespace benchsieve
