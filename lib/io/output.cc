#include "io/output.h"

#include <unistd.h>

#include <cerrno>

#include "io/descriptor.h"

namespace benchsieve {

void FileOutput::Write(std::string_view bytes) {
  constexpr size_t kBufferSize = size_t{1} << 16;
  if (buffer_.size() + bytes.size() <= kBufferSize) {
    buffer_ += bytes;
    return;
  }
  Send(buffer_);
  buffer_.clear();
  Send(bytes);
}

absl::Status FileOutput::Flush() {
  Send(buffer_);
  buffer_.clear();
  return Output::Flush();
}

bool FileOutput::IsTerminal() const { return isatty(fd_) == 1; }

void FileOutput::Send(std::string_view bytes) {
  if (stopped_ || WriteAll(fd_, bytes)) return;
  stopped_ = true;
  if (errno != EPIPE) Fail(ErrnoError(name_, "write"));
}

}  // namespace benchsieve
