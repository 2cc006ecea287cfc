// What Benchee's JSON formatter writes.

#include "formats/common/json_fields.h"
#include "formats/common/readers.h"

namespace benchsieve::formats {
namespace {

absl::Status ReadBencheeScenario(const JsonValue& scenario, Collector& out) {
  ASSIGN_OR_RETURN(const std::string_view job, scenario.StringAt("job_name"));
  NameBuilder name(job);
  const std::string_view input = StringOrEmpty(scenario["input_name"]);
  if (!input.empty() && input != "__no_input") name.Parameter("input", input);
  // Only the results of an earlier run that this one loaded have a tag.
  if (IsSet(scenario["tag"])) name.Parameter("tag", scenario["tag"].text());

  std::vector<Value> once;
  if (const JsonValue& median = scenario["memory_usage_data"]["statistics"]["median"];
      IsSet(median)) {
    ASSIGN_OR_RETURN(const double bytes, NumberOf(median, "median"));
    once.push_back({"B/op", bytes});
  }
  const JsonValue& run_time = scenario["run_time_data"];
  ASSIGN_OR_RETURN(const auto times, NumbersOf(run_time["samples"], "samples"));
  if (const JsonValue& median = run_time["statistics"]["median"]; times.empty() && IsSet(median)) {
    ASSIGN_OR_RETURN(const double time, NumberOf(median, "median"));
    once.insert(once.begin(), {"ns/op", time});
  }
  if (times.empty() && !once.empty()) {
    out.AddSummary(name, {.values = once});
  } else {
    out.AddSeries(name, SeriesOf(times, ParseUnit("ns")), once);
  }
  return absl::OkStatus();
}

}  // namespace

bool IsBenchee(const JsonValue& document) {
  return AnyItemHas(document, "job_name") && AnyItemHas(document, "run_time_data");
}

absl::Status ReadBenchee(const JsonValue& document, Collector& out) {
  return ReadEach(document.items(), ReadBencheeScenario, out);
}

}  // namespace benchsieve::formats
