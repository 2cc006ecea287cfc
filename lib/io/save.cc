#include "io/save.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>

#include "io/appender.h"
#include "io/descriptor.h"

namespace benchsieve {
namespace {

bool Write(const std::string& path, int mode, std::string_view bytes) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | mode, 0666));
  // NFS tells of a full disk only when a descriptor is closed.
  return file.is_open() && Appender(file.get()).Write(bytes) && close(dup(file.get())) == 0;
}

// Stops at a link of /proc, which stands for an open descriptor and not for a name.
std::string FollowLinks(std::filesystem::path path) {
  constexpr int kMostLinks = 40;
  for (int count = 0; count < kMostLinks; ++count) {
    std::error_code error;
    const std::filesystem::path target = read_symlink(path, error);
    if (error || canonical(path.parent_path(), error).string().starts_with("/proc/")) break;
    path = path.parent_path() / target;
  }
  return path;
}

}  // namespace

absl::Status SaveFile(const std::string& path, std::string_view bytes) {
  const std::string target = FollowLinks(path);
  struct stat info = {};
  const bool exists = lstat(target.c_str(), &info) == 0;
  if (exists && !S_ISREG(info.st_mode)) {
    return Write(path, O_TRUNC, bytes) ? absl::OkStatus() : ErrnoError(path, "write");
  }
  const std::string draft = absl::StrFormat("%s.%d.tmp", target, getpid());
  if (Write(draft, O_EXCL, bytes)) {
    if (exists) chmod(draft.c_str(), info.st_mode & 0777);
    if (std::rename(draft.c_str(), target.c_str()) == 0) return absl::OkStatus();
  }
  absl::Status failure = ErrnoError(path, "write");
  unlink(draft.c_str());
  return failure;
}

absl::Status MakeEmptyFolder(const std::string& path) {
  std::error_code error;
  std::filesystem::remove_all(path, error);
  if (!error) std::filesystem::create_directories(path, error);
  return error ? Error("%s: cannot make this folder: %s", path, error.message()) : absl::OkStatus();
}

absl::Status AppendToFile(const std::string& path, std::string_view bytes) {
  return Write(path, O_APPEND, bytes) ? absl::OkStatus() : ErrnoError(path, "write");
}

}  // namespace benchsieve
