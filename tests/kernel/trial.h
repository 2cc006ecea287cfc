// Runs a plan once on a real library, and reads its operands.
#pragma once

#include <algorithm>
#include <iterator>
#include <string>
#include <vector>

#include "kernel/execute.h"
#include "tests/kernel/plans.h"
#include "text/diagnostic.h"

namespace benchsieve::kernel {

// A copy of a view's cells, without the gaps.
template <typename Cell>
struct Matrix {
  Cell operator()(int64_t row, int64_t col) const { return cells[row + col * rows]; }

  int64_t rows = 0;
  std::vector<Cell> cells;
};

class Trial {
 public:
  explicit Trial(const std::string& yaml, const Point& point = {})
      : plan(PlanOf(yaml, point).value()), memory(Memory::Allocate(plan).value()) {}

  absl::StatusOr<Timing> Run(const std::string& library = "libopenblas.so.0") const {
    return Execute(plan, Library::Load(library).value(), memory, options);
  }

  template <typename Cell = double>
  Matrix<Cell> Read(std::string_view name, size_t step = 0, int64_t repetition = 0) const {
    const Operand* operand = FindByName(plan.operands, name);
    const View& view = operand->views[step];
    const auto* first =
        reinterpret_cast<const Cell*>(memory.At(operand - plan.operands.data(), step, repetition));
    Matrix<Cell> matrix = {view.rows};
    for (int64_t col = 0; col < view.cols; ++col) {
      std::copy_n(first + col * view.ld, view.rows, std::back_inserter(matrix.cells));
    }
    return matrix;
  }

  Plan plan;
  Memory memory;
  ExecuteOptions options = {.warmup = 0, .min_time = {}};  // One repetition.
};

}  // namespace benchsieve::kernel
