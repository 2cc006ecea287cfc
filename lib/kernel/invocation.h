// Binds a planned call to its function and to the addresses of its operands, so that making the
// call adds next to nothing to its time.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "kernel/library.h"
#include "kernel/memory.h"

namespace benchsieve::kernel {

// The memory must outlive it. One thread at a time may use it.
class Invocation {
 public:
  static absl::StatusOr<Invocation> Prepare(const Plan& plan, const PlannedCall& call,
                                            Function function, const Memory& memory);
  Invocation(Invocation&&) noexcept;
  ~Invocation();

  // Calls the function once for each of the next `count` repetitions.
  void Repeat(int64_t count);

  // Returns what the last call left in `info`, or 0 if there is no such argument.
  int32_t info() const { return info_ == nullptr ? 0 : *info_; }

 private:
  struct FfiCall;
  // An argument that moves on to the operand's next copy at each repetition.
  struct Cursor {
    size_t argument;
    intptr_t first;
    intptr_t stride;
    intptr_t last;
  };
  struct alignas(16) Chunk {
    std::byte bytes[16];
  };

  explicit Invocation(Function function);

  void* Keep(std::string_view bytes);
  absl::Status PrepareFfiCall(const PlannedCall& call);

  Function function_;
  std::vector<intptr_t> words_;  // Each argument: an integer, or an address.
  std::vector<Cursor> cursors_;
  std::vector<std::vector<Chunk>> values_;
  const int32_t* info_ = nullptr;
  std::unique_ptr<FfiCall> ffi_call_;  // Null if a plain function pointer will do.
};

}  // namespace benchsieve::kernel
