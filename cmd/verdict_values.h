// The values of flags that `gate` and `trend` share.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "record/record.h"
#include "render/common/style.h"
#include "text/diagnostic.h"
#include "text/status.h"

namespace benchsieve {

absl::StatusOr<double> ParseFalseAlarms(std::string_view text);

// `PERCENT` sets `general`, and `UNIT=PERCENT` an entry of `by_unit`.
absl::Status SetThreshold(std::string_view text, double& general,
                          std::map<std::string, double>& by_unit);

// `FORMAT=PATH`, where FORMAT is the name of a row of `formats`.
template <typename Formats, typename Format>
absl::Status AddSavedFile(std::string_view text, const Formats& formats,
                          std::vector<std::pair<const Format*, std::string>>& files) {
  const size_t equals = text.find('=');
  const Format* format = FindByName(formats, text.substr(0, equals));
  if (format == nullptr || equals >= text.size() - 1) {
    return Error("%s is not FORMAT=PATH, where FORMAT is %s", Quoted(text),
                 ListAlternatives(NamesOf(formats)));
  }
  if (text.substr(equals + 1) == "-") return Error("for standard output, use --format");
  files.emplace_back(format, text.substr(equals + 1));
  return absl::OkStatus();
}

// Fails if a report could not be saved later. `coming_folder`, if any, will have been made by then.
absl::Status CheckSavedPath(const std::string& path, const std::string& coming_folder);

// The report as `canvas` would show it, but for a file, and so without colour.
template <typename Format, typename Report>
std::string RenderPlain(const Format& format, const Report& report, bool list_all,
                        const Canvas& canvas) {
  TextOutput text;
  Canvas plain = {text, canvas.notes, {.ascii = canvas.style.ascii}};
  format.write(report, list_all, plain);
  return text.text();
}

// Results may be all that is left of a long run, so no report takes their place.
template <typename Format>
absl::Status RefuseToReplace(const Input& input,
                             const std::vector<std::pair<const Format*, std::string>>& files) {
  for (const auto& [format, path] : files) {
    std::error_code no_such_file;
    if (!std::filesystem::equivalent(path, input.path, no_such_file)) continue;
    return Error("--save: %s is an input; choose another path", path);
  }
  return absl::OkStatus();
}

}  // namespace benchsieve
