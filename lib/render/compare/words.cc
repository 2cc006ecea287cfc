#include "render/compare/words.h"

#include <cmath>

#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve {

std::vector<std::pair<std::string_view, std::string_view>> HeadingOf(const Comparison& comparison,
                                                                     size_t table) {
  std::vector<std::pair<std::string_view, std::string_view>> heading;
  for (size_t field = 0; field < comparison.table_fields.size(); ++field) {
    const std::string_view value = comparison.tables[table].tuple[field];
    if (table == 0 || value != comparison.tables[table - 1].tuple[field]) {
      heading.emplace_back(comparison.table_fields[field], value);
    }
  }
  return heading;
}

Scale ScaleOf(const ComparedRow& row, Prefixes prefixes) {
  std::vector<double> centers;
  centers.reserve(row.cells.size());
  for (const ComparedCell& cell : row.cells) centers.push_back(cell.summary.center);
  return {centers, prefixes};
}

std::string SpreadText(const CellSummary& summary, const Style& style) {
  if (std::isinf(summary.high)) return std::string(style.Symbol("∞", "inf"));
  const std::optional<double> spread = summary.Spread();
  return spread ? FormatFixed(100 * *spread, 0) + '%' : "?";
}

std::string DeltaText(const Change& change) {
  if (!change.significant) return "~";
  if (change.verdict == Change::Verdict::kSame) return "0.00%";
  return change.ratio ? FormatChange(*change.ratio) : "?";
}

std::string TestText(const CellSummary& base, const CellSummary& summary, const Change& change) {
  std::string text;
  if (change.p) Append(text, "p=", FormatFixed(*change.p, 3), ' ');
  if (change.adjusted_p) Append(text, "adj=", FormatFixed(*change.adjusted_p, 3), ' ');
  Append(text, "n=", std::to_string(base.size));
  if (summary.size != base.size) Append(text, '+', std::to_string(summary.size));
  return text;
}

std::string EstimateText(const Change& change) {
  return change.estimate ? FormatChange(change.estimate->ratio) : "?";
}

std::string IntervalText(const Change& change, const Style& style) {
  if (!change.estimate) return "";
  if (std::isinf(change.estimate->high)) return Concat("[-100%, +", style.Symbol("∞", "inf"), "]");
  return FormatInterval(change.estimate->low, change.estimate->high);
}

std::string IntervalTitle(const Comparison& comparison) {
  return absl::StrFormat("%g%% interval", 100 * comparison.options.confidence);
}

std::string GeomeanLabel(const ComparedTable& table) {
  if (table.hidden_rows == 0) return "geomean";
  return "geomean of all " + std::to_string(table.rows.size() + table.hidden_rows);
}

std::string GeomeanDeltaText(const ColumnGeomean& geomean) {
  return geomean.ratio ? FormatChange(*geomean.ratio) : "?";
}

bool ShowsGeomean(const ComparedTable& table) { return table.rows.size() + table.hidden_rows > 1; }

}  // namespace benchsieve
