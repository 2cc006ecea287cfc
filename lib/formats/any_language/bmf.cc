// The Bencher Metric Format: benchmarks, their measures, and a value for each.

#include <algorithm>

#include "formats/common/json_fields.h"
#include "formats/common/readers.h"

namespace benchsieve::formats {
namespace {

std::string BmfUnit(std::string_view measure) {
  if (measure == "latency") return "ns/op";
  if (measure == "throughput") return "ops/s";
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
    sample.values.push_back({BmfUnit(measure.key()), number});
  }
  const NameBuilder name(benchmark.key());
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
