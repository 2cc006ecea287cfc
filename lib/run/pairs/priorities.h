// Decides which benchmarks to measure next, so that the time goes where the doubt is.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "run/process/supervisor.h"

namespace benchsieve::run {

// Where one benchmark stands after the latest look at the samples.
struct BenchmarkStanding {
  size_t layouts = 0;    // In how many it has been measured.
  bool is_done = false;  // It cannot be measured, or need not be.
  bool is_open = false;  // More samples could settle it.
  double estimate = 0;   // These two are slowdowns less the threshold, as fractions.
  double worst_case = 0;
  bool has_regressed = false;  // In any unit.
};

class Priorities {
 public:
  // With `fixed_layouts`, every benchmark is measured in just so many.
  explicit Priorities(std::optional<size_t> fixed_layouts) : fixed_layouts_(fixed_layouts) {}

  // Returns the indexes of the benchmarks for the next layout, or none if the answer is clear.
  // `has_failed` says that the gate fails already, and `now` is the time spent so far.
  std::vector<size_t> Choose(std::span<const BenchmarkStanding> standings, bool has_failed,
                             Seconds now);

 private:
  std::optional<size_t> fixed_layouts_;
  bool was_wide_ = true;
  Seconds last_choice_{};
  Seconds credit_{};  // How much longer the leading suspects may have the machine to themselves.
};

}  // namespace benchsieve::run
