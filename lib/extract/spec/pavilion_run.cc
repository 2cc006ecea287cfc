#include "extract/spec/pavilion_run.h"

#include <filesystem>

#include "absl/strings/str_replace.h"
#include "io/whole_input.h"
#include "text/json/value.h"
#include "text/strings.h"

namespace benchsieve::extract {
namespace {

constexpr SizeLimit kRunFileLimit = {size_t{64} << 20, "a file in the folder of a run"};

JsonValue ReadRunFile(const std::string& path, PavilionRun& run) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return {};
  const absl::StatusOr<std::string> text = ReadWholeFile(path, kRunFileLimit);
  absl::StatusOr<JsonValue> json = text.ok() ? ParseJson(*text, path) : text.status();
  if (json.ok()) return *std::move(json);
  run.warnings.push_back(
      {.message = Concat(MessageOf(json.status()), "; what it says of the run is not used")});
  return {};
}

// Pavilion has filled in the texts already, so they are escaped against being filled in again.
YamlNode VariableOf(const JsonValue& json) {
  using enum YamlNode::Kind;
  YamlNode node = {.key = json.key()};
  if (json.is_array() || json.is_object()) {
    node.kind = json.is_array() ? kList : kMap;
    for (const JsonValue& item : json.items()) node.items.push_back(VariableOf(item));
  } else if (!json.is_null()) {
    node.kind = kScalar;
    node.text = absl::StrReplaceAll(json.text(), {{"{{", "\\{{"}, {"\\~", "\\\\~"}});
  }
  return node;
}

}  // namespace

PavilionRun ReadPavilionRun(const std::string& build_folder) {
  PavilionRun run;
  if (build_folder.empty()) return run;
  const JsonValue sets = ReadRunFile(build_folder + "/../variables", run);
  if (sets["pav"].is_object()) {
    for (const JsonValue& variable : sets["var"].items()) {
      // One that is null was deferred, and never got its value.
      if (variable.is_array()) run.variables.push_back(VariableOf(variable));
    }
    for (const char* const set : {"sys", "pav", "sched"}) {
      if (!sets[set].is_object()) continue;
      run.variables.push_back(
          {.kind = YamlNode::Kind::kList, .items = {VariableOf(sets[set])}, .key = set});
    }
  }
  const JsonValue results = ReadRunFile(build_folder + "/../results.json", run);
  if (!results["pav_result_errors"].exists()) return run;
  for (const char* const key : {"name", "duration", "return_value"}) {
    if (results[key].is_string() || results[key].is_number()) run.facts[key] = results[key].text();
  }
  return run;
}

}  // namespace benchsieve::extract
