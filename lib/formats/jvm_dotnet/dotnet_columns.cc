#include "formats/jvm_dotnet/dotnet_columns.h"

#include <set>
#include <span>

#include "text/strings.h"

namespace benchsieve::formats {
namespace {

// clang-format off
constexpr std::string_view kJobSettingHeaders[] = {
    "Affinity", "AllowVeryLargeObjects", "AnalyzeLaunchVariance", "Arguments",
    "BuildConfiguration", "Clock", "Concurrent", "CpuGroups", "EngineFactory",
    "EnvironmentVariables", "EvaluateOverhead", "Force", "HeapAffinitizeMask", "HeapCount",
    "InvocationCount", "IsBaseline", "IsMutator", "IterationCount", "IterationTime", "Jit",
    "LargeAddressAware", "LaunchCount", "MaxAbsoluteError", "MaxIterationCount",
    "MaxRelativeError", "MaxStdErrRelative", "MaxWarmupIterationCount", "MemoryRandomization",
    "MinInvokeCount", "MinIterationCount", "MinIterationTime", "MinWarmupIterationCount",
    "NoAffinitize", "NuGetReferences", "OutlierMode", "Platform", "PowerPlanMode",
    "RemoveOutliers", "RetainVm", "RunStrategy", "Runtime", "Server", "TargetCount",
    "MinTargetIterationCount", "MaxTargetIterationCount", "Toolchain", "UnrollFactor",
    "WarmupCount"};
constexpr std::string_view kNoParameterHeaders[] = {
    "Method", "Type", "Namespace", "Categories", "Job", "Error", "StdErr", "StdDev", "Median",
    "Ratio", "RatioSD", "Scaled", "ScaledSD", "Rank", "Gen0", "Gen1", "Gen2", "Allocated",
    "Alloc Ratio"};
// clang-format on

// A parameter may have the name of a job's setting. Its column then comes second.
std::set<size_t> FirstColumnsOf(const HarnessTable& table,
                                std::span<const std::string_view> headers) {
  std::set<size_t> indexes;
  for (const std::string_view header : headers) {
    if (const auto column = table.FindWithUnit(header)) {
      indexes.insert(table.Find(column->header).value_or(0));
    }
  }
  return indexes;
}

bool VariesInColumn(const HarnessTable& table, size_t column) {
  std::set<std::string_view> values;
  for (const CsvRow& row : table.rows()) {
    if (column < row.fields.size() && !row.fields[column].empty()) {
      values.insert(row.fields[column]);
    }
  }
  return values.size() > 1;
}

}  // namespace

// Parameters stand on the method's side of the mean. On the other are statistics and remarks.
DotnetColumns::DotnetColumns(const HarnessTable& table) : table_(table) {
  constexpr std::string_view kMean[] = {"Mean"};
  const std::set<size_t> mean = FirstColumnsOf(table, kMean);
  const std::set<size_t> settings = FirstColumnsOf(table, kJobSettingHeaders);
  const std::set<size_t> others = FirstColumnsOf(table, kNoParameterHeaders);
  const bool shows_jobs = table.Has("Job");
  const size_t mean_index = mean.empty() ? 0 : *mean.begin();
  const bool is_mirrored = table.Find("Method").value_or(0) > mean_index;
  const size_t end = is_mirrored ? table.headers().size() : mean_index;
  for (size_t i = is_mirrored ? mean_index + 1 : 0; i < end; ++i) {
    if (others.contains(i) || table.headers()[i].empty()) continue;
    if (!shows_jobs || !settings.contains(i)) {
      parameters_.push_back(i);
    } else if (VariesInColumn(table, i)) {
      settings_.push_back(i);
    }
  }
}

void DotnetColumns::AddParameters(const CsvRow& row, NameBuilder& name) const {
  for (const size_t i : parameters_) {
    // A question mark stands where the method has no such parameter.
    if (i < row.fields.size() && row.fields[i] != "?") {
      name.Parameter(table_.headers()[i], row.fields[i]);
    }
  }
}

DotnetJob DotnetColumns::JobOf(const CsvRow& row) const {
  DotnetJob job = {.id = table_.Cell(row, "Job")};
  for (const size_t i : settings_) {
    if (i < row.fields.size() && row.fields[i] != "Default") {
      job.AddSetting(Concat(table_.headers()[i], '=', row.fields[i]));
    }
  }
  return job;
}

}  // namespace benchsieve::formats
