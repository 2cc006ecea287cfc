// A baseline of Swift's package-benchmark: `.benchmarkBaselines/TARGET/NAME/results.json`.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "formats/common/json_fields.h"
#include "formats/common/readers.h"

namespace benchsieve::formats {
namespace {

// The metrics that are read, in the order in which they are written.
constexpr struct {
  std::string_view name;
  std::string_view unit;
} kSwiftMetrics[] = {{"wallClock", "ns/op"}, {"mallocCountTotal", "allocs/op"}};

// The p50 of an HdrHistogram, as the harness prints it: the highest value of the slot in which the
// count reaches half. Slots come in buckets, and each bucket's are twice as wide as the last's.
absl::StatusOr<double> MedianOfHdrHistogram(const JsonValue& histogram) {
  ASSIGN_OR_RETURN(const auto counts, NumbersOf(histogram["counts"], "counts"));
  ASSIGN_OR_RETURN(const double magnitude, histogram.NumberAt("subBucketHalfCountMagnitude"));
  ASSIGN_OR_RETURN(const double unit_magnitude, histogram.NumberAt("unitMagnitude"));
  ASSIGN_OR_RETURN(const double highest, histogram.NumberAt("maxValue"));
  const double half = std::accumulate(counts.begin(), counts.end(), 0.0) / 2;
  double seen = 0;
  for (size_t i = 0; i < counts.size() && half > 0; ++i) {
    seen += counts[i];
    if (seen < half) continue;
    const auto slot = static_cast<double>(i);
    const double slots_per_bucket = std::exp2(magnitude);
    const double bucket = std::max(std::floor(slot / slots_per_bucket) - 1, 0.0);
    const double width = std::exp2(bucket + unit_magnitude);
    return std::min((slot - slots_per_bucket * bucket + 1) * width - 1, highest);
  }
  return std::nan("");
}

absl::StatusOr<Sample> SwiftSampleOf(const JsonValue& results) {
  Sample sample;
  for (const auto& metric : kSwiftMetrics) {
    for (const JsonValue& result : results.items()) {
      if (!result["metric"][metric.name].exists()) continue;
      ASSIGN_OR_RETURN(const double median,
                       MedianOfHdrHistogram(result["statistics"]["histogram"]));
      ASSIGN_OR_RETURN(sample.iterations, CountOf(result["scalingFactor"], "scalingFactor"));
      sample.values.push_back(
          {std::string(metric.unit), median / static_cast<double>(sample.iterations)});
      break;
    }
  }
  return sample;
}

}  // namespace

bool IsSwiftBaseline(const JsonValue& document) {
  return document["baselineName"].exists() && document["results"].exists();
}

absl::Status ReadSwiftBaseline(const JsonValue& document, Collector& out) {
  // Swift writes a dictionary whose keys are no strings as keys and values in turn.
  ASSIGN_OR_RETURN(const auto items, document.ArrayAt("results"));
  for (size_t i = 0; i < items.size(); i += 2) {
    out.AtOffset(items[i].offset());
    ASSIGN_OR_RETURN(const std::string_view name, items[i].StringAt("name"));
    if (i + 1 == items.size() || !items[i + 1].is_array()) {
      return Error("in \"results\", an array should follow each benchmark's name");
    }
    out.Configure(StringOrEmpty(items[i]["target"]), "");
    ASSIGN_OR_RETURN(Sample sample, SwiftSampleOf(items[i + 1]));
    if (sample.values.empty()) {
      out.Skip(NameBuilder(name), "it has neither wallClock nor mallocCountTotal");
    } else {
      out.AddSummary(NameBuilder(name), std::move(sample));
    }
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
