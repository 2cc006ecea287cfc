// Allocates and fills the operands of a plan, which are the vectors and matrices that its calls
// use.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "kernel/plan.h"
#include "os/mapping.h"

namespace benchsieve::kernel {

// Asks the system how large this machine's cache and memory are.
MemorySizes MachineMemorySizes();

// Fails unless each file that fills an operand has enough cells.
absl::Status CheckFiles(const Plan& plan);

// The plan must outlive it. A cell's value depends only on the operand's name and the cell's
// position, so all samples and variants compute with the same numbers.
class Memory {
 public:
  // Also fills all of it, so that no timed call has to fault a page in.
  static absl::StatusOr<Memory> Allocate(const Plan& plan);

  // Returns the first cell of an operand for one step of one repetition.
  std::byte* At(size_t operand, size_t step, int64_t repetition = 0) const;

  // Gives those cells their first values again.
  void Refill(size_t operand, size_t step, int64_t repetition) const;

 private:
  explicit Memory(const Plan& plan) : plan_(&plan) {}

  void FillAll(size_t operand) const;

  const Plan* plan_;
  std::vector<Mapping> blocks_;
  std::map<std::string, std::string> files_;
};

}  // namespace benchsieve::kernel
