// BenchmarkDotNet's `-measurements.csv`, which has a row for each iteration.

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "formats/common/harness_table.h"
#include "formats/common/package.h"
#include "formats/common/readers.h"
#include "formats/jvm_dotnet/dotnet_jobs.h"
#include "formats/jvm_dotnet/dotnet_names.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

constexpr std::string_view kNanosecondsHeader = "Measurement_Nanoseconds";
constexpr std::string_view kOperationsHeader = "Measurement_Operations";
constexpr std::string_view kLaunchHeader = "Measurement_LaunchIndex";
constexpr std::string_view kBytesHeader = "Allocated_Bytes";

struct MeasuredBenchmark {
  std::string_view package;
  NameBuilder name;
  int64_t line = 0;
  int64_t launch_count = 0;            // As the job sets it.
  std::map<int64_t, Series> launches;  // A launch that died has rows, but no results.
  std::vector<Value> once;
};

class MeasurementsReader {
 public:
  MeasurementsReader(const HarnessTable& table, const CellNumbers& numbers)
      : table_(table), numbers_(numbers), jobs_(AllJobs(table), "") {}

  absl::Status Read(const CsvRow& row) {
    const auto cell = [&](std::string_view header) { return table_.Cell(row, header); };
    ASSIGN_OR_RETURN(const std::string_view method, table_.FilledCell(row, "Target_Method"));
    RETURN_IF_ERROR(table_.FilledCell(row, kNanosecondsHeader).status());
    NameBuilder name = DotnetMethodName(cell("Target_Type"), method);
    AddParameterList(cell("Params"), name);
    const DotnetJob job = DotnetJobIn(cell("Job_Display"));
    jobs_.AddToName(job, name);
    ASSIGN_OR_RETURN(const int64_t launch, numbers_.CountIn(cell(kLaunchHeader), kLaunchHeader));
    // Before release 0.11 there were no stages.
    const std::string_view mode = cell("Measurement_IterationMode");
    const bool is_result =
        mode == "Result" || (mode == "Workload" && cell("Measurement_IterationStage") == "Result");

    // Long parameters are shortened. So a result that comes again is another benchmark's.
    const std::string_view package = cell("Target_Namespace");
    const std::string key = Concat(package, '\n', name.identity());
    const int repeats = is_result ? seen_[{key, launch, cell("Measurement_IterationIndex")}]++ : 0;
    const auto [index, is_new] = indexes_.try_emplace({key, repeats}, benchmarks_.size());
    if (is_new) benchmarks_.push_back({package, name, row.line, job.launch_count});
    MeasuredBenchmark& benchmark = benchmarks_[index->second];
    Series& results = benchmark.launches[launch];
    if (!is_result) return absl::OkStatus();

    ASSIGN_OR_RETURN(const double time,
                     numbers_.ValueIn(cell(kNanosecondsHeader), kNanosecondsHeader));
    ASSIGN_OR_RETURN(const double operations,
                     numbers_.ValueIn(cell(kOperationsHeader), kOperationsHeader));
    results.push_back({.values = {{"ns/op", time / operations}}});
    if (IsNumberCell(cell(kBytesHeader))) {
      ASSIGN_OR_RETURN(const double bytes, numbers_.ValueIn(cell(kBytesHeader), kBytesHeader));
      benchmark.once = {{"B/op", bytes}};
    }
    return absl::OkStatus();
  }

  void Finish(Collector& out) {
    out.StartRun();
    for (MeasuredBenchmark& benchmark : benchmarks_) {
      EnterPackage(benchmark.package, out);
      out.AtLine(benchmark.line);
      const NameBuilder name = out.Distinct(benchmark.name);
      std::vector<Series> launches;
      for (auto& [launch, results] : benchmark.launches) {
        if (!results.empty()) launches.push_back(std::move(results));
      }
      // A toolchain that stays in the process does not number its launches.
      const int64_t started =
          benchmark.launches.contains(0)
              ? 1
              : std::max<int64_t>(benchmark.launch_count, std::ssize(benchmark.launches));
      if (std::ssize(launches) < started) {
        out.Fail(name, absl::StrFormat("launch %d gave no result", launches.size() + 1));
      }
      if (!launches.empty()) out.AddProcesses(name, std::move(launches), benchmark.once);
    }
    EnterPackage("", out);
  }

 private:
  static std::vector<DotnetJob> AllJobs(const HarnessTable& table) {
    std::set<std::string_view> written;
    for (const CsvRow& row : table.rows()) {
      // A row of totals has a time, but no mode.
      if (!table.Cell(row, kNanosecondsHeader).empty() &&
          !table.Cell(row, "Measurement_IterationMode").empty()) {
        written.insert(table.Cell(row, "Job_Display"));
      }
    }
    std::vector<DotnetJob> jobs;
    jobs.reserve(written.size());
    for (const std::string_view job : written) jobs.push_back(DotnetJobIn(job));
    return jobs;
  }

  const HarnessTable& table_;
  const CellNumbers& numbers_;
  DotnetJobs jobs_;
  std::vector<MeasuredBenchmark> benchmarks_;
  absl::flat_hash_map<std::pair<std::string, int>, size_t> indexes_;
  absl::flat_hash_map<std::tuple<std::string, int64_t, std::string_view>, int> seen_;
};

}  // namespace

absl::Status ReadDotnetMeasurements(Lines lines, Collector& out) {
  for (const HarnessTable& table :
       FindCsvTables(lines, {kNanosecondsHeader, kOperationsHeader, "Target_Method",
                             "Measurement_IterationMode", "Measurement_IterationIndex"})) {
    ASSIGN_OR_RETURN(const CellNumbers numbers,
                     table.Numbers({kNanosecondsHeader, kOperationsHeader}, out));
    MeasurementsReader reader(table, numbers);
    RETURN_IF_ERROR(table.ForEachRow(out, [&](const CsvRow& row) { return reader.Read(row); }));
    reader.Finish(out);
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
