// The document that docs/reference/json.md describes.

#include <optional>
#include <vector>

#include "render/common/json_values.h"
#include "render/common/warning_texts.h"
#include "render/fit/formats.h"
#include "render/fit/words.h"

namespace benchsieve::fit {
namespace {

void WriteModel(JsonWriter& json, const Model& model) {
  json.BeginObject().Key("class").String(BigO(model.growth()));
  json.Key("formula").String(FormulaOf(model)).Key("error").Number(model.error());
  json.Key("terms").BeginArray();
  for (size_t i = 0; i < model.terms().size(); ++i) {
    json.BeginObject().Key("term").String(RowOf(model.terms()[i]).name);
    json.Key("coefficient").Number(model.coefficients()[i]).EndObject();
  }
  json.EndArray().EndObject();
}

void WriteSelection(JsonWriter& json, const std::optional<ModelSelection>& selection) {
  if (!selection) {
    json.Key("class").Null().Key("poor_fit").Bool(false).Key("model").Null();
    json.Key("rivals").BeginArray().EndArray();
    return;
  }
  json.Key("class").String(BigO(selection->best.growth()));
  json.Key("poor_fit").Bool(selection->IsPoor());
  WriteModel(json.Key("model"), selection->best);
  json.Key("rivals").BeginArray();
  for (const Model& rival : selection->rivals) WriteModel(json, rival);
  json.EndArray();
}

void WritePoint(JsonWriter& json, const Point& point) {
  const Statistics& statistics = point.statistics;
  json.BeginObject().Key("n").Number(point.n).Key("samples").Count(statistics.samples);
  json.Key("min").Number(statistics.min).Key("median").Number(statistics.median);
  json.Key("mean").Number(statistics.mean).Key("max").Number(statistics.max);
  WriteOptional(json.Key("stddev"), statistics.stddev);
  WriteOptional(json.Key("model"), point.modelled);
  if (point.peak_share) json.Key("peak_share").Number(*point.peak_share);
  json.EndObject();
}

void WriteRise(JsonWriter& json, const std::optional<Rise>& rise) {
  if (!rise) {
    json.Null();
    return;
  }
  json.BeginObject().Key("from").Number(rise->from_n).Key("to").Number(rise->to_n);
  json.Key("factor").Number(rise->factor).Key("allowed").Number(rise->allowed).EndObject();
}

void WriteScalingForecast(JsonWriter& json, const ScalingForecast& forecast) {
  const std::optional<Gain>& gain = forecast.gain;
  WriteOptional(json.BeginObject().Key("n").Number(forecast.n).Key("value"), forecast.value);
  WriteInterval(json, std::nullopt);
  WriteOptional(json.Key("speedup"), gain ? std::optional(gain->speedup) : std::nullopt);
  WriteOptional(json.Key("efficiency"), gain ? std::optional(gain->efficiency) : std::nullopt);
  json.EndObject();
}

void WriteScaling(JsonWriter& json, const Series& series) {
  std::vector<Gain> gains;
  json.BeginObject().Key("n").BeginArray();
  for (const Point& point : series.points) {
    if (!point.gain) continue;
    json.Number(point.n);
    gains.push_back(*point.gain);
  }
  json.EndArray().Key("speedup").BeginArray();
  for (const Gain& gain : gains) json.Number(gain.speedup);
  json.EndArray().Key("efficiency").BeginArray();
  for (const Gain& gain : gains) json.Number(gain.efficiency);
  json.EndArray().Key("serial").BeginArray();
  for (const Gain& gain : gains) WriteOptional(json, gain.serial);
  WriteOptional(json.EndArray().Key("serial_fraction"),
                series.scaling ? series.scaling->serial_fraction() : std::nullopt);
  WriteOptional(json.Key("falls_at"), series.falls_at);
  json.EndObject();
}

void WriteSeries(JsonWriter& json, const Series& series) {
  constexpr std::string_view kStates[] = {"fitted", "too_few_points", "no_model",
                                          "higher_is_better", "scaled"};
  constexpr std::string_view kVerdicts[] = {"within", "undecided", "exceeds"};
  const SeriesId& id = series.id;
  json.BeginObject().Key("file").String(id.file).Key("name").String(id.name);
  json.Key("keys").BeginObject();
  for (const auto& [key, value] : id.keys) json.Key(key).String(value);
  json.EndObject().Key("unit").String(id.unit);
  WriteDirection(json.Key("better"), id.direction);
  json.Key("param").String(id.parameter.name).Key("param_type");
  json.String(id.parameter.is_duration ? "duration" : "number");
  if (series.peak) json.Key("peak").Number(*series.peak);
  json.Key("status").String(kStates[static_cast<size_t>(series.state)]);
  WriteSelection(json, series.selection);
  json.Key("outgrown").Bool(series.outlier.has_value());
  const LimitCheck check = series.limit.value_or(LimitCheck());
  WriteRise(json.Key("excess"), check.excess);
  WriteRise(json.Key("jump"), check.jump);
  json.Key("verdict");
  series.limit ? json.String(kVerdicts[static_cast<size_t>(check.verdict)]) : json.Null();
  json.Key("predictions").BeginArray();
  for (const Forecast& forecast : series.forecasts) {
    const Prediction& prediction = forecast.prediction;
    json.BeginObject().Key("n").Number(forecast.n).Key("value").Number(prediction.value);
    json.Key("low").Number(prediction.low).Key("high").Number(prediction.high).EndObject();
  }
  for (const ScalingForecast& forecast : series.scaling_forecasts) {
    WriteScalingForecast(json, forecast);
  }
  json.EndArray().Key("points").BeginArray();
  for (const Point& point : series.points) WritePoint(json, point);
  json.EndArray().EndObject();
}

}  // namespace

void WriteJson(const Report& report, Canvas& canvas) {
  const Options& options = *report.options;
  JsonWriter json;
  json.BeginObject().Key("version").Integer(1).Key("command").String("fit");
  json.Key("outcome").String(NameOf(report.outcome));
  json.Key("stat").String(options.statistics.front()->name).Key("max");
  options.limit ? json.String(BigO(*options.limit)) : json.Null();
  json.Key("confidence").Number(kPredictionConfidence);
  json.Key("warnings").Strings(WarningTexts(report.warnings)).Key("failures").BeginArray();
  for (const FailedRun& run : report.failures) {
    WriteFailure(json.BeginObject(), run);
    json.EndObject();
  }
  json.EndArray().Key("series").BeginArray();
  for (const Series& series : report.series) {
    WriteSeries(json, series);
    canvas.out.Write(json.Take());
  }
  json.EndArray();
  if (options.study != nullptr) {
    json.Key("study").String(options.study->name);
    WriteOptional(json.Key("min_efficiency"), options.min_efficiency);
    json.Key("scaling").BeginArray();
    for (const Series& series : report.series) WriteScaling(json, series);
    json.EndArray();
  }
  canvas.out.Write(json.EndObject().Finish());
}

}  // namespace benchsieve::fit
