// The document that docs/reference/json.md describes.

#include <algorithm>

#include "render/common/json_values.h"
#include "render/compare/formats.h"

namespace benchsieve {
namespace {

void WriteKeys(JsonWriter& json, std::span<const std::string> fields, Tuple tuple) {
  json.Key("keys").BeginObject();
  for (size_t i = 0; i < fields.size(); ++i) {
    // A projection may repeat a key, and an object may not.
    const auto earlier = fields.first(i);
    if (std::ranges::find(earlier, fields[i]) == earlier.end())
      json.Key(fields[i]).String(tuple[i]);
  }
  json.EndObject();
}

std::string_view NameOf(Change::Verdict verdict) {
  constexpr std::string_view kNames[] = {"same", "better", "worse", "changed"};
  return kNames[static_cast<size_t>(verdict)];
}

void WriteChange(JsonWriter& json, const Change& change) {
  json.BeginObject();
  json.Key("verdict").String(NameOf(change.verdict));
  json.Key("significant").Bool(change.significant);
  WriteOptional(json.Key("ratio"), change.ratio);
  WriteOptional(json.Key("p"), change.p);
  WriteOptional(json.Key("adjusted_p"), change.adjusted_p);
  json.Key("estimate");
  if (const std::optional<RatioEstimate>& estimate = change.estimate) {
    json.BeginObject().Key("ratio").Number(estimate->ratio);
    json.Key("low").Number(estimate->low).Key("high").Number(estimate->high).EndObject();
  } else {
    json.Null();
  }
  json.Key("warnings").Strings(change.warnings).EndObject();
}

void WriteCell(JsonWriter& json, const ComparedCell& cell) {
  if (!cell.present()) {
    json.Null();
    return;
  }
  const CellSummary& summary = cell.summary;
  json.BeginObject().Key("n").Count(summary.size).Key("center").Number(summary.center);
  json.Key("low").Number(summary.low).Key("high").Number(summary.high);
  WriteOptional(json.Key("spread"), summary.Spread());
  json.Key("warnings").Strings(summary.warnings).Key("change");
  if (cell.change) {
    WriteChange(json, *cell.change);
  } else {
    json.Null();
  }
  json.EndObject();
}

void WriteColumn(JsonWriter& json, const Comparison& comparison, const ComparedTable& table,
                 size_t column) {
  const ColumnGeomean& geomean = table.geomeans[column];
  json.BeginObject().Key("label").String(LabelOf(table.columns[column]));
  WriteKeys(json, comparison.column_fields, table.columns[column]);
  json.Key("geomean").BeginObject();
  WriteOptional(json.Key("center"), geomean.center);
  WriteOptional(json.Key("ratio"), geomean.ratio);
  json.Key("warnings").Strings(geomean.warnings).EndObject().EndObject();
}

void WriteTable(JsonWriter& json, const Comparison& comparison, const ComparedTable& table,
                Output& out) {
  json.BeginObject();
  WriteKeys(json, comparison.table_fields, table.tuple);
  json.Key("unit").String(table.unit);
  WriteDirection(json.Key("better"), table.direction);
  json.Key("exact").Bool(table.exact).Key("columns").BeginArray();
  for (size_t i = 0; i < table.columns.size(); ++i) WriteColumn(json, comparison, table, i);
  json.EndArray().Key("rows").BeginArray();
  for (const ComparedRow& row : table.rows) {
    json.BeginObject().Key("label").String(row.Label());
    WriteKeys(json, comparison.row_fields, row.tuple);
    json.Key("cells").BeginArray();
    for (const ComparedCell& cell : row.cells) WriteCell(json, cell);
    json.EndArray().EndObject();
    out.Write(json.Take());
  }
  json.EndArray().EndObject();
}

}  // namespace

void WriteCompareJson(const Comparison& comparison, Canvas& canvas) {
  const CompareOptions& options = comparison.options;
  JsonWriter json;
  json.BeginObject().Key("version").Integer(1).Key("command").String("compare");
  json.Key("alpha").Number(options.alpha).Key("confidence").Number(options.confidence);
  json.Key("correction").String(options.correction->name);
  json.Key("hidden_rows").Count(comparison.hidden_rows);
  json.Key("warnings").Strings(comparison.warnings).Key("tables").BeginArray();
  for (const ComparedTable& table : comparison.tables)
    WriteTable(json, comparison, table, canvas.out);
  json.EndArray().EndObject();
  canvas.out.Write(json.Finish());
}

}  // namespace benchsieve
