// Google Benchmark's JSON.

#include <algorithm>
#include <cmath>

#include "formats/gbench.h"
#include "formats/json_fields.h"
#include "formats/readers.h"
#include "text/diagnostic.h"

namespace benchsieve::formats {
namespace {

using Kind = GbenchRow::Kind;

// The numbers of a row that are no counters.
constexpr std::string_view kBookkeeping[] = {"family_index", "per_family_instance_index",
                                             "repetitions",  "repetition_index",
                                             "threads",      "iterations",
                                             "real_time",    "cpu_time"};

bool IsComplexityFit(const JsonValue& run) {
  return !run["real_time"].exists() && (run["big_o"].exists() || run["rms"].exists());
}

absl::Status ReadMeasurements(const JsonValue& run, GbenchRow& row) {
  ASSIGN_OR_RETURN(row.sample.iterations, CountOf(run["iterations"], "iterations"));
  ASSIGN_OR_RETURN(const double real, run.NumberAt("real_time"));
  ASSIGN_OR_RETURN(const double cpu, run.NumberAt("cpu_time"));
  ASSIGN_OR_RETURN(const std::string_view unit, run.StringAt("time_unit"));
  if (!IsTimeUnit(unit)) return Error("\"time_unit\" should be a time, but is %s", Quoted(unit));
  row.AddTimes(real, cpu, unit);
  for (const JsonValue& member : run.items()) {
    // Tools such as jq write null for NaN.
    if ((member.is_number() || member.is_null()) &&
        std::ranges::count(kBookkeeping, member.key()) == 0) {
      row.AddCounter(member.key(), member.AsNumber().value_or(std::nan("")));
    }
  }
  return absl::OkStatus();
}

absl::Status ReadRow(const JsonValue& run, GbenchRow& row) {
  ASSIGN_OR_RETURN(const std::string_view name,
                   run.StringAt(run["run_name"].exists() ? "run_name" : "name"));
  row.name = name;
  if (run["error_occurred"].AsBool().value_or(false)) {
    row.kind = Kind::kFailure;
    row.detail = StringOrEmpty(run["error_message"]);
  } else if (run["skipped"].AsBool().value_or(false)) {
    row.kind = Kind::kSkip;
    row.detail = StringOrEmpty(run["skip_message"]);
  } else if (StringOrEmpty(run["run_type"]) == "aggregate" || run["aggregate_name"].exists()) {
    row.kind = Kind::kAggregate;
    row.detail = StringOrEmpty(run["aggregate_name"]);
    if (row.detail == "median" || row.detail == "mean") return ReadMeasurements(run, row);
  } else {
    return ReadMeasurements(run, row);
  }
  return absl::OkStatus();
}

}  // namespace

bool IsGbench(const JsonValue& document) {
  return document["context"].exists() && document["benchmarks"].exists();
}

absl::Status ReadGbench(const JsonValue& document, Collector& out) {
  for (const JsonValue& member : document["context"].items()) {
    out.AddContext(member.key(), StringOrEmpty(member));
  }
  ASSIGN_OR_RETURN(const auto runs, document.ArrayAt("benchmarks"));
  std::vector<GbenchRow> rows;
  rows.reserve(runs.size());
  for (const JsonValue& run : runs) {
    if (IsComplexityFit(run)) continue;
    out.AtOffset(run.offset());
    rows.push_back({.line = out.line()});
    RETURN_IF_ERROR(ReadRow(run, rows.back()));
  }
  if (!AnyItemHas(document["benchmarks"], "run_type")) MarkAggregates(rows);
  AddGbenchRun(rows, out);
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
