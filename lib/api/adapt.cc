#include "api/adapt.h"

#include "gate/report.h"
#include "input/arguments.h"
#include "input/settings.h"

namespace benchsieve::api {
namespace {

formats::Samples SamplesOf(input::Samples samples) {
  switch (samples) {
    case input::Samples::kAll:
      return formats::Samples::kAll;
    case input::Samples::kFile:
      return formats::Samples::kFile;
    case input::Samples::kAuto:
      break;
  }
  return formats::Samples::kAuto;
}

}  // namespace

absl::Status InOption(std::string_view name, const absl::Status& status) {
  return status.ok() ? status : Error("%s: %s", name, MessageOf(status));
}

absl::Status ApplyInputOptions(const input::Options& options, ReadOptions& reading, Query& query) {
  if (!options.filter.empty()) {
    ASSIGN_OR_RETURN(query, InOption("filter", ParseQuery(options.filter)));
  }
  if (!options.from.empty()) RETURN_IF_ERROR(InOption("from", UseFormat(options.from, reading)));
  reading.formats.samples = SamplesOf(options.samples);
  reading.formats.context = options.context;
  if (options.spec.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(extract::Spec spec, extract::LoadSpec(options.spec, {}));
  return UseSpec(std::move(spec), "", reading);
}

absl::StatusOr<InputPool> PoolOf(const input::Source& source) {
  if (source.path.empty()) return Error("a source needs a path, or for text a label");
  const Input input = {source.path, source.label.empty() ? source.path : source.label};
  if (source.text) return InputPool{{input}, *source.text};
  return ExpandPattern(input);
}

absl::StatusOr<std::vector<InputPool>> PoolsOf(const std::vector<input::Source>& sources) {
  std::vector<InputPool> pools;
  for (const input::Source& source : sources) {
    ASSIGN_OR_RETURN(pools.emplace_back(), PoolOf(source));
  }
  return pools;
}

std::vector<input::Warning> WarningsOf(const WarningList& warnings) {
  std::vector<input::Warning> all;
  for (const Diagnostic& item : warnings.items())
    all.push_back({item.path, item.line, item.message});
  return all;
}

input::Failure FailureOf(const Failure& failure, std::string_view path) {
  return {.name = std::string(FailedRun{path, &failure}.Name()),
          .message = failure.text,
          .file = std::string(path),
          .line = failure.line};
}

}  // namespace benchsieve::api
