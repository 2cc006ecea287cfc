// Parses the query language of `--filter`. docs/reference/comparing.md describes it.
//
//   query = all { "OR" all }
//   all   = term { term | "AND" }
//   term  = "(" query ")" | "-" term | "*" | key ":" value | key ":" "(" value { "OR" value } ")"
//   value = word | "/" regexp "/"
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "query/key.h"
#include "text/status.h"

namespace benchsieve {

constexpr int kMaxQueryDepth = 200;

// A parsed query. The default one matches everything.
struct Query {
  enum class Kind { kAll, kAny, kNot, kTest };

  Kind kind = Kind::kAll;
  std::vector<Query> operands;

  // For kTest.
  Key key;
  std::function<bool(std::string_view value)> accepts;
  std::vector<std::string> words;  // All that it accepts, if they are known; else none.
};

absl::StatusOr<Query> ParseQuery(std::string_view text);

// Matches where the key has one of these values.
Query KeyIsOneOf(Key key, std::vector<std::string> values);

// `keys`, and after them the spelling of each key that the query tests.
std::vector<std::string> KeysOf(const Query& query, std::vector<std::string> keys = {});

// True if the query tests the key that is spelled so.
bool Mentions(const Query& query, std::string_view key);

// False if the query matches no measurement in any spelling of this unit, whatever its name and
// configuration.
bool MayMatchUnit(const Query& query, std::string_view tidy_unit);

}  // namespace benchsieve
