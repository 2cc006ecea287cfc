// Lines, patterns and numbers, for the readers of what harnesses print.
//
//   static const Pattern row(R"((.+): <N> ms)");
//   for (const Line& line : lines) {
//     if (const Groups found = row.Match(line.text); !found.empty()) Use(found[1], found[2]);
//   }
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/units.h"
#include "text/status.h"

namespace re2 {
class RE2;
}

namespace benchsieve::formats {

struct Line {
  std::string_view text;  // Without its line end.
  int64_t number = 0;
};

using Lines = std::span<const Line>;

std::vector<Line> SplitLines(std::string_view text);

// Ends a line at each CR too, which a progress meter leaves. The pieces keep its number.
std::vector<Line> SplitAtCarriageReturns(Lines lines);

bool Contains(std::string_view text, std::string_view part);

std::string LowerCase(std::string_view text);

// The whole match, then each group. Empty if there is no match.
using Groups = std::vector<std::string_view>;

// A regular expression over bytes, in which `<N>` is a group that takes a number for NumberIn.
class Pattern {
 public:
  explicit Pattern(std::string_view expression);
  ~Pattern();

  // It must match all of `line` but its trailing white space.
  Groups Match(std::string_view line) const;
  // The same without the groups, which is faster.
  bool Matches(std::string_view line) const;

 private:
  std::unique_ptr<const re2::RE2> expression_;
};

// Reads a number whose commas group digits.
absl::StatusOr<double> NumberIn(std::string_view text);

// Reads such a number, and converts it as Measure does.
absl::StatusOr<Value> ValueIn(std::string_view number, std::string_view unit);

// Converts a size of a harness whose `KB` is 1024 bytes, and whose `MB` is 1024 of those.
absl::StatusOr<Value> BinaryBytesPerOp(double number, std::string_view unit);

}  // namespace benchsieve::formats
