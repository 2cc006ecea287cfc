// Buffers bytes of any amount for later use, in a temporary file once they outgrow a limit.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "io/descriptor.h"
#include "io/output.h"
#include "io/source.h"

namespace benchsieve {

// Keeps bytes in memory while they are few, and then in a temporary file with no name. A failure to
// store them is reported only when they are read, since often they never are.
class Spool {
 public:
  explicit Spool(size_t most_in_memory = size_t{4} << 20) : most_in_memory_(most_in_memory) {}

  void Append(std::string_view bytes);
  void Clear() { *this = Spool(most_in_memory_); }

  // Copies bytes from `offset` on, and returns how many: 0 only at the end.
  absl::StatusOr<size_t> ReadAt(size_t offset, std::span<char> buffer) const;

  // Writes everything to `out`, and clears the spool. A failure becomes that of `out`.
  void MoveTo(Output& out);

 private:
  absl::Status Spill();

  size_t most_in_memory_;
  Descriptor file_;
  size_t file_size_ = 0;
  std::string tail_;  // What follows the file's bytes.
  absl::Status status_;
};

// Reads a spool, which must outlive it.
class SpoolSource final : public Source {
 public:
  explicit SpoolSource(const Spool& spool) : spool_(spool) {}

  absl::StatusOr<size_t> Read(std::span<char> buffer) override;
  absl::Status Rewind() override;

 private:
  const Spool& spool_;
  size_t offset_ = 0;
};

// Output that waits in a spool until it is known to be whole.
class HeldOutput final : public Output {
 public:
  void Write(std::string_view bytes) override { spool_.Append(bytes); }

  absl::Status MoveTo(Output& out) {
    RETURN_IF_ERROR(Flush());
    spool_.MoveTo(out);
    return absl::OkStatus();
  }

 private:
  Spool spool_;
};

}  // namespace benchsieve
