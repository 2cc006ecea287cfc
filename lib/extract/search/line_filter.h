// Finds the lines that patterns might match, for all patterns in one pass over the text.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "expr/pattern.h"
#include "extract/search/needle_finder.h"
#include "re2/set.h"

namespace benchsieve::extract {

// A pattern, with the needles that help to find it.
struct Trigger {
  static Trigger Of(const expr::Pattern& pattern) { return {pattern, NeedlesOf(pattern)}; }

  expr::Pattern pattern;
  std::vector<Needle> needles;
};

struct NumberedLine {
  std::string_view text;  // With its line feed, if it has one.
  int64_t number = 0;
};

// Returns the line of `text` that starts at `offset`.
std::string_view LineFrom(std::string_view text, size_t offset);

// Patterns with needles cost a fraction of a nanosecond for each byte, together. The others share
// one automaton that looks at every line.
class LineFilter {
 public:
  // Each client wants the lines that any of its triggers matches.
  explicit LineFilter(std::span<const std::span<const Trigger>> clients);

  // Looks through whole lines, and returns the number of the line after them.
  int64_t Search(std::string_view text, int64_t first_line);

  // Returns the lines of the last text that this client wants, in order. There may be some that it
  // does not want among them.
  std::span<const NumberedLine> CandidatesOf(size_t client) const { return candidates_[client]; }

 private:
  void Offer(size_t client, const NumberedLine& line);
  int64_t SearchByNeedles(std::string_view text, int64_t first_line);
  void SearchEveryLine(std::string_view text, int64_t first_line);

  NeedleFinder finder_{std::vector<Needle>()};
  std::vector<size_t> clients_by_needle_;

  // Anchored, so that it gives up on a line as soon as every pattern that starts with ^ has.
  RE2::Set automaton_{RE2::Quiet, RE2::ANCHOR_START};
  std::vector<size_t> clients_by_pattern_;
  bool automaton_works_ = true;

  std::vector<std::vector<NumberedLine>> candidates_;
};

}  // namespace benchsieve::extract
