#include "extract/report.h"

#include <algorithm>

#include "extract/lines/lines.h"
#include "record/name.h"
#include "record/name_builder.h"
#include "text/json/writer.h"
#include "text/strings.h"

namespace benchsieve::extract {
namespace {

using expr::Value;

// `PATH:LINE: explanation`, with the parts that there are.
std::string Explanation(const SearchedFile& file) {
  std::string text = file.path;
  if (file.outcome.line > 0) Append(text, ':', std::to_string(file.outcome.line));
  if (!file.outcome.explanation.empty()) Append(text, ": ", file.outcome.explanation);
  return text;
}

std::string WhyFailed(const Results& results) {
  const auto origin = std::find_if(results.origins.rbegin(), results.origins.rend(), [](auto& one) {
    return std::ranges::count(one.names, kResultKey) > 0;
  });
  if (origin->files.empty()) return origin->explanation;
  const auto failed = std::ranges::find_if(
      origin->files, [](const SearchedFile& file) { return !IsMatch(file.outcome.value); });
  const SearchedFile& file = failed == origin->files.end() ? origin->files.front() : *failed;
  if (file.outcome.line > 0) {
    return absl::StrFormat("because of line %d of %s", file.outcome.line, file.path);
  }
  return file.name == "run" ? file.outcome.explanation : Explanation(file);
}

// A null part clears the key.
absl::StatusOr<std::string> ConfigText(const expr::Template& value, const expr::Names& names) {
  std::string text;
  for (const expr::Template::Part& part : value.parts) {
    ASSIGN_OR_RETURN(const Value item, part.expression.EvaluateKeepingText(names));
    if (IsEmpty(item)) return "";
    ASSIGN_OR_RETURN(const std::string spelled, TextOfPart(item, part.format));
    Append(text, part.text_before, expr::TrimSpace(spelled));
  }
  return OnOneLine(text + value.text_after);
}

bool RecordConfig(const Spec& spec, const Results& results, Recorder& recorder) {
  const expr::Names names = ResultNames(results.values, *spec.variables);
  bool succeeded = true;
  for (const auto& [key, value] : spec.benchmarks.config) {
    const absl::StatusOr<std::string> text = ConfigText(value, names);
    recorder.SetConfig(key, text.value_or(""));
    if (text.ok()) continue;
    recorder.Warn(0, Concat("config ", key, ": ", MessageOf(text.status()),
                            WhyMissing(results, value.References())));
    succeeded = false;
  }
  return succeeded;
}

// A map has a line for each entry, since its labels and fields are what a spec's author needs next.
std::string Entries(const expr::Map& map) {
  constexpr size_t kMostEntries = 12;
  std::string text;
  size_t count = 0;
  for (const auto& [label, entry] : map) {
    if (++count > kMostEntries)
      return Concat(text, "        ... ", std::to_string(map.size()), " in all\n");
    Append(text, "        ", label, " = ", Describe(entry, /*most_bytes=*/160), '\n');
  }
  return text;
}

void WriteValue(const Value& value, JsonWriter& json) {
  if (value.list()) {
    json.BeginArray();
    for (const Value& item : *value.list()) WriteValue(item, json);
    json.EndArray();
  } else if (value.map()) {
    json.BeginObject();
    for (const auto& [key, item] : *value.map()) WriteValue(item, json.Key(key));
    json.EndObject();
  } else if (value.is_number()) {
    json.SpelledNumber(ToText(value));  // So that 2.0 stays a float.
  } else if (value.boolean()) {
    json.Bool(*value.boolean());
  } else if (value.text()) {
    json.String(*value.text());
  } else {
    json.Null();
  }
}

}  // namespace

bool RecordResults(const Spec& spec, const Results& results, Recorder& recorder) {
  for (const std::string& error : results.errors) recorder.Warn(0, error);
  if (!results.passed()) {
    const bool has_error = results.verdict() == "ERROR";
    recorder.Warn(
        0, Concat("result is ", results.verdict(), has_error ? "" : ": " + WhyFailed(results)));
    const std::string name =
        Concat(kNamePrefix, NameFrom(NameSource::kLog, NamePartFrom(NameSource::kLog, spec.name)));
    recorder.AddFailure(name, "--- FAIL: " + name, /*line=*/0);
    return false;
  }
  const Benchmarks& benchmarks = spec.benchmarks;
  for (const auto& [unit, key, value] : benchmarks.units) {
    recorder.SetUnitProperty(unit, key, value, /*line=*/0);
  }
  if (benchmarks.lines.empty()) RecordDefaultConfig(spec, results, recorder);
  bool succeeded = RecordConfig(spec, results, recorder);
  if (benchmarks.lines.empty()) RecordDefaultLines(spec, results, recorder);
  for (const LinesEntry& entry : benchmarks.lines) {
    succeeded &= RecordEntry(spec, entry, results, recorder);
  }
  if (succeeded && recorder.counts().results == 0) {
    recorder.Warn(0,
                  "no key gives a number, so there is no benchmark line; 'extract --explain' "
                  "shows what each key found");
  }
  return succeeded && recorder.counts().results > 0;
}

absl::Status ReadLog(const Spec& spec, const RunFiles& run, Recorder& recorder) {
  ASSIGN_OR_RETURN(const Results results, Extract(spec, run));
  RecordResults(spec, results, recorder);
  if (recorder.counts().results > 0 || !results.passed()) return absl::OkStatus();
  return absl::OutOfRangeError(Concat(run.log, ": ",
                                      spec.is_of_patterns ? "-e" : "the spec " + spec.name,
                                      " finds no results in this log"));
}

std::string ToJson(const Spec& spec, const Results& results) {
  JsonWriter json(JsonWriter::Layout::kOneLine);
  json.BeginObject();
  for (const auto& [name, value] : WithoutHiddenKeys(results.values)) {
    if (name != kPerFileKey) WriteValue(value, json.Key(name));
  }
  if (std::ranges::any_of(spec.keys, [](const Key& key) { return !key.per_file->combine; })) {
    json.Key(kPerFileKey).BeginObject();
    for (const auto& [file, keys] : *results.values.Find(kPerFileKey)->map()) {
      WriteValue(WithoutHiddenKeys(*keys.map()), json.Key(file));
    }
    json.EndObject();
  }
  return json.Key(kErrorsKey).Strings(results.errors).EndObject().Finish();
}

std::string Explain(const Results& results) {
  std::string text;
  for (const KeyOrigin& origin : results.origins) {
    std::vector<std::string> values;
    std::string entries;
    for (const std::string& name : origin.names) {
      const Value* const value = results.values.Find(name);
      if (value == nullptr) continue;
      values.push_back(value->map() ? "a map" : Describe(*value));
      if (value->map()) entries += Entries(*value->map());
    }
    Append(text, "  ", origin.label, values.empty() ? "" : " = ", Join(values, ", "), '\n');
    if (!origin.explanation.empty()) Append(text, "      ", origin.explanation, '\n');
    for (const SearchedFile& file : origin.files) {
      const bool shows_value = (origin.files.size() > 1 || values.empty()) && file.outcome.line > 0;
      Append(text, "      ", Explanation(file),
             shows_value ? ": " + Describe(file.outcome.value) : "", '\n');
    }
    text += entries;
  }
  return Printable(text, /*keep_line_feeds=*/true);
}

}  // namespace benchsieve::extract
