#include "io/appender.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "io/descriptor.h"

namespace benchsieve {
namespace {

int64_t SizeIfRegular(int fd) {
  struct stat info = {};
  return fstat(fd, &info) == 0 && S_ISREG(info.st_mode) ? info.st_size : -1;
}

}  // namespace

bool Appender::Write(std::string_view bytes) {
  if (bytes.empty()) return true;
  if (!start_) start_ = SizeIfRegular(fd_);
  if (*start_ < 0) return WriteAll(fd_, bytes);
  while (!bytes.empty()) {
    const ssize_t count = write(fd_, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<size_t>(count));
      written_ += count;
    } else if (const int cause = errno; cause != EINTR) {
      TakeBack();
      errno = cause;
      return false;
    }
  }
  return true;
}

void Appender::TakeBack() const {
  if (!start_ || written_ == 0 || SizeIfRegular(fd_) != *start_ + written_) return;
  // The offset may be shared with standard error, whose message would otherwise follow a hole.
  if (ftruncate(fd_, *start_) == 0) lseek(fd_, *start_, SEEK_SET);
}

}  // namespace benchsieve
