#include "io/save.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>

#include "io/descriptor.h"

namespace benchsieve {
namespace {

bool Write(const std::string& path, int mode, std::string_view bytes) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | mode, 0666));
  return file.is_open() && WriteAll(file.get(), bytes);
}

}  // namespace

absl::Status SaveFile(const std::string& path, std::string_view bytes) {
  struct stat info = {};
  if (lstat(path.c_str(), &info) == 0 && !S_ISREG(info.st_mode)) {
    return Write(path, O_TRUNC, bytes) ? absl::OkStatus() : ErrnoError(path, "write");
  }
  const std::string draft = absl::StrFormat("%s.%d.tmp", path, getpid());
  if (Write(draft, O_EXCL, bytes) && std::rename(draft.c_str(), path.c_str()) == 0) {
    return absl::OkStatus();
  }
  absl::Status failure = ErrnoError(path, "write");
  unlink(draft.c_str());
  return failure;
}

absl::Status AppendToFile(const std::string& path, std::string_view bytes) {
  return Write(path, O_APPEND, bytes) ? absl::OkStatus() : ErrnoError(path, "write");
}

}  // namespace benchsieve
