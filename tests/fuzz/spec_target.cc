// All that is written in YAML: specs, policies and experiments. After a form feed comes a log, to
// which a spec is applied.

#include <algorithm>

#include "extract/report.h"
#include "extract/spec.h"
#include "gate/policy.h"
#include "io/save.h"
#include "io/temporary.h"
#include "run/experiment/sample_setup.h"
#include "tests/fuzz/reading.h"
#include "tests/fuzz/seeds.h"
#include "text/strings.h"

namespace benchsieve::fuzz {
namespace {

bool ReadsOnlyTheLog(const extract::Key& key) {
  return key.files.size() == 1 && key.files[0] == extract::kRunLog;
}

absl::StatusOr<Reply> ApplySpec(const extract::Spec& spec, std::string_view log) {
  if (!std::ranges::all_of(spec.keys, ReadsOnlyTheLog)) return Reply::kAccepted;
  static TemporaryFolder folder;
  static const absl::StatusOr<std::string> path = folder.Make();
  RETURN_IF_ERROR(path.status());
  RETURN_IF_ERROR(SaveFile(*path + "/log", log));
  const absl::StatusOr<extract::Results> results = extract::Extract(spec, {.log = *path + "/log"});
  if (!results.ok()) return Reply::kAccepted;
  if (extract::Explain(*results).empty() || !extract::ToJson(spec, *results).starts_with('{')) {
    return Error("results are not explained, or are no JSON object");
  }
  const auto record = [&](Recorder& recorder) {
    extract::RecordResults(spec, *results, recorder);
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(CheckRoundTrip(record, "bench").status());
  return Reply::kAccepted;
}

bool IsExperiment(std::string_view text) {
  absl::StatusOr<YamlNode> document = ParseYaml(text, "in");
  if (!document.ok()) return false;
  // That folder would be looked up.
  std::erase_if(document->items, [](const YamlNode& member) { return member.key == "directory"; });
  const auto experiment = run::ParseExperiment(*std::move(document), "in");
  return experiment.ok() && run::PointsOf(*experiment).ok();
}

absl::StatusOr<Reply> CheckSpec(std::string_view bytes) {
  const std::string_view text = bytes.substr(0, bytes.find('\f'));
  const auto spec = extract::ParseSpec(text, "in", {.allow_commands = false});
  if (spec.ok()) return ApplySpec(*spec, bytes.substr(std::min(text.size() + 1, bytes.size())));
  if (text.size() < bytes.size()) return Reply::kRefused;
  return ParsePolicy(text, "in").ok() || IsExperiment(text) ? Reply::kAccepted : Reply::kRefused;
}

Seeds SpecSeeds() {
  Seeds seeds = FilesAt({"examples/policy.yaml", "examples/run/*.yaml"});
  for (const extract::ReadySpec& spec : extract::ReadySpecs()) {
    for (const std::string& log : FilesAt({Concat("testdata/extract/", spec.name, '*')})) {
      seeds.push_back(Concat(spec.text, '\f', log));
    }
  }
  for (const std::string& text : LiteralsIn({"tests/extract/spec_test.cc"})) {
    if (text.find(": ") == kNowhere) continue;
    for (const char* start : {"", "result_parse:\n"}) {
      seeds.push_back(Concat(start, text, "\fn t\n1 2.5\n2 4\n\nt=3 ms\n{\"a\": [1, 2]}\n"));
    }
  }
  return seeds;
}

}  // namespace

Target SpecTarget() { return {"spec", CheckSpec, SpecSeeds}; }

}  // namespace benchsieve::fuzz
