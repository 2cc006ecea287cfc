// Makes the benchmark lines of a spec without `benchmarks.lines`, in which each numeric key is a
// unit.
#include <algorithm>
#include <set>

#include "extract/lines/lines.h"
#include "extract/parsers/identifier.h"
#include "extract/spec/sections.h"
#include "record/name_builder.h"
#include "record/written_unit.h"
#include "text/strings.h"

namespace benchsieve::extract {
namespace {

using expr::Map;
using expr::Value;

bool IsNumberOrGap(const Value& item) { return item.is_number() || item.is_null(); }

bool IsConstant(const Spec& spec, std::string_view name) {
  const Key* const key = spec.KeyOf(name);
  return key && key->parser_name == "constant" && name != kResultKey;
}

bool IsMapOfMaps(const Map& map) {
  return std::ranges::all_of(map, [](const Map::Entry& entry) { return entry.second.map(); });
}

// Records one benchmark of the numbers in `fields`, and then further ones for the maps in it.
// `units` collects the units of all of them.
void RecordFields(const std::string& name, const Map& fields, std::set<std::string>& units,
                  Recorder& recorder) {
  std::vector<Column> columns;
  for (const auto& [key, value] : fields) {
    Column column = {.values = value};
    const std::string unit = UnitOfKey(key);
    if (unit.empty() || !std::ranges::all_of(column.items(), IsNumberOrGap)) continue;
    column.unit = recorder.catalog().units.Intern(unit);
    columns.push_back(std::move(column));
    units.insert(unit);
  }
  const NameId id =
      recorder.catalog().names.Intern(AvoidingGomaxprocs(NameFrom(NameSource::kLog, name)));
  PendingLines lines;
  lines.Add({&id, 1}, columns);
  lines.MoveTo(recorder);

  for (const auto& [key, value] : fields) {
    if (!value.map()) continue;
    const std::string inner = Concat(name, '/', NamePartFrom(NameSource::kLog, key));
    if (!IsMapOfMaps(*value.map())) {
      RecordFields(inner, *value.map(), units, recorder);
      continue;
    }
    for (const auto& [label, row] : *value.map()) {
      RecordFields(Concat(inner, '=', NamePartFrom(NameSource::kLog, label)), *row.map(), units,
                   recorder);
    }
  }
}

// A key that is meant to be a value must not vanish in silence.
void WarnIfLost(const Spec& spec, const Results& results, const std::string& name,
                const Value& value, Recorder& recorder) {
  if (IsEmpty(value)) {
    const expr::Reference reference = {.name = name};
    recorder.Warn(0,
                  Concat("no value for ", UnitOfKey(name), WhyMissing(results, {&reference, 1})));
    return;
  }
  const Key* const key = spec.KeyOf(name);
  if (key == nullptr || !key->select.is_list() || !value.list()) return;
  const auto odd = std::ranges::find_if_not(*value.list(), IsNumberOrGap);
  if (odd != value.list()->end() && std::ranges::any_of(*value.list(), &Value::is_number)) {
    recorder.Warn(0, Concat("the key ", name, " is left out: ", Describe(*odd), " is no number"));
  }
}

void WarnOfUnusedUnits(const Spec& spec, const std::set<std::string>& units, Recorder& recorder) {
  const std::vector<std::string_view> written(units.begin(), units.end());
  std::set<std::string_view> checked;
  for (const Benchmarks::UnitProperty& property : spec.benchmarks.units) {
    if (!checked.insert(property.unit).second) continue;
    if (const auto problem = UnusedUnitWarning(property.unit, written))
      recorder.Warn(0, "benchmarks.units: " + *problem);
  }
}

}  // namespace

void RecordDefaultConfig(const Spec& spec, const Results& results, Recorder& recorder) {
  for (const auto& [name, value] : results.values) {
    if (name.starts_with('_') || !IsConstant(spec, name)) continue;
    recorder.SetConfig(ToIdentifier(name), OnOneLine(TextOfPart(value).value_or("")));
  }
}

void RecordDefaultLines(const Spec& spec, const Results& results, Recorder& recorder) {
  Map fields;
  for (const auto& [name, value] : WithoutHiddenKeys(results.values)) {
    if (name == kPerFileKey || IsConstant(spec, name)) continue;
    WarnIfLost(spec, results, name, value, recorder);
    fields.Set(name, value);
  }
  const std::string name = NamePartFrom(NameSource::kLog, spec.name);
  std::set<std::string> units;
  RecordFields(name, fields, units, recorder);
  for (const auto& [file, keys] : *results.values.Find(kPerFileKey)->map()) {
    RecordFields(Concat(name, "/file=", file), WithoutHiddenKeys(*keys.map()), units, recorder);
  }
  WarnOfUnusedUnits(spec, units, recorder);
}

}  // namespace benchsieve::extract
