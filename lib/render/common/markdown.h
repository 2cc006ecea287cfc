// Escapes text and builds table rows for GitHub-flavoured Markdown.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace benchsieve {

// GitHub takes a comment of 65,536 characters. The rest is for the user's own words.
inline constexpr size_t kMostCommentBytes = 60'000;

// Users' text as a code span, in which nothing becomes markup, a link, a mention or an emoji.
std::string MarkdownCode(std::string_view text);

// A sentence with every character escaped that could start markup.
std::string MarkdownText(std::string_view text);

// These two shorten their text to fit a cell. A note mixes our words with users' own, so it becomes
// a code span if it could hold a mention, a link or an emoji.
std::string MarkdownName(std::string_view text);
std::string MarkdownNote(std::string_view text);

struct MarkdownSection {
  std::string head;
  std::vector<std::string> items;
  size_t unlisted = 0;
};

// Appends the sections with as many of their items as fit in one comment, and counts the rest.
// `reserved` bytes are left free.
void AppendSections(std::string& text, std::span<const MarkdownSection> sections,
                    size_t reserved = 0);

// One line of a table. It escapes the `|` in cells, which even a code span does not protect.
std::string MarkdownRow(std::span<const std::string> cells);

}  // namespace benchsieve
