// The kinds of suite, and how a project's files show which one it has.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "run/suites/suite.h"

namespace benchsieve::run {

struct SuiteKind {
  std::string_view name;
  std::string_view usage;  // Such as `go[:PACKAGES]`.
  std::unique_ptr<Suite> (*make)(SuiteSide side);
  // True if the project in this folder has such benchmarks. It is null if no file tells.
  bool (*is_in)(const std::string& directory) = nullptr;
  // Its build must start afresh, so the working tree is built in a copy, never in the user's
  // folder.
  bool builds_in_copy = false;
};

// What `--suite KIND[:TARGET]` names.
struct SuiteChoice {
  const SuiteKind* kind = nullptr;
  std::string target;
};

absl::StatusOr<SuiteChoice> ParseSuiteChoice(std::string_view text);

// Returns the name of the one kind that the project has. If it has none or several, the error gives
// the line to type.
absl::StatusOr<std::string> DetectSuite(const std::string& directory);

// The usages of all kinds, for help.
std::string ListSuiteKinds();

std::unique_ptr<Suite> MakeGoSuite(SuiteSide side);
std::unique_ptr<Suite> MakeGbenchSuite(SuiteSide side);
std::unique_ptr<Suite> MakeCatch2Suite(SuiteSide side);
std::unique_ptr<Suite> MakeCriterionSuite(SuiteSide side);
std::unique_ptr<Suite> MakePytestSuite(SuiteSide side);
std::unique_ptr<Suite> MakeVitestSuite(SuiteSide side);

bool HasGoModule(const std::string& directory);
bool HasCriterion(const std::string& directory);
bool HasPytestBenchmark(const std::string& directory);
bool HasVitest(const std::string& directory);

// These stand for a plain command and for the line of `--harness`. `--suite` cannot name them.
std::unique_ptr<Suite> MakeCommandSuite(SuiteSide side);
std::unique_ptr<Suite> MakeHarnessSuite(SuiteSide side);
inline constexpr SuiteKind kCommandSuite = {"command", "", MakeCommandSuite};
inline constexpr SuiteKind kHarnessSuite = {"harness", "", MakeHarnessSuite};

}  // namespace benchsieve::run
