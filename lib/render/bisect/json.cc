// The document that docs/reference/json.md describes.

#include "render/bisect/formats.h"
#include "render/bisect/outline.h"
#include "render/cause/causes.h"
#include "render/common/json_values.h"

namespace benchsieve::cause {
namespace {

void WriteHashes(JsonWriter& json, const std::vector<git::CommitSummary>& commits) {
  json.BeginArray();
  for (const git::CommitSummary& commit : commits) json.String(commit.hash);
  json.EndArray();
}

void WriteStep(JsonWriter& json, const ReportedStep& step) {
  const git::CommitSummary commit =
      step.commits.size() == 1 ? step.commits[0] : git::CommitSummary();
  WriteOptionalText(json.BeginObject().Key("commit"), commit.hash);
  WriteOptionalText(json.Key("subject"), commit.subject);
  WriteOptionalText(json.Key("author"), commit.author);
  WriteOptionalText(json.Key("date"), commit.date);
  WriteHashes(json.Key("candidates"), step.commits);
  json.Key("parent").String(step.parent);
  WriteOptionalText(json.Key("merge"), step.merge ? step.merge->hash : "");
  json.Key("base").Number(step.levels[kBase]).Key("new").Number(step.levels[kNew]);
  WriteOptional(json.Key("ratio"), step.ratio);
  WriteInterval(json, step.interval);
  if (step.why) WriteCauses(json, *step.why);
  json.EndObject();
}

}  // namespace

void WriteBisectJson(const BisectReport& report, bool /*list_all*/, Canvas& canvas) {
  const Outline outline = OutlineOf(report, /*list_all=*/false, canvas.style);
  JsonWriter json;
  json.BeginObject().Key("version").Integer(1).Key("command").String("bisect");
  json.Key("outcome").String(benchsieve::NameOf(report.outcome));
  json.Key("headline").String(outline.headline).Key("summary").Strings(outline.summary);
  WriteOptionalText(json.Key("follow_up"), report.follow_up);
  json.Key("good")
      .String(report.good)
      .Key("bad")
      .String(report.bad)
      .Key("commits")
      .Count(report.commits);
  WriteOptionalText(json.Key("name"), report.benchmark);
  WriteOptionalText(json.Key("package"), report.package);
  WriteOptionalText(json.Key("unit"), report.unit);
  WriteOptional(json.Key("ratio"), report.ratio);
  WriteOptionalText(json.Key("culprit"),
                    report.outcome == Outcome::kFail ? report.candidates[0].hash : "");
  WriteHashes(json.Key("candidates"), report.candidates);
  json.Key("steps").BeginArray();
  for (const ReportedStep& step : report.steps) WriteStep(json, step);
  json.EndArray().Key("tested").BeginArray();
  for (const TestedCommit& tested : report.tested) {
    json.BeginObject()
        .Key("commit")
        .String(tested.hash)
        .Key("answer")
        .String(NameOf(tested.answer));
    WriteOptional(json.Key("ratio"), tested.ratio);
    WriteOptionalText(json.Key("layouts").Count(tested.layouts).Key("reason"), tested.reason);
    json.EndObject();
  }
  canvas.out.Write(json.EndArray().Key("warnings").Strings(report.warnings).EndObject().Finish());
}

}  // namespace benchsieve::cause
