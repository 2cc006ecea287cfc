// The document that docs/reference/json.md describes.

#include <set>

#include "render/common/json_values.h"
#include "render/common/warning_texts.h"
#include "render/outliers/formats.h"
#include "render/outliers/overview.h"

namespace benchsieve::outliers {
namespace {

std::set<std::string_view> NamesWhere(const Report& report, bool (*test)(const Node&)) {
  std::set<std::string_view> names;
  for (const Node& node : report.nodes) {
    if (test(node)) names.insert(node.name);
  }
  return names;
}

void WriteSeries(const Report& report, const Series& series, JsonWriter& json) {
  constexpr std::string_view kStatuses[] = {"judged", "too_few_nodes", "not_positive"};
  constexpr std::string_view kStandings[] = {"sound", "suspect", "slow"};
  const bool is_judged = series.status == Series::Status::kJudged;
  const auto if_judged = [&](double value) {
    return is_judged ? std::optional(value) : std::nullopt;
  };
  json.BeginObject().Key("name").String(series.benchmark.name).Key("keys").BeginObject();
  for (const auto& [key, value] : series.benchmark.keys) json.Key(key).String(value);
  WriteDirection(json.EndObject().Key("unit").String(series.unit).Key("better"), series.direction);
  json.Key("status").String(kStatuses[static_cast<size_t>(series.status)]);
  json.Key("threshold").Number(series.threshold).Key("peers").Count(series.peers);
  WriteOptional(json.Key("median"), if_judged(series.peer_median));
  WriteOptional(json.Key("noise"), if_judged(series.noise));
  WriteOptional(json.Key("detectable"), if_judged(series.detectable));
  json.Key("nodes").BeginArray();
  for (const NodeValue& value : series.values) {
    json.BeginObject().Key("node").String(report.nodes[value.node].name);
    json.Key("value").Number(value.reading.value).Key("samples").Count(value.reading.samples);
    WriteOptional(json.Key("ratio"), is_judged ? std::optional(series.Ratio(value)) : std::nullopt);
    WriteOptionalText(json.Key("verdict"),
                      is_judged ? kStandings[static_cast<size_t>(value.standing)] : "");
    json.EndObject();
  }
  json.EndArray().EndObject();
}

void WriteFailures(const Report& report, JsonWriter& json) {
  const auto write = [&](std::string_view node, const FailedRun& run) {
    WriteOptionalText(json.BeginObject().Key("node"), node);
    WriteFailure(json, run);
    json.EndObject();
  };
  json.Key("failures").BeginArray();
  for (const Node& node : report.nodes) {
    for (const FailedRun& run : node.failures) write(node.name, run);
  }
  for (const FailedRun& run : report.failures_of_no_node) write("", run);
  json.EndArray();
}

}  // namespace

void WriteJson(const Report& report, bool /*list_all*/, Canvas& canvas) {
  const Overview overview = OverviewOf(report, /*list_all=*/false, canvas.style);
  JsonWriter json;
  json.BeginObject().Key("version").Integer(1).Key("command").String("outliers");
  json.Key("outcome").String(NameOf(report.outcome));
  json.Key("decided").Bool(overview.outcome != Outcome::kUndecided);
  json.Key("headline").String(overview.headline).Key("summary").Strings(overview.summary);
  json.Key("by").String(report.options->by.text).Key("threshold").Number(report.options->threshold);
  json.Key("false_alarms").Number(report.options->false_alarms);
  WriteOptional(json.Key("detectable"), report.detectable);
  json.Key("slow")
      .Strings(NamesWhere(report, IsSlow))
      .Key("suspect")
      .Strings(NamesWhere(report, IsSuspect));
  json.Key("failed")
      .Strings(NamesWhere(report, HasFailed))
      .Key("unjudged")
      .Strings(NamesWhere(report, IsUnjudged));
  WriteOptionalText(json.Key("host_list"), overview.slow_hosts);
  json.Key("warnings").Strings(WarningTexts(report.warnings));
  WriteFailures(report, json);
  json.Key("series").BeginArray();
  for (const Series& series : report.series) {
    WriteSeries(report, series, json);
    canvas.out.Write(json.Take());
  }
  canvas.out.Write(json.EndArray().EndObject().Finish());
}

}  // namespace benchsieve::outliers
