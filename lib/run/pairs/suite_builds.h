// Checks out and builds both sides of a comparison, and matches their programs and benchmarks.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "git/worktrees.h"
#include "run/experiment/experiment.h"
#include "run/measure/progress_observer.h"
#include "run/pairs/benchmark_runner.h"
#include "run/process/same_code.h"

namespace benchsieve::run {

// One program of a suite. A side that lacks it has no suite.
struct ProgramPair {
  Sided<Suite*> suites = {};
  Sided<SuiteProgram> programs;
  bool is_identical = false;
};

struct BenchmarkPair {
  ProgramPair* program = nullptr;
  Sided<std::optional<SuiteBenchmark>> sides;

  const SuiteBenchmark& Either() const { return sides[kNew] ? *sides[kNew] : *sides[kBase]; }
  // REQUIRES: that side has it.
  BenchmarkOnSide On(Side side) const {
    return {side, program->suites[side], &program->programs[side], &*sides[side]};
  }
  Sided<BenchmarkOnSide> OnBothSides() const { return {On(kBase), On(kNew)}; }
};

struct SuiteBuilds {
  std::vector<std::unique_ptr<Suite>> suites;
  std::deque<ProgramPair> programs;
  std::vector<BenchmarkPair> benchmarks;
  bool base_is_revision = false;
  bool base_failed = false;
  std::vector<std::string> warnings;
  SameCodeCheck same_code;
  Sided<std::string> roots;
  std::vector<std::string> commits;  // As `git diff` takes them, or none if the base is no commit.

  // Returns null unless both sides have this benchmark.
  BenchmarkPair* Find(const BenchmarkId& id);
};

// Returns the value for a finding's benchmark, or null. A finding names its package only if the
// suite has several.
template <typename Map>
auto FindBenchmark(Map& by_name_and_package, const BenchmarkId& id) {
  const auto found =
      by_name_and_package.lower_bound({std::string(id.name), std::string(id.Package())});
  return found != by_name_and_package.end() && found->first.first == id.name ? &found->second
                                                                             : nullptr;
}

// The folders of one side.
struct SideFolders {
  std::string built;  // If the caller sets it, the side lies there and needs no build.
  std::string worktree;
  std::vector<std::string> scratches;
};

// What builds work with. A later build in one context uses the same folders, and so is incremental.
struct BuildContext {
  const git::Repository& repository;
  git::Worktrees& worktrees;
  Supervisor& supervisor;
  ProgressObserver& observer;
  bool for_profiles = false;
  std::string only_package;  // If it is set, others may be left out.
  Sided<SideFolders> folders;
};

// Links both sides again, with their code at other addresses. Returns a warning if that cannot be
// done, and otherwise an empty text.
absl::StatusOr<std::string> Relink(ProgramPair& program, int layout, uint32_t seed,
                                   Supervisor& supervisor);

// A base that cannot be built is only a warning, so that it does not block the change that mends
// it. The result lasts until the next build in this context. REQUIRES: the experiment has two
// variants.
absl::StatusOr<SuiteBuilds> BuildSuites(const Experiment& experiment, BuildContext& context);

}  // namespace benchsieve::run
