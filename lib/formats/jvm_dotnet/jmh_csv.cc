// What JMH writes with `-rf csv` or `-rf scsv`.

#include <deque>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "formats/common/harness_table.h"
#include "formats/common/package.h"
#include "formats/common/readers.h"
#include "formats/jvm_dotnet/jmh.h"

namespace benchsieve::formats {
namespace {

struct JmhCsvScore {
  std::string_view package;
  NameBuilder name;
  int64_t line = 0;
  Sample sample;
};

// The header of the error has the locale's decimal mark, so `Score Error (99,9%)` is found too.
constexpr std::string_view kJmhErrorHeader = "Score Error (99.9%)";

absl::Status ReadJmhCsvRun(const HarnessTable& table, Collector& out) {
  table.WarnOfAddedColumn({"Benchmark", "Mode", "Threads", "Samples", "Score", "Unit", "Param"},
                          out);
  ASSIGN_OR_RETURN(const CellNumbers numbers, table.Numbers({"Score", kJmhErrorHeader}, out));
  std::vector<JmhCsvScore> scores;
  // Rows of allocations may be anywhere once a spreadsheet has sorted the table.
  absl::flat_hash_map<std::pair<std::string_view, std::string>, std::deque<double>> allocations;
  RETURN_IF_ERROR(table.ForEachRow(out, [&](const CsvRow& row) -> absl::Status {
    ASSIGN_OR_RETURN(const std::string_view benchmark, table.FilledCell(row, "Benchmark"));
    const JmhLabel label = SplitJmhLabel(benchmark);
    if (!label.secondary.empty() && !IsJmhAllocation(label.secondary)) return absl::OkStatus();
    ASSIGN_OR_RETURN(const std::string_view mode, table.FilledCell(row, "Mode"));
    ASSIGN_OR_RETURN(const std::string_view unit, table.FilledCell(row, "Unit"));
    ASSIGN_OR_RETURN(const double score, numbers.ValueIn(table.Cell(row, "Score"), "Score"));
    NameBuilder name(label.method);
    table.AddParameters(row, "Param", name);
    name.Parameter("mode", mode);
    if (table.Has("Threads")) name.Parameter("threads", table.Cell(row, "Threads"));
    if (label.secondary.empty()) {
      scores.push_back({label.package, name, row.line, {.values = {Measure(score, unit)}}});
    } else {
      allocations[{label.package, name.identity()}].push_back(score);
    }
    return absl::OkStatus();
  }));
  for (JmhCsvScore& score : scores) {
    const auto bytes = allocations.find({score.package, score.name.identity()});
    if (bytes != allocations.end() && !bytes->second.empty()) {
      score.sample.values.push_back({"B/op", bytes->second.front()});
      bytes->second.pop_front();
    }
    EnterPackage(score.package, out);
    out.AtLine(score.line);
    out.AddSummary(score.name, std::move(score.sample));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadJmhCsv(Lines lines, Collector& out) {
  for (const HarnessTable& table :
       FindCsvTables(lines, {"Score", "Benchmark", "Mode", "Samples", "Unit"})) {
    RETURN_IF_ERROR(ReadJmhCsvRun(table, out));
  }
  EnterPackage("", out);
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
