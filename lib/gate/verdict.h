// The verdicts that a comparison can get, and the advice that goes with an inconclusive one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace benchsieve {

enum class Verdict : uint8_t { kRegressed, kImproved, kUnchanged, kInconclusive };

constexpr std::string_view NameOf(Verdict verdict) {
  constexpr std::string_view kNames[] = {"regressed", "improved", "unchanged", "inconclusive"};
  return kNames[static_cast<size_t>(verdict)];
}

// What would settle an inconclusive comparison.
struct Advice {
  enum class Kind : uint8_t {
    kNone,
    kRepeat,        // Take `repetitions` a side.
    kInterleave,    // Drift stands in the way. If `repetitions` is set, so does noise.
    kTooClose,      // No sensible number of repetitions would tell it from the threshold.
    kSameMachine,   // The two sides were measured on different machines.
    kCommonRounds,  // The two sides have no round in common.
    kValuesVary,    // The exact rule applies, and the two sides' values overlap.
    kCoarseTimer,   // The change is within the rounding of the timer.
    kMoreTime,      // Pairs were measured until the time ran out.
  };

  Kind kind = Kind::kNone;
  size_t repetitions = 0;
};

// What a history has shown of one comparison.
struct Learned {
  size_t commits = 0;         // The noise is that of so many.
  size_t steady_commits = 0;  // The base level is that of the last so many.
  double scatter = 0;         // The standard deviation from run to run, as a fraction.
};

// No fewer repetitions are ever advised.
constexpr size_t kLeastAdvisedRepetitions = 8;

}  // namespace benchsieve
