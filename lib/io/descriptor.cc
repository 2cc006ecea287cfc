#include "io/descriptor.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace benchsieve {
namespace {

// Some CI runners hand out pipes that do not block.
bool CanRetry(int fd, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd request = {.fd = fd, .events = event};
  return poll(&request, 1, -1) >= 0 || errno == EINTR;
}

}  // namespace

Descriptor::~Descriptor() {
  if (is_open()) close(fd_);
}

absl::Status ErrnoError(std::string_view what, std::string_view action) {
  return Error("%s: cannot %s: %s", what, action, std::generic_category().message(errno));
}

bool WriteAll(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(fd, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<size_t>(count));
    } else if (!CanRetry(fd, POLLOUT)) {
      return false;
    }
  }
  return true;
}

ptrdiff_t ReadSome(int fd, std::span<char> buffer) {
  while (true) {
    const ssize_t count = read(fd, buffer.data(), buffer.size());
    if (count >= 0 || !CanRetry(fd, POLLIN)) return count;
  }
}

}  // namespace benchsieve
