#include "formats/jvm_dotnet/dotnet_jobs.h"

#include <algorithm>
#include <tuple>

#include "formats/common/json_fields.h"
#include "formats/common/lines.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

bool IsAboutLength(std::string_view setting) {
  static const Pattern length(
      R"((?:(?:Min|Max)?(?:Launch|Warmup|Iteration|WarmupIteration|Target)(?:Count|Time))=.*)");
  return length.Matches(setting);
}

// A job without a name gets an id such as `Job-HTRKWA`.
bool IsGenerated(std::string_view id) {
  static const Pattern generated("Job-[A-Z]{6}");
  return generated.Matches(id);
}

// Since 0.15.2 such an id is a hash of the settings.
bool GeneratesRandomIds(std::string_view version) {
  static const Pattern numbers(R"((\d+)\.(\d+)\.(\d+).*)");
  const Groups found = numbers.Match(version);
  if (found.empty()) return true;
  return std::tuple(ParseInteger(found[1]).value, ParseInteger(found[2]).value,
                    ParseInteger(found[3]).value) < std::tuple<int64_t, int64_t, int64_t>(0, 15, 2);
}

}  // namespace

void DotnetJob::AddSetting(std::string_view setting) {
  if (!IsAboutLength(setting)) {
    Append(settings, settings.empty() ? "" : ",", setting);
  } else if (ConsumePrefix(setting, "LaunchCount=") && ParseInteger(setting).ok()) {
    launch_count = ParseInteger(setting).value;
  }
}

DotnetJob DotnetJobIn(std::string_view text) {
  DotnetJob job = {.id = text.substr(0, text.find('('))};
  text.remove_prefix(std::min(job.id.size() + 1, text.size()));
  if (text.ends_with(')')) text.remove_suffix(1);
  for (const std::string_view setting : Split(text, ',')) job.AddSetting(Trim(setting));
  return job;
}

DotnetJob DotnetJobOf(const JsonValue& benchmark) {
  std::string_view text = StringOrEmpty(benchmark["DisplayInfo"]);
  // The title is the user's text, and may hold a colon too.
  const std::string title = Concat(StringOrEmpty(benchmark["MethodTitle"]), ": ");
  const std::string_view before = Contains(text, title) ? std::string_view(title) : ": ";
  if (!Contains(text, before)) return {};
  text.remove_prefix(text.find(before) + before.size());
  return DotnetJobIn(text.substr(0, text.find(" [")));
}

DotnetJobs::DotnetJobs(std::span<const DotnetJob> jobs, std::string_view version)
    : has_random_ids_(GeneratesRandomIds(version)) {
  for (const DotnetJob& job : jobs) settings_by_id_[job.id].insert(job.settings);
}

void DotnetJobs::AddToName(const DotnetJob& job, NameBuilder& name) const {
  const bool is_generated = IsGenerated(job.id);
  const bool shares_id = settings_by_id_.at(job.id).size() > 1;
  std::string label(job.id);
  if (is_generated && (has_random_ids_ || shares_id)) {
    label = job.settings.empty() ? "DefaultJob" : job.settings;
  } else if (shares_id && !job.settings.empty()) {
    Append(label, ',', job.settings);
  }
  const bool is_unnamed = is_generated || job.id == "DefaultJob";
  name.TellApartBy(Concat(is_unnamed ? "" : job.id, '(', job.settings));
  if (!label.empty()) name.Qualify("job", label, shares_id || settings_by_id_.size() > 1);
}

}  // namespace benchsieve::formats
