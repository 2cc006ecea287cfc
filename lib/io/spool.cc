#include "io/spool.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

#include "io/temporary.h"

namespace benchsieve {

void Spool::Append(std::string_view bytes) {
  if (!status_.ok()) return;
  tail_ += bytes;
  // Once there is a file, pieces that stay in the CPU's cache are the cheapest to write.
  constexpr size_t kPiece = size_t{128} << 10;
  if (tail_.size() > (file_.is_open() ? kPiece : most_in_memory_)) status_ = Spill();
}

absl::Status Spool::Spill() {
  if (!file_.is_open()) {
    std::string path = TemporaryRoot() + "/benchsieve-XXXXXX";
    file_ = Descriptor(mkostemp(path.data(), O_CLOEXEC));
    if (file_.is_open()) unlink(path.c_str());
  }
  if (!file_.is_open() || !WriteAll(file_.get(), tail_)) {
    return ErrnoError(TemporaryRoot(), "write a temporary file (TMPDIR sets the folder)");
  }
  file_size_ += tail_.size();
  tail_.clear();
  return absl::OkStatus();
}

absl::StatusOr<size_t> Spool::ReadAt(size_t offset, std::span<char> buffer) const {
  RETURN_IF_ERROR(status_);
  if (offset >= file_size_) return tail_.copy(buffer.data(), buffer.size(), offset - file_size_);
  const ssize_t count =
      pread(file_.get(), buffer.data(), buffer.size(), static_cast<off_t>(offset));
  if (count <= 0) return ErrnoError(TemporaryRoot(), "read a temporary file");
  return static_cast<size_t>(count);
}

void Spool::MoveTo(Output& out) {
  char buffer[size_t{1} << 16];
  for (size_t offset = 0;;) {
    const absl::StatusOr<size_t> count = ReadAt(offset, buffer);
    if (!count.ok()) out.Fail(count.status());
    if (count.value_or(0) == 0) break;
    out.Write({buffer, *count});
    offset += *count;
  }
  Clear();
}

absl::StatusOr<size_t> SpoolSource::Read(std::span<char> buffer) {
  ASSIGN_OR_RETURN(const size_t count, spool_.ReadAt(offset_, buffer));
  offset_ += count;
  return count;
}

absl::Status SpoolSource::Rewind() {
  offset_ = 0;
  return absl::OkStatus();
}

}  // namespace benchsieve
