// Defines the result of `compare` as plain data, for the renderers. Its texts point into the Tables
// that it was made from.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "record/unit.h"
#include "stats/correction.h"
#include "stats/hodges_lehmann.h"
#include "table/tables.h"

namespace benchsieve {

struct CompareOptions {
  double alpha = 0.05;
  double confidence = 0.95;
  const Correction* correction = kCorrections;
  bool estimate_changes = false;  // Fill in Change::estimate.
};

// How a cell differs from the base cell of its row.
struct Change {
  enum class Verdict : uint8_t {
    kSame,  // The test finds no difference, or the centres are equal.
    kBetter,
    kWorse,
    kChanged,  // In a unit with no known direction.
  };

  std::optional<double> p;           // An exact unit has no test.
  std::optional<double> adjusted_p;  // If a correction is in use.
  std::optional<double> ratio;       // Of the centres; nothing if only the base is zero.
  std::optional<RatioEstimate> estimate;
  bool significant = false;
  Verdict verdict = Verdict::kSame;
  std::vector<std::string> warnings;
};

struct CellSummary {
  size_t size = 0;
  double center = 0;
  double low = 0;  // Both ends are infinite if the sample is too small for an interval.
  double high = 0;
  std::vector<std::string> warnings;

  // How far the interval's farther end is from the centre, as a fraction of it. Infinite if there
  // is no interval; nothing if its ends do not both have the centre's sign.
  std::optional<double> Spread() const;
};

struct ComparedCell {
  CellId id = kNoCell;
  CellSummary summary;
  std::unique_ptr<Change> change;  // Null in the base column, and where that has no cell.

  bool present() const { return id != kNoCell; }
};

struct ComparedRow {
  Tuple tuple;
  std::vector<ComparedCell> cells;  // One for each column.

  std::string Label() const { return LabelOf(tuple); }
};

struct ColumnGeomean {
  std::optional<double> center;
  std::optional<double> ratio;  // To the base, over the rows that both have.
  std::vector<std::string> warnings;
};

struct ComparedTable {
  Tuple tuple;
  std::string_view unit;
  Direction direction = Direction::kUnknown;
  bool exact = false;
  std::vector<Tuple> columns;  // The first is the base.
  std::vector<ComparedRow> rows;
  size_t hidden_rows = 0;
  std::vector<ColumnGeomean> geomeans;  // Of all rows, hidden ones too.
};

struct Comparison {
  CompareOptions options;
  const Tables* source = nullptr;  // It has the samples of each ComparedCell::id.
  std::span<const std::string> table_fields, row_fields, column_fields;
  std::vector<ComparedTable> tables;
  size_t hidden_rows = 0;             // Those of tables that are hidden whole too.
  std::vector<std::string> warnings;  // On the comparison as a whole.
};

}  // namespace benchsieve
