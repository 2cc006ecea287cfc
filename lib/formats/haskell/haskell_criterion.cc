// What Haskell's criterion, and its fork gauge, print and write with `--csv`.

#include "formats/common/harness_table.h"
#include "formats/common/readers.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::formats {

absl::Status ReadHaskellCriterionCsv(Lines lines, Collector& out) {
  for (const HarnessTable& table : FindCsvTables(lines, {"MeanLB", "MeanUB", "Name", "Mean"})) {
    table.WarnOfAddedColumn({"Name", "Mean", "Stddev"}, out);
    ASSIGN_OR_RETURN(const CellNumbers numbers, table.Numbers({"Mean", "MeanLB", "Stddev"}, out));
    out.StartRun();
    RETURN_IF_ERROR(table.ForEachRow(out, [&](const CsvRow& row) -> absl::Status {
      ASSIGN_OR_RETURN(const std::string_view name, table.FilledCell(row, "Name"));
      ASSIGN_OR_RETURN(const double seconds, numbers.ValueIn(table.Cell(row, "Mean"), "Mean"));
      out.AddSummary(out.Distinct(NameBuilder(name)), {.values = {Measure(seconds, "s")}});
      return absl::OkStatus();
    }));
  }
  return absl::OkStatus();
}

absl::Status ReadHaskellCriterionConsole(Lines lines, Collector& out) {
  static const Pattern start(R"(\s*benchmark(?:ing|ed) (.+?)( \.\.\. took .*)?)");
  // The line `time` above it is a regression's slope, which the CSV does not have.
  static const Pattern mean(R"(\s*mean +<N> (\S+) +\(.* \.\. .*\))");
  static const Pattern crash(R"(Benchmark \S+: ERROR)");  // As Cabal and Stack report it.
  std::string_view running;
  int64_t running_line = 0;
  const auto warn_if_running = [&] {
    if (running.empty()) return;
    out.AtLine(running_line);
    out.Warn(NameBuilder(running), "has no line with its mean, and is left out");
  };
  for (const Line& line : lines) {
    if (const Groups started = start.Match(line.text); !started.empty()) {
      if (started[1] != running) warn_if_running();
      running = started[1];
      running_line = line.number;
      continue;
    }
    out.AtLine(line.number);
    const Groups found = mean.Match(line.text);
    if (running.empty()) {
      if (!found.empty()) out.Warn("this mean has no line \"benchmarking NAME\", and is left out");
    } else if (!found.empty()) {
      if (!IsTimeUnit(found[2])) {
        return Error("%s is no unit of time; save the output as UTF-8", Quoted(found[2]));
      }
      ASSIGN_OR_RETURN(const Value time, ValueIn(found[1], found[2]));
      out.AddSummary(NameBuilder(running), {.values = {time}});
      running = "";
    } else if (crash.Matches(line.text)) {
      out.Fail(NameBuilder(running), Trim(line.text));
      running = "";
    }
  }
  warn_if_running();
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
