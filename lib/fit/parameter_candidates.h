// Finds the numbers in a benchmark's name, each of which is a candidate for its parameter.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace benchsieve::fit {

struct ParameterCandidate {
  enum class Kind {
    kPart,      // A part of the name that is a number and no more.
    kEmbedded,  // A number within a part.
    kSuffix,    // The `-8` at its end. Without one the value is 1, as Go means it.
    kSetting,   // A configuration key.
  };

  Kind kind = Kind::kPart;
  std::string_view key;    // Empty for a bare number.
  size_t position = 0;     // Of the part: 0 before the first `/`.
  std::string_view value;  // If it is in the name, it points into the name.

  // What `--param` calls it: the key, or else the position.
  std::string Name() const;
  bool AnswersTo(std::string_view name) const;
};

// Says which numbers of a name count as candidates.
enum class Numbers {
  kWholeParts,  // The parts that are a number and no more: `/64`, `/n=64` or `/n:64`.
  // Also every number within another part, with the word in front of it as its key: `Hash8K`,
  // `/size-64`, `/8x8`. Many of these are no sizes, as in `sha256`.
  kAll,
};

std::vector<ParameterCandidate> CandidatesOf(std::string_view name, Numbers numbers);

// The `-N` at the end of the name.
ParameterCandidate SuffixCandidate(std::string_view name);

// `name` with `mark` in place of the values of `candidates`, which are its own and in order.
std::string Masked(std::string_view name, const std::vector<ParameterCandidate>& candidates,
                   char mark);

}  // namespace benchsieve::fit
