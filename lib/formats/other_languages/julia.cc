// What `BenchmarkTools.save` writes. Each Julia object is a pair of its type and its fields.

#include "formats/common/json_fields.h"
#include "formats/common/readers.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

// A key is a text, or a tuple as Julia prints it: `("vector", 10)`.
void AddKey(std::string_view key, NameBuilder& name) {
  if (!key.starts_with('(') || !key.ends_with(')')) {
    name.Path(key);
    return;
  }
  std::string path;
  bool quoted = false;
  for (size_t i = 1; i + 1 < key.size(); ++i) {
    if (key[i] == '"') {
      quoted = !quoted;
    } else if (quoted && key[i] == '\\') {
      path += key[++i];
    } else {
      path += !quoted && key[i] == ',' ? '/' : key[i];
    }
  }
  name.Path(path);
}

absl::Status ReadTrial(const JsonValue& trial, bool is_estimate, const NameBuilder& name,
                       Collector& out) {
  const auto parameters = trial["params"].items();
  int64_t evaluations = 1;
  if (parameters.size() == 2) {
    ASSIGN_OR_RETURN(evaluations, CountOf(parameters[1]["evals"], "evals"));
  }
  ASSIGN_OR_RETURN(const double bytes, trial.NumberAt("memory"));
  ASSIGN_OR_RETURN(const double allocations, trial.NumberAt("allocs"));
  std::vector<Value> once = {{"B/op", bytes}, {"allocs/op", allocations}};
  if (is_estimate) {
    ASSIGN_OR_RETURN(const double time, trial.NumberAt("time"));
    once.insert(once.begin(), {"ns/op", time});
    out.AddSummary(name, {evaluations, once});
    return absl::OkStatus();
  }
  RETURN_IF_ERROR(trial.ArrayAt("times").status());
  ASSIGN_OR_RETURN(const auto times, NumbersOf(trial["times"], "times"));
  out.AddSeries(name, SeriesOf(times, ParseUnit("ns"), evaluations), once);
  return absl::OkStatus();
}

// `name` is that of the groups around the object, and `own_name` what a trial is called. The
// parser's limit on nesting bounds the recursion.
absl::Status ReadObject(const JsonValue& object, const NameBuilder& name,
                        const NameBuilder& own_name, Collector& out) {
  out.AtOffset(object.offset());
  if (!object.is_array() || object.items().size() != 2 || !object.items()[0].is_string()) {
    return Error("a value should be a pair of a type and its fields");
  }
  const std::string& type = object.items()[0].text();
  const JsonValue& fields = object.items()[1];
  if (type == "Trial" || type == "TrialEstimate") {
    return ReadTrial(fields, type != "Trial", out.Distinct(own_name), out);
  }
  if (type != "BenchmarkGroup") {
    out.Warn(own_name, Concat("is a ", Quoted(type), " and is not read; save the trials instead"));
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const JsonValue* data, fields.At("data", JsonValue::Kind::kObject));
  for (const JsonValue& member : data->items()) {
    NameBuilder inner = name;
    AddKey(member.key(), inner);
    RETURN_IF_ERROR(ReadObject(member, inner, inner, out));
  }
  return absl::OkStatus();
}

}  // namespace

bool IsJulia(const JsonValue& document) {
  return document.is_array() && !document.items().empty() && document.items()[0]["Julia"].exists();
}

absl::Status ReadJulia(const JsonValue& document, Collector& out) {
  const auto halves = document.items();
  if (halves.size() != 2 || !halves[1].is_array()) {
    return Error("an array of values should follow the versions");
  }
  out.AddContext("runtime", StringOrEmpty(halves[0]["Julia"]));
  int position = 0;
  for (const JsonValue& object : halves[1].items()) {
    const NameBuilder outside_groups = NameBuilder("Trial").TellApartBy(std::to_string(position++));
    RETURN_IF_ERROR(ReadObject(object, NameBuilder(), outside_groups, out));
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
