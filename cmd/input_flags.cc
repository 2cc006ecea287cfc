#include "cmd/input_flags.h"

#include <chrono>
#include <memory>

#include "cmd/status_line.h"
#include "extract/patterns.h"
#include "extract/spec.h"
#include "input/settings.h"
#include "os/parallel.h"
#include "text/number/parse.h"

namespace benchsieve {
namespace {

// A bar on the terminal, once reading has taken a second.
class ReadingBar final : public ReadObserver {
 public:
  void Advance(size_t bytes, std::optional<size_t> total) override {
    const Clock::time_point now = Clock::now();
    if (now < (line_.is_clear() ? first_due_ : next_due_)) return;
    next_due_ = now + std::chrono::milliseconds(100);
    const double megabytes = static_cast<double>(bytes) / 1e6;
    if (total.value_or(0) > 0) {
      const double all = static_cast<double>(*total) / 1e6;
      line_.Draw(
          absl::StrFormat("%s read %.0f of %.0f MB", ProgressBar(megabytes / all), megabytes, all));
    } else if (megabytes >= 1) {
      // A slow pipe with less than that is a harness at work, which may use the terminal itself.
      line_.Draw(absl::StrFormat("read %.0f MB", megabytes));
    }
  }

  void Pause() override { line_.Clear(); }

 private:
  using Clock = std::chrono::steady_clock;

  StatusLine line_;
  Clock::time_point first_due_ = Clock::now() + std::chrono::seconds(1);
  Clock::time_point next_due_;
};

struct ColumnFlag {
  const char* name;
  const char* placeholder;
  const char* help;
  formats::ColumnChoice::Role role;
};
constexpr ColumnFlag kColumnFlags[] = {
    {"csv-name", "COLUMN", "the column of a table that names the benchmark, by header or number",
     formats::ColumnChoice::Role::kName},
    {"csv-param", "COLUMN", "a column that tells benchmarks apart (repeatable)",
     formats::ColumnChoice::Role::kParameter},
    {"csv-measure", "COLUMN[=UNIT]", "a column of measurements, such as time=ms (repeatable)",
     formats::ColumnChoice::Role::kMeasurement},
    {"csv-ignore", "COLUMN", "a column to leave out (repeatable)",
     formats::ColumnChoice::Role::kIgnored},
};

absl::Status LimitThreads(const std::string& text) {
  const ParsedNumber<int64_t> jobs = ParseInteger(text);
  if (!jobs.ok() || jobs.value < 1)
    return Error("%s is not a whole number from 1 up", Quoted(text));
  SetJobs(jobs.value);
  return absl::OkStatus();
}

}  // namespace

void SpecFlags::Declare(Flags& flags) {
  flags.Text("test", "NAME", "the test to use, if the spec is a Pavilion suite", options.test);
  flags.Texts("var", "NAME=VALUE", "set a variable of the spec (repeatable)", options.variables);
  flags.Text("dir", "DIR", "where the spec's files and commands are (default: each log's folder)",
             options.directory);
  flags.Switch("allow-commands", "let the spec run its shell commands", options.allow_commands);
}

void SpecFlags::DeclarePatterns(Flags& flags) {
  flags.Texts("e", "REGEX",
              "read raw logs: a result for each match, with named groups as values (repeatable)",
              patterns);
  flags.Text("name", "TEMPLATE",
             "the name of a result of -e, such as 'Sort/n={n}' (default: the group 'name', or Log)",
             name);
}

absl::StatusOr<std::optional<extract::Spec>> SpecFlags::SpecOfPatterns() const {
  if (patterns.empty()) {
    if (name) return Error("--name goes with -e; a spec has its names under benchmarks.lines");
    return std::optional<extract::Spec>();
  }
  if (!FirstGiven().empty()) return Error("%s goes with a spec, not with -e", FirstGiven());
  ASSIGN_OR_RETURN(extract::Spec spec, extract::SpecOfPatterns(patterns, name));
  return std::optional(std::move(spec));
}

std::string_view SpecFlags::FirstGiven() const {
  if (!options.test.empty()) return "--test";
  if (!options.variables.empty()) return "--var";
  if (!options.directory.empty()) return "--dir";
  return options.allow_commands ? "--allow-commands" : "";
}

void InputFlags::Declare(Flags& flags) {
  flags.Section("Reading");
  flags.Value("from", "FORMAT", "allow only this format; by default the content decides",
              [this](const std::string& name) { return UseFormat(name, options_); });
  flags.Suggest(FormatNames());
  flags.Choice(
      "samples",
      "what counts as one sample of another harness: a process where a file has several, each "
      "measurement, or each file",
      kSampleRules, sample_rule_);
  flags.Switch("context", "keep other harnesses' dates, versions and hosts as configuration",
               options_.formats.context);
  flags.Texts("sddf-key", "FIELD", "a numeric field of an SDDF trace that goes into the name",
              options_.exchange.sddf_keys);
  for (const ColumnFlag& flag : kColumnFlags) {
    flags.Repeated(flag.name, flag.placeholder, flag.help,
                   [this, &flag](const std::string& column) {
                     options_.formats.columns.push_back({flag.role, column});
                     return absl::OkStatus();
                   });
  }
  flags.Text("spec", "SPEC",
             "read raw logs with this spec: a file, or a name from 'extract --list'", spec_);
  flags.Suggest(NamesOf(extract::ReadySpecs()));
  spec_flags_.Declare(flags);
  spec_flags_.DeclarePatterns(flags);
  flags.Value("jobs", "N", "use at most N threads (default: one for each usable CPU)",
              LimitThreads);
}

absl::StatusOr<ReadOptions> InputFlags::Options() const {
  ReadOptions options = options_;
  options.formats.samples = sample_rule_->samples;
  if (!spec_.empty() && !spec_flags_.patterns.empty()) return Error("give --spec or -e, not both");
  ASSIGN_OR_RETURN(std::optional<extract::Spec> spec, spec_flags_.SpecOfPatterns());
  if (!spec_.empty()) {
    ASSIGN_OR_RETURN(spec, extract::LoadSpec(spec_, spec_flags_.options));
  }
  if (spec) {
    RETURN_IF_ERROR(UseSpec(*std::move(spec), spec_flags_.options.directory, options));
  } else if (const std::string_view stray = spec_flags_.FirstGiven(); !stray.empty()) {
    return Error("%s needs --spec", stray);
  }
  if (CanShowProgress()) options.observer = std::make_shared<ReadingBar>();
  return options;
}

}  // namespace benchsieve
