// What `benchsieve compare` finds: each sample's centre and interval, and how it differs from the
// first column's.
//
//   const StatusOr<compare::Report> report =
//       compare::Run({input::File("old.txt"), input::File("new.txt")}, {.formats = {"markdown"}});
//   if (!report.ok()) return Complain(report.status().message());
//   Post(report->rendered.at("markdown"));
//   for (const compare::Table& table : report->tables) {
//     for (const compare::Row& row : table.rows) {
//       if (const auto& cell = row.cells.back(); cell && cell->change) Note(row, *cell->change);
//     }
//   }
//
// A report owns its data, and its members are named as the fields of `--format json`. Values are in
// the table's unit, and ratios are new to base: 1.05 is +5%. The rules of input.h on growth and
// threads hold here too.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "benchsieve/input.h"
#include "benchsieve/status.h"

namespace benchsieve::compare {

// How p is adjusted for the number of tests.
enum class Correction { kNone, kHolm, kBenjaminiHochberg };

// The order of rows: that of Options::row, by change with the worst first, or by name.
enum class Sort { kNone, kDelta, kName };

// All but `input` and `formats` are the command's flags of the same names.
struct Options {
  input::Options input = {};

  // Lists of keys, such as `.name /size@num`: there is a table, a row and a column for each value.
  std::string table = ".config";
  std::string row = ".fullname";
  std::string col = ".file";
  std::string ignore = {};  // Results that differ only in these keys are pooled.

  double alpha = 0.05;       // A change is significant if p is at most this.
  double confidence = 0.95;  // The level of all intervals.
  Correction correct = Correction::kNone;

  Sort sort = Sort::kNone;
  bool changed = false;  // Keeps only the rows with a significant change.

  // What to put in Report::rendered: any values of `--format`, such as `text` and `json`.
  std::vector<std::string> formats = {};
  bool interval = false;  // Text, CSV and Markdown show Change::estimate too.
};

// The value of each key of a projection.
using Keys = std::map<std::string, std::string>;

enum class Verdict {
  kSame,  // Not shown to differ.
  kBetter,
  kWorse,
  kChanged,  // In a unit with no known direction.
};

// The Hodges-Lehmann estimate of a ratio. With too few samples, its ends are 0 and infinity.
struct Estimate {
  double ratio = 1;
  double low = 1;
  double high = 1;
};

// How a cell differs from the first of its row.
struct Change {
  Verdict verdict = Verdict::kSame;
  bool significant = false;
  std::optional<double> ratio;       // Of the centres. Nothing if only the base is zero.
  std::optional<double> p;           // Of the Mann-Whitney test. An exact unit has none.
  std::optional<double> adjusted_p;  // With Options::correct.
  std::optional<Estimate> estimate;  // Nothing for an exact unit, or values that are not above 0.
  std::vector<std::string> warnings;
};

struct Cell {
  size_t n = 0;       // The size of the sample.
  double center = 0;  // Its median; in an exact unit, its most frequent value.
  double low = 0;     // The centre's interval. Both ends are infinite if the sample is too small.
  double high = 0;
  std::optional<Change> change;  // Nothing in the first column, and where that has no cell.
  std::vector<std::string> warnings;
};

struct Row {
  std::string label;
  Keys keys;
  std::vector<std::optional<Cell>> cells;  // One for each column; nothing where it has no result.
};

struct Geomean {
  std::optional<double> center;
  std::optional<double> ratio;  // To the first column, over the rows that both have.
  std::vector<std::string> warnings;
};

struct Column {
  std::string label;
  Keys keys;
  Geomean geomean;  // Of all rows, also those that Options::changed left out.
};

enum class Better { kUnknown, kLower, kHigher };

struct Table {
  Keys keys;
  std::string unit;  // Tidied: `sec/op` for `ns/op`, and `B/s` for `MB/s`.
  Better better = Better::kUnknown;
  bool exact = false;           // The unit has `assume=exact`.
  std::vector<Column> columns;  // The first is the base.
  std::vector<Row> rows;
};

struct Report {
  std::vector<Table> tables;  // None if the filter matches nothing.
  size_t hidden_rows = 0;     // Left out by Options::changed.
  std::vector<input::Warning> warnings;
  // For each of Options::formats, what the command prints.
  std::map<std::string, std::string> rendered;
};

// Sources with the same label are pooled. Fails if an option is bad, or if a source cannot be read
// or holds no result. For the first of several sources, holding none is only a warning.
StatusOr<Report> Run(const std::vector<input::Source>& sources, const Options& options = {});

}  // namespace benchsieve::compare
