// pyperf's JSON.

#include "formats/common/json_fields.h"
#include "formats/common/readers.h"
#include "text/diagnostic.h"

namespace benchsieve::formats {
namespace {

absl::StatusOr<Unit> PyperfUnit(const JsonValue& written) {
  const std::string_view unit = written.exists() ? StringOrEmpty(written) : "second";
  if (unit == "second") return ParseUnit("s");
  if (unit == "byte") return ParseUnit("B");
  if (unit == "integer") return ParseUnit("count");
  return Error("\"unit\" should be second, byte or integer, but is %s", Quoted(written.text()));
}

absl::Status ReadPyperfBenchmark(const JsonValue& document, const JsonValue& benchmark,
                                 Collector& out) {
  // What all benchmarks share is kept at the top.
  const auto holder = [&](std::string_view key) -> const JsonValue& {
    return benchmark["metadata"][key].exists() ? benchmark["metadata"] : document["metadata"];
  };
  out.Configure("", StringOrEmpty(holder("cpu_model_name")["cpu_model_name"]));
  out.AddContext("runtime", StringOrEmpty(holder("python_version")["python_version"]));
  ASSIGN_OR_RETURN(const std::string_view name, holder("name").StringAt("name"));
  ASSIGN_OR_RETURN(const Unit unit, PyperfUnit(holder("unit")["unit"]));
  ASSIGN_OR_RETURN(const auto runs, benchmark.ArrayAt("runs"));
  std::vector<Series> processes;
  for (const JsonValue& run : runs) {
    ASSIGN_OR_RETURN(const auto values, NumbersOf(run["values"], "values"));
    processes.push_back(SeriesOf(values, unit));
  }
  out.AddProcesses(out.Distinct(NameBuilder(name)), std::move(processes));
  return absl::OkStatus();
}

}  // namespace

bool IsPyperf(const JsonValue& document) { return AnyItemHas(document["benchmarks"], "runs"); }

absl::Status ReadPyperf(const JsonValue& document, Collector& out) {
  return ReadEach(document["benchmarks"].items(),
                  std::bind_front(ReadPyperfBenchmark, std::cref(document)), out);
}

}  // namespace benchsieve::formats
