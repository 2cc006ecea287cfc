// The results of the Pavilion test harness: a run's `results.json`, the central `results.log` with
// one such object on each line, and the array that `pav results --json` prints.

#include <algorithm>
#include <span>

#include "formats/common/json_fields.h"
#include "formats/common/readers.h"
#include "record/written_unit.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

// Each sample holds a copy of its name and unit, so long ones would multiply the input's size.
constexpr size_t kMostPavilionNameBytes = 1024;

// Pavilion writes these about the run itself. All other keys are the test's.
constexpr std::string_view kPavilionKeys[] = {
    "name",         "id",         "test_version",      "pav_version", "created",
    "started",      "finished",   "duration",          "user",        "job_info",
    "sched",        "permute_on", "sys_name",          "per_file",    "uuid",
    "return_value", "var",        "pav_result_errors", "result"};

bool IsPavilionRun(const JsonValue& run) {
  return run["name"].exists() && run["result"].exists() &&
         (run["pav_version"].exists() || run["pav_result_errors"].exists());
}

absl::Status CheckPavilionLength(std::string_view text) {
  if (text.size() <= kMostPavilionNameBytes) return absl::OkStatus();
  return Error("the name or key %s is longer than the limit of %d bytes",
               Quoted(Shortened(text, 40)), kMostPavilionNameBytes);
}

// A variable with fields gives a part for each of them.
void AddPermutation(const std::string& key, const JsonValue& value, NameBuilder& name) {
  if (!value.is_object()) {
    name.Parameter(key, value.text());
    return;
  }
  for (const JsonValue& field : value.items()) {
    name.Parameter(Concat(key, '.', field.key()), field.text());
    if (name.identity().size() > kMostPavilionNameBytes) return;
  }
}

// Pavilion's name is `SUITE.TEST`, and then `.SUBTITLE` to tell permutations apart.
absl::StatusOr<NameBuilder> NameOfPavilionRun(const JsonValue& run) {
  ASSIGN_OR_RETURN(std::string_view test, run.StringAt("name"));
  ASSIGN_OR_RETURN(const auto permutation, MembersAt(run, "permute_on"));
  if (!permutation.empty()) test = test.substr(0, test.find('.', test.find('.') + 1));
  NameBuilder name(test);
  for (const JsonValue& variable : permutation) {
    std::string_view key = variable.key();
    ConsumePrefix(key, "var.");
    AddPermutation(std::string(key), variable, name);
  }
  // Flattening gives each entry of `per_file` a line of its own, and drops that key.
  if (!run["per_file"].exists() && run["file"].is_string())
    name.Parameter("file", run["file"].text());
  RETURN_IF_ERROR(CheckPavilionLength(name.identity()));
  return name;
}

// A list is repeated measurements, so its item N joins sample N. Null is a gap.
void AddPavilionValues(const JsonValue& field, const NameBuilder& name, Series& samples,
                       Collector& out) {
  const std::string unit = UnitOfKey(field.key());
  const std::span<const JsonValue> items = field.is_array() ? field.items() : std::span(&field, 1);
  if (std::ranges::all_of(items, &JsonValue::is_null)) {
    return out.Warn(name, Concat("has no value for ", unit));
  }
  if (unit.empty() || std::ranges::none_of(items, &JsonValue::is_number)) return;
  const auto is_number_or_gap = [](const JsonValue& item) {
    return item.is_number() || item.is_null();
  };
  if (!std::ranges::all_of(items, is_number_or_gap)) {
    return out.Warn(name, Concat("has more than numbers in ", unit, "; that key is left out"));
  }
  samples.resize(std::max(samples.size(), items.size()));
  for (size_t i = 0; i < items.size(); ++i) {
    if (const auto number = items[i].AsNumber()) samples[i].values.push_back({unit, *number});
  }
}

// Adds one benchmark of the numbers in `fields`, and then further ones for the maps in it.
absl::Status AddPavilionFields(const JsonValue& fields, std::span<const std::string_view> skipped,
                               const NameBuilder& name, Collector& out) {
  RETURN_IF_ERROR(CheckPavilionLength(name.identity()));
  Series samples;
  std::vector<const JsonValue*> maps;
  for (const JsonValue& field : fields.items()) {
    if (std::ranges::count(skipped, field.key()) > 0) continue;
    RETURN_IF_ERROR(CheckPavilionLength(field.key()));
    field.is_object() ? maps.push_back(&field) : AddPavilionValues(field, name, samples, out);
  }
  for (Sample& sample : samples) out.Add(name, std::move(sample));

  for (const JsonValue* map : maps) {
    if (!std::ranges::all_of(map->items(), &JsonValue::is_object)) {
      const std::string part = NamePartFrom(NameSource::kHarness, map->key());
      RETURN_IF_ERROR(AddPavilionFields(*map, {}, NameBuilder(name).Path(part), out));
      continue;
    }
    for (const JsonValue& row : map->items()) {
      RETURN_IF_ERROR(
          AddPavilionFields(row, {}, NameBuilder(name).Parameter(map->key(), row.key()), out));
    }
  }
  return absl::OkStatus();
}

absl::Status ReadPavilionRun(const JsonValue& run, Collector& out) {
  if (run["name"].is_null()) {  // `pav results` could not load the run, and says why.
    out.Warn(Concat("a run was skipped: ", Quoted(run["result"].text())));
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const NameBuilder name, NameOfPavilionRun(run));
  out.Configure("", "");
  out.AddContext("system", StringOrEmpty(run["sys_name"]));
  if (run["result"].is_null()) {
    out.Skip(name, "it has no result yet");
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const std::string_view result, run.StringAt("result"));
  if (result != "PASS") {
    const std::span<const JsonValue> errors = run["pav_result_errors"].items();
    out.Fail(name, Concat("result is ", result, errors.empty() ? "" : ": " + errors[0].text()));
    return absl::OkStatus();
  }
  RETURN_IF_ERROR(AddPavilionFields(run, kPavilionKeys, name, out));
  ASSIGN_OR_RETURN(const auto files, MembersAt(run, "per_file"));
  for (const JsonValue& file : files) {
    if (!file.is_object())
      return Error("%s in \"per_file\" should hold an object", Quoted(file.key()));
    RETURN_IF_ERROR(
        AddPavilionFields(file, {}, NameBuilder(name).Parameter("file", file.key()), out));
  }
  return absl::OkStatus();
}

}  // namespace

bool IsPavilion(const JsonValue& document) {
  return document.is_array() ? std::ranges::any_of(document.items(), IsPavilionRun)
                             : IsPavilionRun(document);
}

absl::Status ReadPavilion(const JsonValue& document, Collector& out) {
  return ReadEach(document.is_array() ? document.items() : std::span(&document, 1), ReadPavilionRun,
                  out);
}

}  // namespace benchsieve::formats
