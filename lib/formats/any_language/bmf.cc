// The Bencher Metric Format: benchmarks, their measures, and a value for each.

#include <algorithm>

#include "formats/common/json_fields.h"
#include "formats/common/readers.h"

namespace benchsieve::formats {
namespace {

// A measure that Bencher knows. A file may call it by its name or by its slug.
struct BuiltInMeasure {
  std::string_view name;
  std::string_view slug;
  std::string_view unit;       // If it is not the slug.
  std::string_view direction;  // If the unit does not show it.
  bool is_exact = false;
};

constexpr std::string_view kLessIsBetter = "better=lower";

constexpr BuiltInMeasure kBuiltInMeasures[] = {
    {"Latency", "latency", "ns/op"},
    {"Throughput", "throughput", "ops/s"},
    {"Bytes Throughput", "bytes-throughput", "", "better=higher"},
    {"CPU Time", "cpu-time", "", kLessIsBetter},
    {"Build Time", "build-time", "", kLessIsBetter},
    {"File Size", "file-size", "", kLessIsBetter, true},
    {"Allocations", "allocations", "", kLessIsBetter},
    {"Allocated", "allocated", "", kLessIsBetter},
    {"Cycles", "cycles"},
    {"Instructions", "instructions"},
    {"Estimated Cycles", "estimated-cycles"},
};

std::string DeclaredUnitOf(std::string_view measure, Collector& out) {
  for (const BuiltInMeasure& known : kBuiltInMeasures) {
    if (measure != known.name && measure != known.slug) continue;
    const std::string_view unit = known.unit.empty() ? known.slug : known.unit;
    if (!known.direction.empty()) out.Declare(unit, known.direction);
    if (known.is_exact) out.Declare(unit, "assume=exact");
    return std::string(unit);
  }
  const std::string unit = FillBlanks(measure, '-');
  return unit.empty() ? "value" : unit;
}

bool HasMeasure(const JsonValue& benchmark) {
  return std::ranges::any_of(benchmark.items(),
                             [](const JsonValue& measure) { return measure["value"].is_number(); });
}

absl::Status ReadBmfBenchmark(const JsonValue& benchmark, Collector& out) {
  Sample sample;
  for (const JsonValue& measure : benchmark.items()) {
    ASSIGN_OR_RETURN(const double number, measure.NumberAt("value"));
    sample.values.push_back({DeclaredUnitOf(measure.key(), out), number});
  }
  const NameBuilder name = out.Distinct(NameBuilder(benchmark.key()));
  sample.values.empty() ? out.Skip(name, "it has no measures") : out.AddSummary(name, sample);
  return absl::OkStatus();
}

}  // namespace

bool IsBmf(const JsonValue& document) {
  return document.is_object() && std::ranges::all_of(document.items(), &JsonValue::is_object) &&
         std::ranges::any_of(document.items(), HasMeasure);
}

absl::Status ReadBmf(const JsonValue& document, Collector& out) {
  return ReadEach(document.items(), ReadBmfBenchmark, out);
}

}  // namespace benchsieve::formats
