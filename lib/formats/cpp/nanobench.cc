// What nanobench's JSON template writes.

#include "formats/common/json_fields.h"
#include "formats/common/readers.h"
#include "record/multiples.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

constexpr std::string_view kCounters[] = {"instructions", "cpucycles", "branchmisses"};

absl::Status ReadNanobenchResult(const JsonValue& result, Collector& out) {
  ASSIGN_OR_RETURN(const std::string_view written_name, result.StringAt("name"));
  NameBuilder name;
  if (StringOrEmpty(result["title"]) != "benchmark") name.Path(StringOrEmpty(result["title"]));
  name.Path(written_name);
  if (const JsonValue& n = result["complexityN"]; n.AsNumber().value_or(0) > 0) {
    name.Parameter("n", n.text());
  }
  ASSIGN_OR_RETURN(const double batch, result.NumberAt("batch"));
  ASSIGN_OR_RETURN(const std::string_view unit, result.StringAt("unit"));
  const std::string per = Concat('/', Trim(unit).empty() ? "op" : FillBlanks(unit, '-'));
  // Where the system has no counters to offer, nanobench writes zeros.
  const bool has_counters = result["median(instructions)"].AsNumber().value_or(0) > 0;

  ASSIGN_OR_RETURN(const auto epochs, result.ArrayAt("measurements"));
  Series samples;
  for (const JsonValue& epoch : epochs) {
    Sample& sample = samples.emplace_back();
    ASSIGN_OR_RETURN(sample.iterations, CountOf(epoch["iterations"], "iterations"));
    ASSIGN_OR_RETURN(const double seconds, epoch.NumberAt("elapsed"));
    sample.values.push_back({Concat("ns", per), TimesPowerOfTen(seconds, 9) / batch});
    if (!has_counters) continue;
    for (const std::string_view counter : kCounters) {
      ASSIGN_OR_RETURN(const double count, epoch.NumberAt(counter));
      sample.values.push_back({Concat(counter, per), count / batch});
    }
  }
  out.AddSeries(out.Distinct(name), std::move(samples));
  return absl::OkStatus();
}

}  // namespace

bool IsNanobench(const JsonValue& document) {
  return AnyItemHas(document["results"], "measurements");
}

absl::Status ReadNanobench(const JsonValue& document, Collector& out) {
  return ReadEach(document["results"].items(), ReadNanobenchResult, out);
}

}  // namespace benchsieve::formats
