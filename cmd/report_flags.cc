#include "cmd/report_flags.h"

#include <unistd.h>

#include "io/descriptor.h"

namespace benchsieve {

absl::Status CheckSavedPath(const std::string& path, const std::string& coming_folder) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const auto as_folder = [&](const fs::path& name) {
    return (fs::absolute(name, ignored) / "").lexically_normal().string();
  };
  const fs::file_status status = fs::status(path, ignored);
  if (fs::is_directory(status)) return Error("--save: %s is a folder; name a file in it", path);
  const std::string folder = as_folder(fs::absolute(path, ignored).parent_path());
  if (!coming_folder.empty() && !fs::exists(folder, ignored) &&
      as_folder(coming_folder).starts_with(folder))
    return absl::OkStatus();
  // A device is written in place, and so is a descriptor such as /dev/stdout.
  const bool is_in_place =
      fs::is_other(status) || (fs::exists(status) && fs::is_symlink(path, ignored));
  if (access((is_in_place ? path : folder).c_str(), W_OK) != 0)
    return ErrnoError("--save: " + path, "write");
  return absl::OkStatus();
}

}  // namespace benchsieve
