// The option `match_select`: which of the values from a file are kept.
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
  expr::Value value;     // After the action.
  bool matched = false;  // Before it.
  int64_t line = 0;      // Of the value, or of the first in a list. 0 if there is none.
  std::string account;   // More about the lines, or why there is no value.
  bool failed = false;   // The account is an error.
};

// Takes the values of a file in order, and keeps no more of them than the outcome needs.
class Selection {
 public:
  Selection(MatchSelect select, const Action& action) : select_(select), action_(&action) {}

  // How many more values can change the outcome.
  size_t wanted() const;
  size_t seen() const { return seen_; }

  void Add(expr::Value value, int64_t line);

  // The account is left empty if no value was seen.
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

  std::deque<Match> recent_;  // For an index.

  std::unordered_set<std::string> distinct_;
  std::vector<int64_t> first_lines_;
  size_t kept_ = 0;
  Tally tally_;
  expr::List items_;
};

}  // namespace benchsieve::extract
