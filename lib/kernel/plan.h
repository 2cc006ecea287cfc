// A program at one point: every argument has its value, and every operand its layout.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "kernel/capacity.h"
#include "kernel/program.h"
#include "text/yaml/place.h"

namespace benchsieve::kernel {

// The part of an operand that one step, a value of the sum variable, uses. In cells.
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
  bool refilled = false;       // Before each use but the first.
  bool copy_per_step = false;  // Else all views start at 0.
  std::vector<View> views;     // One for each step.
  // Repetition r finds the views `r % ring * ring_stride` cells further on.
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
  std::string shown;   // `m=64`. Empty for what Fortran hides.
};

struct PlannedCall {
  size_t step = 0;
  size_t call = 0;  // An index of Plan::kernels.
  std::vector<Argument> arguments;
};

// What may run at once.
struct Parallel {
  bool sum = false;
  bool calls = false;

  bool any() const { return sum || calls; }
};

struct Plan {
  std::vector<std::string> kernels;          // One for each call of the program.
  std::vector<std::optional<double>> flops;  // Likewise, added up over the steps.
  std::vector<std::string> steps;            // `j=64`; one empty text if there is no sum.
  std::vector<PlannedCall> calls;            // Step by step.
  std::vector<Operand> operands;
  Parallel parallel;
};

// `steps` has all variables, once for each value of the sum variable or else once.
// Errors are `PATH:LINE: cause`.
absl::StatusOr<Plan> Resolve(const Program& program, std::span<const expr::Map> steps,
                             Parallel parallel, const Capacity& capacity);

// `j=64: dpotrf(uplo=L, n=64, A=A11, lda=64, info)`.
std::string Describe(const Plan& plan, const PlannedCall& call);

// A line for each call, and one for each operand.
std::vector<std::string> Describe(const Plan& plan);

}  // namespace benchsieve::kernel
