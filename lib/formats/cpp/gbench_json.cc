// Google Benchmark's JSON.

#include <algorithm>
#include <cmath>

#include "formats/common/json_fields.h"
#include "formats/common/readers.h"
#include "formats/cpp/gbench.h"
#include "text/diagnostic.h"
#include "text/strings.h"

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
        std::ranges::find(kBookkeeping, member.key()) == std::end(kBookkeeping)) {
      row.AddCounter(member.key(), member.AsNumber().value_or(std::nan("")));
    }
  }
  return absl::OkStatus();
}

absl::Status ReadRow(const JsonValue& run, GbenchRow& row) {
  ASSIGN_OR_RETURN(const std::string_view name,
                   run.StringAt(run["run_name"].exists() ? "run_name" : "name"));
  row.name = name;
  row.family = run["family_index"].AsInteger().value_or(0);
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

class RunReader {
 public:
  explicit RunReader(Collector& out) : out_(out) {}

  absl::Status Read(const JsonValue& run) {
    if (IsComplexityFit(run)) return absl::OkStatus();
    marks_families_ = marks_families_ || run["family_index"].exists();
    marks_aggregates_ = marks_aggregates_ || run["run_type"].exists();
    out_.AtOffset(run.offset());
    rows_.push_back({.line = out_.line()});
    return ReadRow(run, rows_.back());
  }

  void Finish(const JsonValue& context) {
    for (const JsonValue& member : context.items()) {
      out_.AddContext(member.key(), StringOrEmpty(member));
    }
    if (!marks_aggregates_) MarkAggregates(rows_);
    if (!marks_families_) MarkFamilies(rows_);
    AddGbenchRun(rows_, out_);
  }

 private:
  Collector& out_;
  // Early versions do neither.
  bool marks_aggregates_ = false;
  bool marks_families_ = false;
  std::vector<GbenchRow> rows_;
};

}  // namespace

bool IsGbench(const JsonValue& document) {
  return document["context"].exists() && document["benchmarks"].exists();
}

absl::Status ReadGbench(const JsonValue& document, Collector& out) {
  ASSIGN_OR_RETURN(const auto runs, document.ArrayAt("benchmarks"));
  RunReader reader(out);
  for (const JsonValue& run : runs) RETURN_IF_ERROR(reader.Read(run));
  reader.Finish(document["context"]);
  return absl::OkStatus();
}

bool StreamGbenchJson(std::string_view text, Collector& out) {
  RunReader reader(out);
  bool all_well = true;
  const auto take = [&](const JsonValue& run) { all_well = all_well && reader.Read(run).ok(); };
  const JsonPrefix parsed = ParseJsonPrefix(text, 0, {"benchmarks", take});
  const JsonValue& rest = parsed.value["benchmarks"];
  if (!all_well || !rest.is_array() || !rest.items().empty() ||
      !TrimLeft(text.substr(parsed.end)).empty()) {
    return false;
  }
  out.Configure("", "");
  reader.Finish(parsed.value["context"]);
  return true;
}

}  // namespace benchsieve::formats
