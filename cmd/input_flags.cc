#include "cmd/input_flags.h"

#include <memory>
#include <utility>

#include "cmd/format_flags.h"
#include "extract/report.h"

namespace benchsieve {

void InputFlags::Declare(Flags& flags) {
  flags.Section("Reading");
  DeclareFormatFlags(flags, options_);
  flags.Text("spec", "SPEC",
             "read raw logs with this spec: a file, or a name from 'extract --list'", spec_);
  spec_flags_.Declare(flags);
}

absl::StatusOr<ReadOptions> InputFlags::Options() const {
  ReadOptions options = options_;
  RETURN_IF_ERROR(UseSpec(options));
  return options;
}

absl::Status InputFlags::UseSpec(ReadOptions& options) const {
  if (spec_.empty()) {
    const std::string_view stray = spec_flags_.FirstGiven();
    return stray.empty() ? absl::OkStatus() : Error("%s needs --spec", stray);
  }
  if (!options.formats.from.empty()) return Error("--spec reads raw logs, so leave out --from");
  ASSIGN_OR_RETURN(extract::Spec loaded, extract::LoadSpec(spec_, spec_flags_.options));
  options.custom_reader = [spec = std::make_shared<extract::Spec>(std::move(loaded)),
                           directory = spec_flags_.directory](Recorder& recorder) {
    for (const Diagnostic& warning : std::exchange(spec->warnings, {})) {
      recorder.Warn(0, warning.ToString());
    }
    return extract::ReadLog(*spec, directory, recorder);
  };
  return absl::OkStatus();
}

}  // namespace benchsieve
