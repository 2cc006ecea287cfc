#include "cmd/input_flags.h"

#include <memory>

#include "cmd/format_flags.h"
#include "cmd/reading_bar.h"
#include "extract/ready_specs.h"
#include "input/settings.h"
#include "os/parallel.h"
#include "text/number/parse.h"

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
  flags.Suggest(NamesOf(extract::ReadySpecs()));
  spec_flags_.Declare(flags);
  flags.Value("jobs", "N", "use at most N threads (default: one for each usable CPU)",
              LimitThreads);
}

absl::StatusOr<ReadOptions> InputFlags::Options() const {
  ReadOptions options = options_;
  if (!spec_.empty()) {
    RETURN_IF_ERROR(UseSpec(spec_, spec_flags_.options, spec_flags_.directory, options));
  } else if (const std::string_view stray = spec_flags_.FirstGiven(); !stray.empty()) {
    return Error("%s needs --spec", stray);
  }
  if (CanShowProgress()) options.observer = std::make_shared<ReadingBar>();
  return options;
}

}  // namespace benchsieve
