#include "cmd/input_flags.h"

#include <memory>
#include <utility>

#include "cmd/format_flags.h"
#include "cmd/reading_bar.h"
#include "extract/report.h"
#include "io/parallel.h"
#include "text/parse_number.h"

namespace benchsieve {
namespace {

absl::Status LimitThreads(const std::string& text) {
  const ParsedNumber<int64_t> jobs = ParseInteger(text);
  if (!jobs.ok() || jobs.value < 1)
    return Error("%s is not a whole number from 1 up", Quoted(text));
  SetJobs(jobs.value);
  return absl::OkStatus();
}

}  // namespace

void InputFlags::Declare(Flags& flags) {
  flags.Section("Reading");
  DeclareFormatFlags(flags, options_);
  flags.Text("spec", "SPEC",
             "read raw logs with this spec: a file, or a name from 'extract --list'", spec_);
  spec_flags_.Declare(flags);
  flags.Value("jobs", "N", "use at most N threads (default: one for each usable CPU)",
              LimitThreads);
}

absl::StatusOr<ReadOptions> InputFlags::Options() const {
  ReadOptions options = options_;
  RETURN_IF_ERROR(UseSpec(options));
  if (CanShowProgress()) options.observer = std::make_shared<ReadingBar>();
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
