// Remembers the headings that a key has passed in a log, and adds their groups to its values.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "extract/parsers/parser.h"

namespace benchsieve::extract {

// Where groups share a name, the one that matched last holds for them all.
class Headings {
 public:
  // `parser` must outlive this.
  explicit Headings(const LineParser& parser);

  // Takes note of the line, if it is a heading.
  void Pass(std::string_view line);

  // True while the parser gives no values, for want of a heading.
  bool is_waiting() const { return parser_->waits_for_heading && !has_passed_any_; }

  // Returns the parser's value for the line, under the headings so far.
  expr::Value Parse(std::string_view line);

  // Returns the groups of each heading that never had a value below it, with those of the other
  // headings at that place.
  std::vector<expr::List> Unused() const;

 private:
  struct Passed {
    expr::List groups;
    bool is_used = false;
  };

  void Set(size_t first, const expr::List& found, expr::List& groups) const;

  const LineParser* parser_;
  std::vector<std::string> names_;  // Of all groups, with those of the parsed line last.
  std::vector<size_t> starts_;      // The first group of each heading.
  expr::List groups_;               // Of the headings.
  bool has_passed_any_ = false;
  std::map<std::pair<size_t, std::string>, Passed> passed_;  // By heading, and by what it captured.
  std::vector<Passed*> latest_;                              // By heading. Null until it is passed.
};

}  // namespace benchsieve::extract
