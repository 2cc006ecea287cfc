// Tells when the two sides of a program cannot differ in speed, and so need no measuring. They must
// have the same bytes, and their benchmarks must read none of the files that the change touched.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "git/repository.h"
#include "run/pairs/benchmark_runner.h"

namespace benchsieve::run {

bool HaveSameBytes(const Sided<SuiteProgram>& programs);

// Returns the changed files that a benchmark might read, such as templates and settings. Source
// code is left out, since the program's bytes show its changes, and so is prose.
absl::StatusOr<std::vector<std::string>> ChangedDataFiles(const git::Repository& repository,
                                                          const std::vector<std::string>& commits);

// Runs each benchmark once, and returns false if it is certain that none opened any of the files.
absl::StatusOr<bool> MayRead(std::span<const BenchmarkOnSide> benchmarks,
                             std::span<const std::string> paths, BenchmarkRunner& runner);

}  // namespace benchsieve::run
