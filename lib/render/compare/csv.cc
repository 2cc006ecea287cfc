// benchstat's CSV: the text tables' shape, with values unscaled and in full.

#include "render/compare/formats.h"
#include "render/compare/words.h"
#include "text/csv/writer.h"
#include "text/diagnostic.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

// The fields of one column of the table. The base has only the first two.
enum CsvField : size_t {
  kCenterField,
  kSpreadField,
  kDeltaField,
  kTestField,
  kEstimateField,
  kLowField,
  kHighField,
  kFieldCount
};

// A spreadsheet's name for a column: A, ..., Z, AA, AB, ...
std::string ColumnLetters(size_t index) {
  const auto last = static_cast<char>('A' + index % 26);
  return (index < 26 ? "" : ColumnLetters(index / 26 - 1)) + last;
}

class CsvWriter {
 public:
  CsvWriter(const Comparison& comparison, Canvas& canvas)
      : comparison_(comparison), canvas_(canvas) {}

  void WriteTable(size_t index) {
    const ComparedTable& table = comparison_.tables[index];
    if (index > 0) EndRecord();
    for (const auto& [key, value] : HeadingOf(comparison_, index)) {
      Set(0, AsCsvLabel(Concat(key, ": ", value)));
      EndRecord();
    }
    WriteHeaders(table);
    for (const ComparedRow& row : table.rows) WriteRow(row);
    WriteGeomeans(table);
  }

 private:
  bool with_estimates() const { return comparison_.options.estimate_changes; }

  size_t StartOf(size_t column) const {
    return column == 0
               ? 1
               : 1 + kDeltaField + (column - 1) * (with_estimates() ? kFieldCount : kEstimateField);
  }

  void WriteHeaders(const ComparedTable& table) {
    const size_t columns = table.columns.size();
    for (size_t field = 0; field < comparison_.column_fields.size(); ++field) {
      for (size_t column = 0; column < columns; ++column) {
        Set(StartOf(column), AsCsvLabel(table.columns[column][field]));
      }
      EndRecord(StartOf(columns));
    }
    constexpr std::string_view kTitles[] = {"",       "CI",         "vs base",    "P",
                                            "change", "change low", "change high"};
    for (size_t column = 0; column < columns; ++column) {
      const size_t start = StartOf(column);
      Set(start, AsCsvLabel(table.unit));
      for (size_t slot = kSpreadField; start + slot < StartOf(column + 1); ++slot) {
        Set(start + slot, kTitles[slot]);
      }
    }
    EndRecord();
  }

  void WriteRow(const ComparedRow& row) {
    Set(0, AsCsvLabel(row.Label()));
    for (size_t column = 0; column < row.cells.size(); ++column) {
      const ComparedCell& cell = row.cells[column];
      if (!cell.present()) continue;
      const size_t start = StartOf(column);
      Set(start + kCenterField, FormatShortest(cell.summary.center));
      Set(start + kSpreadField, SpreadText(cell.summary, canvas_.style));
      Warn(start + kCenterField, cell.summary.warnings);
      if (!cell.change) continue;
      const Change& change = *cell.change;
      Set(start + kDeltaField, DeltaText(change));
      Set(start + kTestField, TestText(row.cells[0].summary, cell.summary, change));
      Warn(start + kDeltaField, change.warnings);
      if (!with_estimates()) continue;
      Set(start + kEstimateField, EstimateText(change));
      Set(start + kLowField, change.estimate ? FormatChange(change.estimate->low) : "");
      Set(start + kHighField, change.estimate ? FormatChange(change.estimate->high) : "");
    }
    EndRecord();
  }

  void WriteGeomeans(const ComparedTable& table) {
    Set(0, GeomeanLabel(table));
    for (size_t column = 0; column < table.columns.size(); ++column) {
      const ColumnGeomean& geomean = table.geomeans[column];
      const size_t start = StartOf(column);
      if (geomean.center) Set(start + kCenterField, FormatShortest(*geomean.center));
      if (column > 0) Set(start + kDeltaField, GeomeanDeltaText(geomean));
      Warn(start + kCenterField, geomean.warnings);
    }
    EndRecord(StartOf(table.columns.size()));
  }

  // REQUIRES: `field` is right of those that the record has.
  void Set(size_t field, std::string_view text) {
    record_.append(field - last_field_, ',');
    AppendCsvField(record_, text);
    last_field_ = field;
  }

  void EndRecord(size_t least_fields = 0) {
    if (last_field_ + 1 < least_fields) Set(least_fields - 1, "");
    canvas_.out.Write(record_ += '\n');
    record_.clear();
    last_field_ = 0;
    ++records_;
  }

  void Warn(size_t field, std::span<const std::string> warnings) {
    for (const std::string& warning : warnings) {
      canvas_.notes.Write(Concat(ColumnLetters(field), std::to_string(records_ + 1), ": ",
                                 Printable(warning), '\n'));
    }
  }

  const Comparison& comparison_;
  Canvas& canvas_;
  std::string record_;
  size_t last_field_ = 0;
  size_t records_ = 0;
};

}  // namespace

void WriteCompareCsv(const Comparison& comparison, Canvas& canvas) {
  CsvWriter writer(comparison, canvas);
  for (size_t table = 0; table < comparison.tables.size(); ++table) writer.WriteTable(table);
}

}  // namespace benchsieve
