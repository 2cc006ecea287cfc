#include "benchsieve/compare.h"

#include "api/adapt.h"
#include "compare/compare_inputs.h"
#include "render/compare/formats.h"

namespace benchsieve::api {
namespace {

absl::StatusOr<double> Probability(std::string_view name, double value) {
  if (value >= 0 && value <= 1) return value;
  return Error("%s: %g is not a number from 0 to 1", name, value);
}

std::string_view FlagValueOf(compare::Correction correction) {
  using enum compare::Correction;
  return correction == kHolm ? "holm" : correction == kBenjaminiHochberg ? "bh" : "none";
}

std::string_view FlagValueOf(compare::Sort sort) {
  using enum compare::Sort;
  return sort == kDelta ? "delta" : sort == kName ? "name" : "none";
}

absl::StatusOr<CompareJob> JobOf(const compare::Options& options) {
  CompareJob job;
  RETURN_IF_ERROR(ApplyInputOptions(options.input, job.reading, job.query));
  ASSIGN_OR_RETURN(job.layout.table, InOption("table", ParseProjection(options.table)));
  ASSIGN_OR_RETURN(job.layout.row, InOption("row", ParseProjection(options.row)));
  ASSIGN_OR_RETURN(job.layout.column, InOption("col", ParseProjection(options.col)));
  ASSIGN_OR_RETURN(job.layout.ignore, InOption("ignore", ParseProjection(options.ignore)));
  ASSIGN_OR_RETURN(job.options.alpha, Probability("alpha", options.alpha));
  ASSIGN_OR_RETURN(job.options.confidence, Probability("confidence", options.confidence));
  job.options.correction = FindByName(kCorrections, FlagValueOf(options.correct));
  job.options.estimate_changes = true;
  job.row_order = FindByName(kRowOrders, FlagValueOf(options.sort));
  job.only_changed = options.changed;
  return job;
}

compare::Keys KeysOf(std::span<const std::string> fields, Tuple tuple) {
  compare::Keys keys;
  for (size_t i = 0; i < fields.size(); ++i) keys.emplace(fields[i], tuple[i]);
  return keys;
}

compare::Verdict VerdictOf(Change::Verdict verdict) {
  switch (verdict) {
    case Change::Verdict::kBetter:
      return compare::Verdict::kBetter;
    case Change::Verdict::kWorse:
      return compare::Verdict::kWorse;
    case Change::Verdict::kChanged:
      return compare::Verdict::kChanged;
    case Change::Verdict::kSame:
      break;
  }
  return compare::Verdict::kSame;
}

compare::Better BetterOf(Direction direction) {
  if (direction == Direction::kUnknown) return compare::Better::kUnknown;
  return direction == Direction::kLower ? compare::Better::kLower : compare::Better::kHigher;
}

std::optional<compare::Change> ChangeOf(const Change* change) {
  if (change == nullptr) return std::nullopt;
  compare::Change copy = {.verdict = VerdictOf(change->verdict),
                          .significant = change->significant,
                          .ratio = change->ratio,
                          .p = change->p,
                          .adjusted_p = change->adjusted_p,
                          .warnings = change->warnings};
  if (const std::optional<RatioEstimate>& estimate = change->estimate) {
    copy.estimate = {estimate->ratio, estimate->low, estimate->high};
  }
  return copy;
}

std::optional<compare::Cell> CellOf(const ComparedCell& cell) {
  if (!cell.present()) return std::nullopt;
  return compare::Cell{.n = cell.summary.size,
                       .center = cell.summary.center,
                       .low = cell.summary.low,
                       .high = cell.summary.high,
                       .change = ChangeOf(cell.change.get()),
                       .warnings = cell.summary.warnings};
}

compare::Table TableOf(const Comparison& comparison, const ComparedTable& table) {
  compare::Table copy = {.keys = KeysOf(comparison.table_fields, table.tuple),
                         .unit = std::string(table.unit),
                         .better = BetterOf(table.direction),
                         .exact = table.exact};
  for (size_t i = 0; i < table.columns.size(); ++i) {
    const ColumnGeomean& geomean = table.geomeans[i];
    copy.columns.push_back({.label = LabelOf(table.columns[i]),
                            .keys = KeysOf(comparison.column_fields, table.columns[i]),
                            .geomean = {geomean.center, geomean.ratio, geomean.warnings}});
  }
  for (const ComparedRow& row : table.rows) {
    copy.rows.push_back({.label = row.Label(), .keys = KeysOf(comparison.row_fields, row.tuple)});
    for (const ComparedCell& cell : row.cells) copy.rows.back().cells.push_back(CellOf(cell));
  }
  return copy;
}

absl::StatusOr<compare::Report> RunCompare(const std::vector<input::Source>& sources,
                                           const compare::Options& options) {
  if (sources.empty()) return Error("there is no source to compare");
  ASSIGN_OR_RETURN(const CompareJob job, JobOf(options));
  ASSIGN_OR_RETURN(const auto formats, FindFormats(kCompareFormats, options.formats));
  ASSIGN_OR_RETURN(const std::vector<InputPool> pools, PoolsOf(sources));
  compare::Report report;
  WarningList warnings;
  RETURN_IF_ERROR(CompareInputs(pools, job, warnings, [&](Comparison& comparison) {
    for (const ComparedTable& table : comparison.tables) {
      report.tables.push_back(TableOf(comparison, table));
    }
    report.hidden_rows = comparison.hidden_rows;
    for (const CompareFormat* format : formats) {
      comparison.options.estimate_changes = options.interval || format->always_estimates;
      report.rendered[std::string(format->name)] =
          Rendered([&](Canvas& canvas) { format->write(comparison, canvas); });
    }
  }));
  report.warnings = WarningsOf(warnings);
  return report;
}

}  // namespace
}  // namespace benchsieve::api

namespace benchsieve::compare {

StatusOr<Report> Run(const std::vector<input::Source>& sources, const Options& options) {
  return api::ToPublic(api::RunCompare(sources, options));
}

}  // namespace benchsieve::compare
