// Regular expressions in Python's syntax, which RE2 runs in time linear in the text.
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

// Unlike in plain RE2, `$` also matches before a line feed, and `{,n}` and `\Z` are known. Copies
// are cheap.
//
//   ASSIGN_OR_RETURN(const Pattern pattern, Pattern::Compile(R"(took (\S+) ms$)"));
//   pattern.Capture("took 12 ms\n");  // "12"
class Pattern {
 public:
  static absl::StatusOr<Pattern> Compile(std::string_view text);

  bool IsFoundIn(std::string_view text) const;

  // Returns the first match: its text if the pattern has no group, the group if it has one, and
  // otherwise the list of groups. It is null if there is no match, and so is a group that took no
  // part.
  Value Capture(std::string_view text) const;

  // Returns the groups of the first match as a list, or nothing if there is no match.
  std::optional<List> Groups(std::string_view text) const;

  // Returns the first match that starts at or after `offset`, as a view into `text`.
  std::optional<std::string_view> Find(std::string_view text, size_t offset = 0) const;

  // Returns the name of each group, in order. An unnamed group has an empty one.
  std::vector<std::string> GroupNames() const;

  // Returns the pattern as it was written.
  const std::string& text() const { return text_; }
  // Returns it in RE2's own syntax.
  const std::string& re2_text() const;

 private:
  std::string text_;
  std::shared_ptr<const re2::RE2> compiled_;
};

}  // namespace benchsieve::expr
