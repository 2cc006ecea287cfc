#include "git/run_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <optional>

#include "io/glob.h"
#include "io/temporary.h"
#include "os/environment.h"
#include "text/strings.h"

namespace benchsieve::git {
namespace {

// Others may write in the temporary folder, and must not get to choose the code that we run.
bool MakePrivateFolder(const std::filesystem::path& path) {
  std::error_code ignored;
  create_directories(path.parent_path(), ignored);
  mkdir(path.c_str(), 0700);
  struct stat info = {};
  return lstat(path.c_str(), &info) == 0 && S_ISDIR(info.st_mode) && info.st_uid == geteuid() &&
         (info.st_mode & 0022) == 0;
}

// The folder N belongs to whoever has locked the file N.lock. Those files are never removed, so two
// runs cannot lock different files of one name.
std::optional<RunFolder> ClaimIn(const std::string& root,
                                 const std::function<void(const std::string&)>& clear) {
  std::optional<RunFolder> claimed;
  for (int number = 1;; ++number) {
    const std::string path = Concat(root, '/', std::to_string(number));
    Descriptor lock(
        open((path + ".lock").c_str(), O_RDWR | O_CLOEXEC | (claimed ? 0 : O_CREAT), 0600));
    if (!lock.is_open()) return claimed;
    if (flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
      if (errno == EWOULDBLOCK) continue;
      return claimed;
    }
    if (PathExists(path)) clear(path);
    if (claimed || PathExists(path)) continue;
    if (mkdir(path.c_str(), 0700) != 0) return std::nullopt;
    claimed = RunFolder{path, std::move(lock)};
  }
}

}  // namespace

absl::StatusOr<RunFolder> ClaimRunFolder(const std::string& checkout,
                                         const std::function<void(const std::string&)>& clear) {
  std::string cache(EnvironmentVariable("XDG_CACHE_HOME"));
  if (cache.empty() && !EnvironmentVariable("HOME").empty())
    cache = Concat(EnvironmentVariable("HOME"), "/.cache");
  const std::string name = "benchsieve-runs-" + std::to_string(geteuid());
  for (const std::string& place : {cache, TemporaryRoot()}) {
    std::error_code error;
    const std::string root =
        std::filesystem::weakly_canonical(std::filesystem::absolute(place, error), error) / name;
    if (place.empty() || error || (!checkout.empty() && root.starts_with(checkout + '/'))) continue;
    if (!MakePrivateFolder(root)) continue;
    if (std::optional<RunFolder> folder = ClaimIn(root, clear)) return *std::move(folder);
  }
  return Error(
      "cannot make a folder for worktrees outside the checkout; set XDG_CACHE_HOME to a place for "
      "it");
}

}  // namespace benchsieve::git
