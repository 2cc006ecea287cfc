#include <cmath>
#include <map>

#include "exchange/results_json.h"
#include "record/typed_value.h"
#include "text/json/writer.h"
#include "text/number/format.h"

namespace benchsieve::exchange {
namespace {

using StoredResult = RecordLog::StoredResult;

// For each key, what each of its raw values stands for.
using TypedKeys = std::map<std::string, std::map<std::string_view, TypedValue>>;

TypedKeys TypeKeys(const RecordLog& log) {
  TypedKeys keys;
  const auto note = [&](ConfigId config, std::string_view name) {
    for (const auto& [key, raw] : KeysOf(log.catalog, config, name)) keys[key].try_emplace(raw);
  };
  log.ForEach<StoredResult>([&](const auto&, const StoredResult& result) {
    note(result.config, log.catalog.names[result.name]);
  });
  log.ForEach<Failure>([&](const auto&, const Failure& failure) { note(failure.config, ""); });
  for (auto& [key, values] : keys) {
    std::vector<std::string_view> raws;
    for (const auto& [raw, typed] : values) raws.push_back(raw);
    const std::vector<TypedValue> typed = TypeValues(raws);
    for (size_t i = 0; i < raws.size(); ++i) values[raws[i]] = typed[i];
  }
  return keys;
}

// Returns how the document spells the value.
std::string WriteTyped(JsonWriter& json, const TypedValue& value) {
  if (const auto* text = std::get_if<std::string_view>(&value)) {
    json.String(*text);
    return std::string(*text);
  }
  if (const auto* integer = std::get_if<int64_t>(&value)) {
    json.Integer(*integer);
    return std::to_string(*integer);
  }
  const auto* duration = std::get_if<std::chrono::nanoseconds>(&value);
  const double number =
      duration == nullptr ? std::get<double>(value) : static_cast<double>(duration->count()) / 1e9;
  json.Number(number);
  return std::isfinite(number) ? FormatPlain(number) : "null";
}

void WriteConfig(JsonWriter& json, const RecordLog& log, const TypedKeys& typed, ConfigId config,
                 std::string_view name) {
  std::vector<std::pair<std::string, std::string_view>> respelled;
  json.Key("config").BeginObject();
  for (const auto& [key, raw] : KeysOf(log.catalog, config, name)) {
    if (WriteTyped(json.Key(key), typed.at(key).at(raw)) != raw) respelled.emplace_back(key, raw);
  }
  json.EndObject().Key("raw").BeginObject();
  for (const auto& [key, raw] : respelled) json.Key(key).String(raw);
  json.EndObject();
}

void WriteMeasurements(JsonWriter& json, const Catalog& catalog, const StoredResult& result) {
  json.Key("measurements").BeginArray();
  for (const auto& [unit, value] : result.measurements) {
    json.BeginObject().Key("unit").String(catalog.units[unit]).Key("value");
    std::isfinite(value) ? json.Number(value) : json.String(FormatPlain(value));
    json.EndObject();
  }
  json.EndArray();
}

}  // namespace

absl::Status WriteJson(const RecordLog& log, Output& out) {
  constexpr std::string_view kTypeNames[] = {"integer", "float", "duration", "text"};
  const Catalog& catalog = log.catalog;
  const TypedKeys typed = TypeKeys(log);
  JsonWriter json;
  json.BeginObject().Key("benchsieve").String("results").Key("version").Integer(1);
  json.Key("command").String("convert").Key("types").BeginObject();
  for (const auto& [key, values] : typed)
    json.Key(key).String(kTypeNames[values.begin()->second.index()]);

  json.EndObject().Key("units").BeginArray();
  log.ForEach<UnitProperty>([&](const auto&, const UnitProperty& property) {
    json.BeginObject().Key("unit").String(catalog.units[property.unit]);
    json.Key("key").String(property.key).Key("value").String(property.value).EndObject();
  });
  json.EndArray().Key("results").BeginArray();
  log.ForEach<StoredResult>([&](const std::string& label, const StoredResult& result) {
    const std::string_view name = catalog.names[result.name];
    json.BeginObject().Key("name").String(name).Key("file").String(label);
    json.Key("iterations").Integer(result.iterations);
    WriteMeasurements(json, catalog, result);
    WriteConfig(json, log, typed, result.config, name);
    out.Write(json.EndObject().Take());
  });
  json.EndArray().Key("failures").BeginArray();
  log.ForEach<Failure>([&](const std::string& label, const Failure& failure) {
    json.BeginObject().Key("name").String(failure.name).Key("file").String(label);
    json.Key("message").String(failure.text);
    WriteConfig(json, log, typed, failure.config, "");
    json.EndObject();
  });
  out.Write(json.EndArray().EndObject().Finish());
  return absl::OkStatus();
}

}  // namespace benchsieve::exchange
