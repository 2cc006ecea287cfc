#include "input/settings.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "extract/report.h"

namespace benchsieve {

std::vector<std::string_view> FormatNames() {
  std::vector<std::string_view> names = NamesOf(formats::AllFormats());
  for (const exchange::Format& format : exchange::AllFormats()) names.push_back(format.name);
  return names;
}

absl::Status UseFormat(const std::string& name, ReadOptions& options) {
  const std::vector<std::string_view> names = FormatNames();
  if (std::ranges::count(names, name) == 0) {
    const std::string hint = DidYouMean(name, names);
    return Error("unknown format %s%s", Quoted(name),
                 hint.empty() ? "; 'benchsieve convert --list' names them" : hint);
  }
  options.formats.from = name;
  return absl::OkStatus();
}

absl::Status UseSpec(extract::Spec spec, const std::string& directory, ReadOptions& options) {
  if (!options.formats.from.empty()) {
    return Error("%s reads raw logs, so leave out --from", spec.is_of_patterns ? "-e" : "--spec");
  }
  options.custom_reader = [shared = std::make_shared<extract::Spec>(std::move(spec)), directory](
                              std::optional<std::string_view> text, Recorder& recorder) {
    for (const Diagnostic& warning : std::exchange(shared->warnings, {})) {
      recorder.Warn(0, warning.ToString());
    }
    return extract::ReadLog(*shared, {recorder.input().path, directory, text}, recorder);
  };
  return absl::OkStatus();
}

}  // namespace benchsieve
