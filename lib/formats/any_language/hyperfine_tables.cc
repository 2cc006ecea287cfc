// What hyperfine writes with `--export-csv` and `--export-markdown`.

#include "formats/any_language/hyperfine.h"
#include "formats/common/harness_table.h"
#include "formats/common/readers.h"
#include "text/diagnostic.h"

namespace benchsieve::formats {
namespace {

absl::StatusOr<NameBuilder> CommandNameIn(const HarnessTable& table, const CsvRow& row) {
  ASSIGN_OR_RETURN(const std::string_view command, table.FilledCell(row, "command"));
  NameBuilder name = HyperfineName(command);
  table.AddParameters(row, "parameter", name);
  return name;
}

}  // namespace

absl::Status ReadHyperfineCsv(Lines lines, Collector& out) {
  for (const HarnessTable& table :
       FindCsvTables(lines, {"stddev", "command", "mean", "user", "system"})) {
    table.WarnOfAddedColumn(
        {"command", "mean", "stddev", "median", "user", "system", "min", "max", "parameter"}, out);
    const std::string_view column = table.Has("median") ? "median" : "mean";
    ASSIGN_OR_RETURN(const CellNumbers numbers, table.Numbers({"mean", "median", "stddev"}, out));
    RETURN_IF_ERROR(table.ForEachRow(out, [&](const CsvRow& row) -> absl::Status {
      ASSIGN_OR_RETURN(const NameBuilder name, CommandNameIn(table, row));
      ASSIGN_OR_RETURN(const double seconds, numbers.ValueIn(table.Cell(row, column), column));
      out.AddSummary(name, {.values = {Measure(seconds, "s")}});
      return absl::OkStatus();
    }));
  }
  return absl::OkStatus();
}

absl::Status ReadHyperfineMarkdown(Lines lines, Collector& out) {
  if (Contains(out.text(), R"("command":)")) return absl::OkStatus();  // JSON has each run.
  const std::vector<HarnessTable> tables = FindMarkdownTables(lines, {"Command", "Mean"});
  for (const HarnessTable& table : tables) {
    const HarnessTable::UnitColumn mean =
        table.FindWithUnit("Mean").value_or(HarnessTable::UnitColumn());
    if (mean.unit.empty()) continue;
    out.AtLine(table.line());
    if (!IsTimeUnit(mean.unit)) {
      return Error("%s is no unit of time; correct the header", Quoted(mean.unit));
    }
    out.StartRun();
    table.WarnOfAddedColumn({"Command", "Mean", "Min", "Max", "Relative"}, out);
    ASSIGN_OR_RETURN(const CellNumbers numbers, table.Numbers({mean.header}, out));
    RETURN_IF_ERROR(table.ForEachRow(out, [&](const CsvRow& row) -> absl::Status {
      // A deviation follows the mean, unless there was one run.
      static const Pattern with_deviation(R"((\S+) +[^\w\s]+ *[\d.,]+)");
      ASSIGN_OR_RETURN(const NameBuilder name, CommandNameIn(table, row));
      const std::string_view cell = table.Cell(row, mean.header);
      const Groups found = with_deviation.Match(cell);
      ASSIGN_OR_RETURN(const double time,
                       numbers.ValueIn(found.empty() ? cell : found[1], mean.header));
      out.AddSummary(out.Distinct(name), {.values = {Measure(time, mean.unit)}});
      return absl::OkStatus();
    }));
  }
  if (out.has_samples()) WarnOfRowsUnderTwoHeadings(tables, lines, out);
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
