#include "io/output.h"

#include <unistd.h>

#include <cerrno>
#include <utility>

#include "io/descriptor.h"
#include "text/escape/terminal.h"

namespace benchsieve {

FileOutput::FileOutput(int fd, std::string name)
    : appender_(fd), name_(std::move(name)), is_terminal_(isatty(fd) == 1) {}

void FileOutput::Write(std::string_view bytes) {
  constexpr size_t kBufferSize = size_t{1} << 16;
  if (bytes.size() >= kBufferSize && !is_terminal_) {
    Send(std::exchange(buffer_, {}));
    return Send(bytes);
  }
  buffer_ += bytes;
  if (buffer_.size() < kBufferSize) return;
  // Whole lines go out, so that no character is cut in two on its way to a terminal.
  const size_t end = is_terminal_ ? buffer_.rfind('\n') + 1 : buffer_.size();
  Send(std::string_view(buffer_).substr(0, end));
  buffer_.erase(0, end);
}

absl::Status FileOutput::Flush() {
  Send(buffer_);
  buffer_.clear();
  appender_.Keep();
  return Output::Flush();
}

void FileOutput::Send(std::string_view bytes) {
  if (stopped_ || (is_terminal_ ? appender_.Write(SafeForTerminal(bytes)) : appender_.Write(bytes)))
    return;
  stopped_ = true;
  if (errno != EPIPE) Fail(ErrnoError(name_, "write"));
}

}  // namespace benchsieve
