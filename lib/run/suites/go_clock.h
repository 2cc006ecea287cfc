// Lets Go's benchmarks report the CPU time of their timed part.
//
// Package testing reads only the wall clock, and the CPU time of the whole process is blurred by
// its start and its set-up. So the tests are built with `-overlay`, which swaps one small file of
// that package for a copy that can read the CPU clock. Nothing in Go's own folder changes.
#pragma once

#include <optional>
#include <string>

#include "run/suites/suite.h"

namespace benchsieve::run {

// While this variable is set, such a program's ns/op is CPU time.
constexpr char kGoCpuClockVariable[] = "BENCHSIEVE_CPU_CLOCK";
// And if this one is, its CPU profile takes more samples than the usual 100 a second.
constexpr char kGoFastProfileVariable[] = "BENCHSIEVE_FAST_PROFILE";

// Returns the flag for `go test`, or nothing if this Go cannot take it. That is so before 1.23, and
// for a toolchain in the module cache.
std::optional<std::string> GoCpuClockFlag(const SuiteSide& side);

}  // namespace benchsieve::run
