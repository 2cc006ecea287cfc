// Recognises and cuts the text that CI systems, containers and mail put in front of every line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "text/status.h"

namespace benchsieve::repair {

// Two prefixes are the same if they differ only in time stamps and in the length of inner runs of
// spaces.
class Prefix {
 public:
  // `front` is what stands before a result. Its trailing dots are the program's, and do not count.
  explicit Prefix(std::string_view front);

  bool empty() const { return pattern_.empty(); }
  // As it was first seen.
  const std::string& example() const { return example_; }
  bool operator==(const Prefix& other) const { return pattern_ == other.pattern_; }

  // What follows the prefix, if `line` has it.
  std::optional<std::string_view> CutFrom(std::string_view line) const;

 private:
  std::string example_;
  std::string pattern_;  // With a mark for each time stamp and for each inner run of spaces.
};

// The prefix that all results of a file must share. Results behind two prefixes may come from two
// programs, so pooling them would be a guess.
class CommonPrefix {
 public:
  void Offer(const Prefix& prefix, int64_t line);

  // Returns the first prefix that was offered.
  const std::optional<Prefix>& get() const { return first_; }
  // Fails if another was offered too.
  absl::Status Check(std::string_view path) const;

 private:
  std::optional<Prefix> first_, second_;
  int64_t first_line_ = 0, second_line_ = 0;
};

struct PrefixAtLine {
  std::string_view prefix;
  int64_t line = 0;
};

// The refusal of results that stand behind both prefixes.
absl::Status DifferentPrefixes(std::string_view path, PrefixAtLine first, PrefixAtLine second);

}  // namespace benchsieve::repair
