// The document that docs/reference/json.md describes.

#include <algorithm>

#include "render/cause/causes.h"
#include "render/common/json_values.h"
#include "render/common/warning_texts.h"
#include "render/gate/digest.h"
#include "render/gate/formats.h"

namespace benchsieve {
namespace {

void WriteId(JsonWriter& json, const BenchmarkId& id) {
  json.Key("name").String(id.name).Key("keys").BeginObject();
  for (const auto& [key, value] : id.keys) json.Key(key).String(value);
  json.EndObject();
}

void WritePolicy(JsonWriter& json, Action action, std::string_view reason) {
  json.Key("action").String(kActionNames[static_cast<size_t>(action)]);
  WriteOptionalText(json.Key("reason"), reason);
}

void WriteAdvice(JsonWriter& json, const Advice& advice) {
  constexpr std::string_view kNames[] = {"",
                                         "repeat",
                                         "interleave",
                                         "too_close",
                                         "same_machine",
                                         "common_rounds",
                                         "values_vary",
                                         "coarse_timer",
                                         "more_time"};
  if (advice.kind == Advice::Kind::kNone) {
    json.Null();
    return;
  }
  json.BeginObject()
      .Key("kind")
      .String(kNames[static_cast<size_t>(advice.kind)])
      .Key("repetitions");
  advice.repetitions > 0 ? json.Count(advice.repetitions) : json.Null();
  json.Key("text").String(AdviceText(advice)).EndObject();
}

void WriteItem(JsonWriter& json, const Finding& finding) {
  WriteId(json, finding.benchmark);
  json.Key("unit").String(finding.unit);
  WriteDirection(json.Key("better"), finding.direction);
  json.Key("verdict").String(NameOf(finding.verdict)).Key("suspect").Bool(finding.suspect);
  json.Key("exact").Bool(finding.exact);
  for (const Side side : {kBase, kNew}) {
    json.Key(side == kBase ? "base" : "new").BeginObject().Key("n").Count(finding.sizes[side]);
    json.Key("center").Number(finding.medians[side]);
    json.Key("level").Number(finding.levels[side]).EndObject();
  }
  WriteOptional(json.Key("ratio"), finding.ratio);
  WriteInterval(json, finding.interval);
  json.Key("threshold").Number(finding.threshold);
  WriteOptional(json.Key("detectable"), finding.detectable);
  WriteAdvice(json.Key("advice"), finding.advice);
  WritePolicy(json, finding.action, finding.reason);
  json.Key("worst_case").Number(finding.WorstCase());
  if (!finding.method.empty()) json.Key("method").String(finding.method);
  if (const std::optional<Learned>& learned = finding.learned) {
    json.Key("history").BeginObject().Key("commits").Count(learned->commits);
    json.Key("steady_commits").Count(learned->steady_commits);
    json.Key("scatter").Number(learned->scatter).EndObject();
  }
  if (finding.why != nullptr) WriteCauses(json, *finding.why);
  if (!finding.former) return;
  WriteId(json.Key("was").BeginObject(), *finding.former);
  json.EndObject();
}

void WriteItem(JsonWriter& json, const Breach& breach) {
  WriteId(json, breach.benchmark);
  json.Key("unit")
      .String(breach.unit)
      .Key("center")
      .Number(breach.median)
      .Key("limit")
      .Number(breach.limit);
  WritePolicy(json, breach.action, breach.reason);
}

void WriteItem(JsonWriter& json, const Absence& absence) {
  WriteId(json, absence.benchmark);
  absence.units.empty() ? json.Key("units").Null() : json.Key("units").Strings(absence.units);
  json.Key("fails").Bool(absence.fails);
}

void WriteItem(JsonWriter& json, const FailedRun& run) { WriteFailure(json, run); }

void WriteItem(JsonWriter& json, const UndirectedUnit& unit) {
  json.Key("unit").String(unit.unit).Key("benchmarks").Count(unit.benchmarks);
}

void WriteItem(JsonWriter& json, const SideDifference& difference) {
  json.Key("key").String(difference.key);
  json.Key("base").Strings(difference.values[kBase]).Key("new").Strings(difference.values[kNew]);
}

template <typename Items>
void WriteList(JsonWriter& json, std::string_view key, const Items& items, Output& out) {
  json.Key(key).BeginArray();
  for (const auto& item : items) {
    WriteItem(json.BeginObject(), item);
    out.Write(json.EndObject().Take());
  }
  json.EndArray();
}

void WriteCounts(JsonWriter& json, const GateReport& report) {
  using enum Verdict;
  json.BeginObject();
  for (const Verdict verdict : {kRegressed, kImproved, kUnchanged, kInconclusive}) {
    json.Key(NameOf(verdict))
        .Integer(std::ranges::count(report.findings, verdict, &Finding::verdict));
  }
  json.Key("suspect").Integer(std::ranges::count_if(report.findings, &Finding::suspect));
  json.Key("mirrored").Count(report.mirrored).Key("ignored").Count(report.ignored).EndObject();
}

}  // namespace

void WriteGateJson(const GateReport& report, bool /*list_all*/, Canvas& canvas) {
  const GateDigest digest = Digest(report, /*list_all=*/false, canvas.style);
  JsonWriter json;
  json.BeginObject().Key("version").Integer(1).Key("command").String("gate");
  json.Key("outcome").String(NameOf(report.outcome));
  json.Key("decided").Bool(report.decided);
  json.Key("headline").String(digest.headline).Key("summary").Strings(digest.summary);
  WriteOptionalText(json.Key("follow_up"), report.follow_up);
  json.Key("threshold").Number(report.options->threshold);
  json.Key("false_alarms").Number(report.options->false_alarms);
  WriteOptional(json.Key("rule_out"), report.options->rule_out);
  WriteCounts(json.Key("counts"), report);
  json.Key("unsteady").Bool(report.unsteady).Key("other_machine").Bool(report.other_machine);
  json.Key("empty_base").Bool(report.base_is_empty).Key("detectable");
  if (const std::optional<Sensitivity>& sensitivity = report.sensitivity) {
    json.BeginObject().Key("typical").Number(sensitivity->typical);
    json.Key("worst").Number(sensitivity->worst).EndObject();
  } else {
    json.Null();
  }
  json.Key("warnings").Strings(WarningTexts(report.warnings));
  WriteList(json, "differences", report.differences, canvas.out);
  WriteList(json, "failures", report.failures, canvas.out);
  WriteList(json, "breaches", report.breaches, canvas.out);
  WriteList(json, "new", report.added, canvas.out);
  WriteList(json, "gone", report.gone, canvas.out);
  WriteList(json, "renamed", report.renamed, canvas.out);
  WriteList(json, "not_judged", report.not_judged, canvas.out);
  WriteList(json, "comparisons", report.findings, canvas.out);
  canvas.out.Write(json.EndObject().Finish());
}

}  // namespace benchsieve
