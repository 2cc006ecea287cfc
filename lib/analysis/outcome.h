// How an analysis ends, and the failed benchmarks that can decide it.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "record/name.h"
#include "record/record.h"
#include "table/sample_store.h"
#include "text/strings.h"

namespace benchsieve {

enum class Outcome : uint8_t { kPass, kFail, kUndecided };

// A failure outweighs any doubt.
constexpr Outcome OutcomeOf(bool fails, bool is_in_doubt) {
  return fails ? Outcome::kFail : is_in_doubt ? Outcome::kUndecided : Outcome::kPass;
}

// The outcome as JSON spells it.
constexpr std::string_view NameOf(Outcome outcome) {
  constexpr std::string_view kNames[] = {"pass", "fail", "undecided"};
  return kNames[static_cast<size_t>(outcome)];
}

// A failure, with the path of the input that told of it. It points into a SampleStore.
struct FailedRun {
  std::string_view path;
  const Failure* failure = nullptr;
  // Owns a failure that only a comparison of two sides has shown, and that no store holds.
  std::shared_ptr<const Failure> inferred;
  std::string cause;  // Set if `run` saw it happen, and so knows more than the input says.

  // The name has no `Benchmark` in front, like every other. It is empty for a panic or a package.
  std::string_view Name() const {
    std::string_view name = failure->name;
    ConsumePrefix(name, kNamePrefix);
    return name;
  }
};

inline std::vector<FailedRun> FailedRunsOf(std::span<const InputSamples> inputs) {
  std::vector<FailedRun> runs;
  for (const InputSamples& input : inputs) {
    for (const Failure& failure : input.failures) runs.push_back({input.input.path, &failure});
  }
  return runs;
}

}  // namespace benchsieve
