#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "expr/value.h"
#include "text/status.h"

namespace re2 {
class RE2;
}

namespace benchsieve::expr {

// A regular expression as Python's users write it, run by RE2 in time linear in the text.
// `$` also matches before a line feed, and `{,n}` and `\Z` are known. Copies are cheap.
//
//   ASSIGN_OR_RETURN(const Pattern pattern, Pattern::Compile(R"(took (\S+) ms$)"));
//   pattern.Capture("took 12 ms\n");  // "12"
class Pattern {
 public:
  static absl::StatusOr<Pattern> Compile(std::string_view text);

  bool IsFoundIn(std::string_view text) const;

  // Of the first match: its text if the pattern has no group, the group if it has one, and else the
  // list of groups. Null if there is no match, and for a group that took no part.
  Value Capture(std::string_view text) const;

  // The groups of the first match, however many they are. Nothing if there is no match.
  std::optional<List> Groups(std::string_view text) const;

  // The first match that starts at or after `offset`, as a part of `text`.
  std::optional<std::string_view> Find(std::string_view text, size_t offset = 0) const;

  // A name for each group, in order; empty for a group that has none.
  std::vector<std::string> GroupNames() const;

  // As it was written.
  const std::string& text() const { return text_; }
  // The same in RE2's own syntax.
  const std::string& re2_text() const;

 private:
  std::string text_;
  std::shared_ptr<const re2::RE2> compiled_;
};

}  // namespace benchsieve::expr
