// What JMH writes with `-rf json`.

#include "formats/jvm_dotnet/jmh.h"

#include <algorithm>

#include "formats/common/json_fields.h"
#include "formats/common/readers.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

constexpr std::string_view kHistogram = "rawDataHistogram";

absl::StatusOr<double> MeanOfHistogram(const JsonValue& iteration) {
  ASSIGN_OR_RETURN(const auto bins, ItemsOf(iteration, kHistogram));
  double total = 0;
  double count = 0;
  for (const JsonValue& bin : bins) {
    ASSIGN_OR_RETURN(const auto pair, NumbersOf(bin, kHistogram));
    if (pair.size() != 2) return Error("\"%s\" should hold pairs of value and count", kHistogram);
    total += pair[0] * pair[1];
    count += pair[1];
  }
  return total / count;
}

// A series for each fork; none if the raw data were left out.
absl::StatusOr<std::vector<Series>> ForksOf(const JsonValue& metric, const Unit& unit) {
  const std::string_view field = IsSet(metric[kHistogram]) ? kHistogram : "rawData";
  ASSIGN_OR_RETURN(const auto written, ItemsOf(metric[field], field));
  std::vector<Series> forks;
  for (const JsonValue& fork : written) {
    ASSIGN_OR_RETURN(const auto iterations, ItemsOf(fork, field));
    std::vector<double> scores;
    for (const JsonValue& iteration : iterations) {
      ASSIGN_OR_RETURN(scores.emplace_back(), field == kHistogram ? MeanOfHistogram(iteration)
                                                                  : NumberOf(iteration, field));
    }
    forks.push_back(SeriesOf(scores, unit));
  }
  return forks;
}

absl::Status AddScores(const JsonValue& benchmark, const NameBuilder& name, Collector& out) {
  const JsonValue& primary = benchmark["primaryMetric"];
  const JsonValue& others = benchmark["secondaryMetrics"];
  const JsonValue& memory = others["gc.alloc.rate.norm"].exists()
                                ? others["gc.alloc.rate.norm"]
                                : others["\u00B7gc.alloc.rate.norm"];
  ASSIGN_OR_RETURN(const std::string_view unit, primary.StringAt("scoreUnit"));
  ASSIGN_OR_RETURN(std::vector<Series> forks, ForksOf(primary, ParseUnit(unit)));
  ASSIGN_OR_RETURN(const std::vector<Series> bytes, ForksOf(memory, ParseUnit("B/op")));
  std::vector<Value> once;
  if (memory.exists() && bytes.empty()) {
    ASSIGN_OR_RETURN(const double score, NumberOf(memory["score"], "score"));
    once.push_back({"B/op", score});
  }
  if (forks.empty()) {
    ASSIGN_OR_RETURN(const double score, NumberOf(primary["score"], "score"));
    once.insert(once.begin(), Measure(score, unit));
    out.AddSummary(name, {.values = once});
    return absl::OkStatus();
  }
  for (size_t fork = 0; fork < std::min(forks.size(), bytes.size()); ++fork) {
    for (size_t i = 0; i < std::min(forks[fork].size(), bytes[fork].size()); ++i) {
      forks[fork][i].values.push_back(bytes[fork][i].values[0]);
    }
  }
  out.AddProcesses(name, std::move(forks), once);
  return absl::OkStatus();
}

absl::Status ReadJmhBenchmark(const JsonValue& benchmark, Collector& out) {
  ASSIGN_OR_RETURN(const std::string_view written, benchmark.StringAt("benchmark"));
  const JmhLabel label = SplitJmhLabel(written);
  out.Configure(label.package, "");
  out.AddContext("runtime", StringOrEmpty(benchmark["jdkVersion"]));

  NameBuilder name(written.substr(label.method.data() - written.data()));
  RETURN_IF_ERROR(AddParameters(benchmark, "params", name));
  ASSIGN_OR_RETURN(const std::string_view mode, benchmark.StringAt("mode"));
  ASSIGN_OR_RETURN(const JsonValue* threads, benchmark.At("threads", JsonValue::Kind::kNumber));
  name.Parameter("mode", mode).Parameter("threads", threads->text());
  // In a file that was merged from several, runs on one JVM with one set of flags are repetitions.
  std::string jvm(StringOrEmpty(benchmark["jdkVersion"]));
  for (const JsonValue& flag : benchmark["jvmArgs"].items()) Append(jvm, ' ', flag.text());
  return AddScores(benchmark, out.Distinct(name, jvm), out);
}

}  // namespace

bool IsJmh(const JsonValue& document) { return AnyItemHas(document, "primaryMetric"); }

absl::Status ReadJmh(const JsonValue& document, Collector& out) {
  return ReadEach(document.items(), ReadJmhBenchmark, out);
}

}  // namespace benchsieve::formats
