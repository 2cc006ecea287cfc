#include "cmd/format_flags.h"

#include <algorithm>

#include "input/settings.h"
#include "text/unknown_word.h"

namespace benchsieve {
namespace {

absl::Status SetSamples(std::string_view name, formats::Samples& target) {
  constexpr std::string_view kNames[] = {"auto", "all", "file"};
  const auto found = std::ranges::find(kNames, name);
  if (found == std::end(kNames)) {
    return UnknownWord("value", name, kNames);
  }
  target = static_cast<formats::Samples>(found - std::begin(kNames));
  return absl::OkStatus();
}

}  // namespace

void DeclareFormatFlags(Flags& flags, ReadOptions& options) {
  flags.Value("from", "FORMAT", "allow only this format; by default the content decides",
              [&options](const std::string& name) { return UseFormat(name, options); });
  flags.Suggest(FormatNames());
  flags.Value(
      "samples", "auto|all|file",
      "what counts as one sample of another harness: a process where a file has several, each "
      "measurement, or each file",
      [&options](const std::string& name) { return SetSamples(name, options.formats.samples); });
  flags.Switch("context", "keep other harnesses' dates, versions and hosts as configuration",
               options.formats.context);
  flags.Repeated("sddf-key", "FIELD", "a numeric field of an SDDF trace that goes into the name",
                 [&options](const std::string& field) {
                   options.exchange.sddf_keys.push_back(field);
                   return absl::OkStatus();
                 });
}

}  // namespace benchsieve
