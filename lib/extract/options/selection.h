// The option `match_select` of a key, which says which of the matches in a file to keep.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "extract/options/action.h"
#include "text/status.h"

namespace benchsieve::extract {

struct MatchSelect {
  enum class Kind { kIndex, kAll, kUnique };

  static absl::StatusOr<MatchSelect> Parse(std::string_view text);

  bool is_list() const { return kind != Kind::kIndex; }
  bool is_last() const { return kind == Kind::kIndex && index == -1; }

  Kind kind = Kind::kIndex;
  int64_t index = 0;  // `first` is 0 and `last` is -1.
};

// What one file gave for one key.
struct FileOutcome {
  expr::Value value;                        // The action has been applied to it.
  bool matched = false;                     // Whether there was a match, before the action.
  int64_t line = 0;                         // The line of the (first) value, or 0.
  std::string explanation;                  // Names further lines, or says why there is no value.
  bool failed = false;                      // The explanation is an error.
  std::vector<expr::List> unused_headings;  // The groups of those with no value below them.
};

// Takes the values of a file in order, and keeps no more of them than the outcome needs.
class Selection {
 public:
  Selection(MatchSelect select, const Action& action) : select_(select), action_(&action) {}

  // Returns how many more values can change the outcome.
  size_t wanted() const;
  size_t seen() const { return seen_; }

  void Add(expr::Value value, int64_t line);

  // The explanation is left empty if no value was seen.
  FileOutcome Finish();

 private:
  struct Match {
    expr::Value value;
    int64_t line;
  };

  FileOutcome FinishList();

  MatchSelect select_;
  const Action* action_;
  size_t seen_ = 0;

  std::deque<Match> recent_;  // It is used only when an index selects.

  std::unordered_set<std::string> distinct_;
  std::vector<int64_t> first_lines_;
  size_t kept_ = 0;
  ListSummary summary_;
  expr::List items_;
};

}  // namespace benchsieve::extract
