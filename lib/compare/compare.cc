#include "compare/compare.h"

#include <algorithm>

#include "compare/cell_statistics.h"
#include "os/parallel.h"
#include "stats/sort.h"
#include "text/diagnostic.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

class RowComparer {
 public:
  RowComparer(const Tables& tables, const CompareOptions& options)
      : tables_(tables), statistics_(options) {}

  ComparedRow Compare(const Table& table, size_t row, bool exact) {
    ComparedRow compared = {table.rows[row], std::vector<ComparedCell>(table.columns.size())};
    const ComparedCell& base = compared.cells[0];
    for (size_t column = 0; column < table.columns.size(); ++column) {
      ComparedCell& cell = compared.cells[column];
      cell.id = table.CellAt(row, column);
      if (!cell.present()) continue;
      std::vector<double>& sample = column == 0 ? base_sample_ : sample_;
      tables_.GetSample(cell.id, sample);
      SortValues(sample, scratch_);
      cell.summary = statistics_.Summarize(sample, exact);
      if (const auto keys = tables_.VaryingKeys(cell.id); !keys.empty()) {
        auto& warnings = cell.summary.warnings;
        warnings.insert(warnings.begin(), "benchmarks vary in " + Join(keys, ", "));
      }
      if (column == 0 || !base.present()) continue;
      cell.change = std::make_unique<Change>(statistics_.Test(base_sample_, sample, exact));
      Change& change = *cell.change;
      if (cell.summary.center == base.summary.center) {
        change.ratio = 1;
      } else if (base.summary.center != 0) {
        change.ratio = cell.summary.center / base.summary.center;
      }
    }
    return compared;
  }

 private:
  const Tables& tables_;
  CellStatistics statistics_;
  std::vector<double> base_sample_, sample_, scratch_;
};

void CompareRows(const Tables& tables, Comparison& comparison) {
  std::vector<std::pair<uint32_t, uint32_t>> places;  // Table and row.
  for (uint32_t table = 0; table < comparison.tables.size(); ++table) {
    for (uint32_t row = 0; row < comparison.tables[table].rows.size(); ++row) {
      places.emplace_back(table, row);
    }
  }
  ParallelFor(places.size(), [&](Tasks& tasks) {
    RowComparer comparer(tables, comparison.options);
    while (const std::optional<size_t> task = tasks.Next()) {
      const auto [table, row] = places[*task];
      ComparedTable& compared = comparison.tables[table];
      compared.rows[row] = comparer.Compare(tables.tables()[table], row, compared.exact);
    }
  });
}

ColumnGeomean GeomeanOf(std::span<const ComparedRow> rows, size_t column) {
  std::vector<double> centers, ratios;
  bool lacks_a_row = false;
  bool divides_by_zero = false;
  for (const ComparedRow& row : rows) {
    const ComparedCell& cell = row.cells[column];
    if (cell.present()) centers.push_back(cell.summary.center);
    lacks_a_row |= !cell.present() && row.cells[0].present();
    if (!cell.change) continue;
    if (cell.change->ratio) ratios.push_back(*cell.change->ratio);
    divides_by_zero |= !cell.change->ratio;
  }
  ColumnGeomean geomean = {.center = Geomean(centers)};
  if (lacks_a_row) {
    geomean.warnings.emplace_back(
        "benchmark set differs from baseline; geomeans may not be comparable");
  }
  if (!geomean.center) geomean.warnings.emplace_back("summaries must be >0 to compute geomean");
  if (column > 0 && !divides_by_zero) {
    geomean.ratio = Geomean(ratios);
    if (!geomean.ratio) geomean.warnings.emplace_back("ratios must be >0 to compute geomean");
  }
  return geomean;
}

// Calls visit(table, base summary, summary, change) for each cell that is compared with a base.
template <typename Visit>
void ForEachChange(Comparison& comparison, Visit visit) {
  for (ComparedTable& table : comparison.tables) {
    for (ComparedRow& row : table.rows) {
      for (ComparedCell& cell : row.cells) {
        if (cell.change) visit(table, row.cells[0].summary, cell.summary, *cell.change);
      }
    }
  }
}

// `least_ps` are the smallest p-values that the samples' sizes allow.
void WarnIfNothingCanPass(std::span<const double> least_ps, Comparison& comparison) {
  const CompareOptions& options = comparison.options;
  const double best = std::ranges::min(options.correction->adjust(least_ps));
  if (best <= options.alpha) return;
  std::string warning = absl::StrFormat(
      "too few samples: with the %s correction for %s, no change can be significant at alpha "
      "level %s",
      options.correction->name, Counted(least_ps.size(), "test"), FormatShortest(options.alpha));
  if (options.alpha > 0) {
    size_t size = 1;
    while (LeastPValue(size, size) * static_cast<double>(least_ps.size()) > options.alpha) ++size;
    absl::StrAppendFormat(&warning, "; take at least %d samples a side", size);
  }
  comparison.warnings.push_back(warning);
}

// All p-values of all tables are one family.
void CorrectForManyTests(Comparison& comparison) {
  std::vector<Change*> tested;
  std::vector<double> ps, least_ps;
  ForEachChange(comparison,
                [&](const auto&, const CellSummary& base, const CellSummary& next, Change& change) {
                  if (!change.p) return;
                  tested.push_back(&change);
                  ps.push_back(*change.p);
                  least_ps.push_back(std::min(*change.p, LeastPValue(base.size, next.size)));
                });
  if (tested.empty()) return;
  const std::vector<double> adjusted = comparison.options.correction->adjust(ps);
  for (size_t i = 0; i < tested.size(); ++i) tested[i]->adjusted_p = adjusted[i];
  WarnIfNothingCanPass(least_ps, comparison);
}

void Judge(Comparison& comparison) {
  const double alpha = comparison.options.alpha;
  ForEachChange(comparison, [alpha](const ComparedTable& table, const CellSummary& base,
                                    const CellSummary& next, Change& change) {
    change.significant = change.adjusted_p.value_or(change.p.value_or(0)) <= alpha;
    if (!change.significant || next.center == base.center) return;
    if (table.direction == Direction::kUnknown) {
      change.verdict = Change::Verdict::kChanged;
    } else {
      const bool better = (next.center > base.center) == (table.direction == Direction::kHigher);
      change.verdict = better ? Change::Verdict::kBetter : Change::Verdict::kWorse;
    }
  });
}

}  // namespace

Comparison Compare(const Tables& tables, const CompareOptions& options) {
  Comparison comparison = {.options = options,
                           .source = &tables,
                           .table_fields = tables.table_axis().fields,
                           .row_fields = tables.row_axis().fields,
                           .column_fields = tables.column_axis().fields};
  const UnitTable& units = tables.catalog().units;
  for (const Table& table : tables.tables()) {
    comparison.tables.push_back({.tuple = table.tuple,
                                 .unit = units[table.unit],
                                 .direction = units.DirectionOf(table.unit),
                                 .exact = units.IsExact(table.unit),
                                 .columns = table.columns,
                                 .rows = std::vector<ComparedRow>(table.rows.size())});
  }
  CompareRows(tables, comparison);
  for (ComparedTable& table : comparison.tables) {
    for (size_t column = 0; column < table.columns.size(); ++column) {
      table.geomeans.push_back(GeomeanOf(table.rows, column));
    }
  }
  if (options.correction->adjust != nullptr) CorrectForManyTests(comparison);
  Judge(comparison);
  return comparison;
}

}  // namespace benchsieve
