// Resolves a program at one point of an experiment, so that every argument has its value and every
// operand its layout.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "kernel/program.h"
#include "text/yaml/place.h"

namespace benchsieve::kernel {

// The part of an operand that one step uses, measured in cells. A step is one value of the sum
// variable.
struct View {
  int64_t rows = 0;  // A vector's gaps count too.
  int64_t cols = 1;
  int64_t ld = 1;
  int64_t start = 0;
  std::string file;  // For Fill::kFile.
};

struct Operand {
  std::string name;
  YamlPlace place;
  const CellType* type = nullptr;
  Fill fill = Fill::kRandom;
  bool refilled = false;       // If set, it is filled again before each use.
  bool copy_per_step = false;  // If not set, all views start at 0.
  std::vector<View> views;     // One for each step.
  // The number of copies that repetitions take turns with, to keep the cache cold. Repetition r
  // finds the views `r % ring * ring_stride` cells further on.
  int64_t ring = 1;
  int64_t ring_stride = 0;
  int64_t cells = 0;
  int64_t widest_step = 1;  // The largest stride or leading dimension.

  int64_t bytes() const { return cells * static_cast<int64_t>(type->bytes); }
};

struct Argument {
  enum class Kind { kValue, kPointer, kOperand, kInfo };

  Kind kind = Kind::kPointer;
  const CellType* type = nullptr;
  std::string bytes;   // The value, or what the pointer leads to.
  size_t operand = 0;  // An index of Plan::operands.
  std::string shown;   // Such as `m=64`; empty for Fortran's hidden arguments.
};

struct PlannedCall {
  size_t step = 0;
  size_t call = 0;  // An index of Plan::kernels.
  std::vector<Argument> arguments;
};

// Says whether the steps of the sum, and the calls of a step, may run at once.
struct Parallel {
  bool sum = false;
  bool calls = false;

  bool any() const { return sum || calls; }
};

// The layout of operands depends on these.
struct MemorySizes {
  int64_t cache_bytes = 0;  // The size of the largest cache.
  int64_t memory_bytes = 0;
};

struct Plan {
  std::vector<std::string> kernels;          // One for each call of the program.
  std::vector<std::optional<double>> flops;  // For each call, added up over the steps.
  std::vector<std::string> steps;            // `j=64`; one empty text if there is no sum.
  std::vector<PlannedCall> calls;            // All calls of a step come before the next step.
  std::vector<Operand> operands;
  Parallel parallel;
};

// `steps` has all variables, once for each value of the sum variable or else once.
// Errors are `PATH:LINE: cause`.
absl::StatusOr<Plan> Resolve(const Program& program, std::span<const expr::Map> steps,
                             Parallel parallel, const MemorySizes& sizes);

// Returns a line such as `j=64: dpotrf(uplo=L, n=64, A=A11, lda=64, info)`.
std::string Describe(const Plan& plan, const PlannedCall& call);

// Returns a line for each call, and one for each operand.
std::vector<std::string> Describe(const Plan& plan);

}  // namespace benchsieve::kernel
