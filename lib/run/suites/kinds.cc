#include "run/suites/kinds.h"

#include "text/strings.h"
#include "text/unknown_word.h"

namespace benchsieve::run {
namespace {

constexpr SuiteKind kSuiteKinds[] = {
    {"go", "go[:PACKAGES]", MakeGoSuite, HasGoModule},
    {"gbench", "gbench:PROGRAM", MakeGbenchSuite, nullptr, /*builds_in_copy=*/true},
    {"catch2", "catch2:PROGRAM", MakeCatch2Suite, nullptr, /*builds_in_copy=*/true},
    {"criterion", "criterion[:BENCH]", MakeCriterionSuite, HasCriterion, /*builds_in_copy=*/true},
    {"pytest", "pytest[:PATH]", MakePytestSuite, HasPytestBenchmark, /*builds_in_copy=*/true},
    {"vitest", "vitest[:PATH]", MakeVitestSuite, HasVitest, /*builds_in_copy=*/true},
};

}  // namespace

absl::StatusOr<SuiteChoice> ParseSuiteChoice(std::string_view text) {
  const std::string_view name = text.substr(0, text.find(':'));
  const SuiteKind* kind = FindByName(kSuiteKinds, name);
  if (kind == nullptr) return UnknownWord("suite", name, NamesOf(kSuiteKinds));
  const std::string_view target = text.substr(std::min(text.size(), name.size() + 1));
  if (target.empty() && kind->usage.find('[') == kNowhere) {
    return Error(
        "%s needs its program, as in --build 'cmake -B build && cmake --build build' --suite "
        "%s:build/bench",
        name, name);
  }
  return SuiteChoice{kind, std::string(target)};
}

absl::StatusOr<std::string> DetectSuite(const std::string& directory) {
  std::vector<std::string_view> found;
  for (const SuiteKind& kind : kSuiteKinds) {
    if (kind.is_in != nullptr && kind.is_in(directory)) found.push_back(kind.name);
  }
  if (found.size() == 1) return std::string(found[0]);
  if (!found.empty()) {
    return Error("this folder has projects of several kinds; add --suite %s, or all of them",
                 Join(found, " or --suite "));
  }
  return Error(
      "found no project with benchmarks in this folder. Say what to measure, in one of these "
      "ways:\n"
      "  --build 'cmake -B build && cmake --build build' --suite gbench:build/bench\n"
      "  --harness 'COMMAND THAT PRINTS RESULTS'\n"
      "  'COMMAND TO TIME'\n"
      "The suites are %s",
      ListSuiteKinds());
}

std::string ListSuiteKinds() {
  std::vector<std::string_view> usages;
  for (const SuiteKind& kind : kSuiteKinds) usages.push_back(kind.usage);
  return Join(usages, ", ");
}

}  // namespace benchsieve::run
