#include "formats/common/summary_tally.h"

#include "record/name.h"
#include "text/strings.h"

namespace benchsieve::formats {

void SummaryTally::Count(const std::string& path, std::string_view package, std::string_view name,
                         bool is_summary) {
  const auto [entry, is_new] =
      lone_summaries_.try_emplace({std::string(package), std::string(name)});
  entry->second = is_new && is_summary ? std::optional(path) : std::nullopt;
}

std::optional<Diagnostic> SummaryTally::Warning() const {
  std::optional<Diagnostic> warning;
  size_t others = 0;
  for (const auto& [benchmark, path] : lone_summaries_) {
    if (!path) continue;
    if (warning) {
      ++others;
    } else {
      warning = {*path, 0, Concat("summary only for ", kNamePrefix, benchmark.second)};
    }
  }
  if (!warning) return warning;
  if (others > 0) Append(warning->message, " and ", Counted(others, "other"));
  warning->message +=
      ": one sample cannot show a change; run the harness several times, or have it write its "
      "measurements";
  return warning;
}

}  // namespace benchsieve::formats
