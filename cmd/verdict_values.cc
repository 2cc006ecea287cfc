#include "cmd/verdict_values.h"

#include <unistd.h>

#include "gate/policy.h"
#include "gate/settings.h"
#include "io/descriptor.h"
#include "record/unit.h"

namespace benchsieve {

absl::StatusOr<double> ParseFalseAlarms(std::string_view text) {
  ASSIGN_OR_RETURN(const double chance, ParsePercent(text));
  if (IsChanceOfFalseAlarms(chance)) return chance;
  return Error("%s is not above 0%% and at most 50%%", Quoted(text));
}

absl::Status SetThreshold(std::string_view text, double& general,
                          std::map<std::string, double>& by_unit) {
  const size_t equals = text.rfind('=');
  if (equals == 0) return Error("%s lacks its unit, as in allocs/op=0%%", Quoted(text));
  ASSIGN_OR_RETURN(const double threshold, ParsePercent(text.substr(equals + 1)));
  (equals == std::string_view::npos ? general : by_unit[Tidy(text.substr(0, equals)).text]) =
      threshold;
  return absl::OkStatus();
}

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
