// BenchmarkDotNet's JSON.

#include <algorithm>
#include <map>
#include <optional>

#include "formats/common/json_fields.h"
#include "formats/common/lines.h"
#include "formats/common/readers.h"
#include "formats/jvm_dotnet/dotnet_jobs.h"
#include "formats/jvm_dotnet/dotnet_names.h"

namespace benchsieve::formats {
namespace {

absl::StatusOr<std::vector<Series>> LaunchesOf(const JsonValue& benchmark) {
  ASSIGN_OR_RETURN(const auto measurements, ItemsOf(benchmark["Measurements"], "Measurements"));
  std::map<int64_t, Series> by_index;
  for (const JsonValue& measurement : measurements) {
    if (StringOrEmpty(measurement["IterationMode"]) != "Workload" ||
        StringOrEmpty(measurement["IterationStage"]) != "Result") {
      continue;
    }
    ASSIGN_OR_RETURN(const int64_t launch, CountOf(measurement["LaunchIndex"], "LaunchIndex"));
    ASSIGN_OR_RETURN(const double time, measurement.NumberAt("Nanoseconds"));
    ASSIGN_OR_RETURN(const double operations, measurement.NumberAt("Operations"));
    by_index[launch].push_back({.values = {{"ns/op", time / operations}}});
  }
  std::vector<Series> launches;
  launches.reserve(by_index.size());
  for (auto& [index, series] : by_index) launches.push_back(std::move(series));
  if (!launches.empty()) return launches;
  ASSIGN_OR_RETURN(const auto times,
                   NumbersOf(benchmark["Statistics"]["OriginalValues"], "OriginalValues"));
  if (!times.empty()) launches.push_back(SeriesOf(times, ParseUnit("ns")));
  return launches;
}

// A launch that fails ends the benchmark, but the statistics still cover those before it.
std::optional<int64_t> FailedLaunchOf(const JsonValue& benchmark, const DotnetJob& job) {
  int64_t started = job.launch_count;
  int64_t finished = 0;
  for (const JsonValue& measurement : benchmark["Measurements"].items()) {
    const int64_t launch = measurement["LaunchIndex"].AsInteger().value_or(0);
    started = std::max(started, launch);
    if (StringOrEmpty(measurement["IterationStage"]) == "Result")
      finished = std::max(finished, launch);
  }
  // A toolchain that stays in the process does not number its launches.
  return finished > 0 && finished < started ? std::optional(finished + 1) : std::nullopt;
}

absl::Status ReadDotnetBenchmark(const JsonValue& host, const DotnetJobs& jobs,
                                 const JsonValue& benchmark, Collector& out) {
  out.Configure(StringOrEmpty(benchmark["Namespace"]), StringOrEmpty(host["ProcessorName"]));
  out.AddContext("runtime", StringOrEmpty(host["RuntimeVersion"]));
  ASSIGN_OR_RETURN(const std::string_view type, benchmark.StringAt("Type"));
  ASSIGN_OR_RETURN(const std::string_view method, benchmark.StringAt("Method"));
  NameBuilder name = DotnetMethodName(type, method);
  const std::string_view parameters = StringOrEmpty(benchmark["Parameters"]);
  AddParameterList(parameters, name);
  // Long values are shortened there, and only the full name has them whole.
  if (Contains(parameters, "(...)")) name.TellApartBy(StringOrEmpty(benchmark["FullName"]));
  const DotnetJob job = DotnetJobOf(benchmark);
  jobs.AddToName(job, name);
  name = out.Distinct(name);
  if (benchmark["Statistics"].is_null()) {
    out.Fail(name, "the report has no statistics for it");
    return absl::OkStatus();
  }

  std::vector<Value> once;
  if (const JsonValue& bytes = benchmark["Memory"]["BytesAllocatedPerOperation"]; IsSet(bytes)) {
    ASSIGN_OR_RETURN(const double number, NumberOf(bytes, bytes.key()));
    once.push_back({"B/op", number});
  }
  ASSIGN_OR_RETURN(std::vector<Series> launches, LaunchesOf(benchmark));
  if (const std::optional<int64_t> launch = FailedLaunchOf(benchmark, job)) {
    out.Fail(name, absl::StrFormat("launch %d gave no result", *launch));
  }
  if (!launches.empty()) {
    out.AddProcesses(name, std::move(launches), once);
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const double median, benchmark["Statistics"].NumberAt("Median"));
  once.insert(once.begin(), {"ns/op", median});
  out.AddSummary(name, {.values = once});
  return absl::OkStatus();
}

}  // namespace

bool IsDotnet(const JsonValue& document) {
  return document["HostEnvironmentInfo"].exists() && document["Benchmarks"].exists();
}

absl::Status ReadDotnet(const JsonValue& document, Collector& out) {
  ASSIGN_OR_RETURN(const auto benchmarks, document.ArrayAt("Benchmarks"));
  const JsonValue& host = document["HostEnvironmentInfo"];
  std::vector<DotnetJob> all_jobs;
  for (const JsonValue& benchmark : benchmarks) all_jobs.push_back(DotnetJobOf(benchmark));
  const DotnetJobs jobs(all_jobs, StringOrEmpty(host["BenchmarkDotNetVersion"]));
  return ReadEach(benchmarks,
                  std::bind_front(ReadDotnetBenchmark, std::cref(host), std::cref(jobs)), out);
}

}  // namespace benchsieve::formats
