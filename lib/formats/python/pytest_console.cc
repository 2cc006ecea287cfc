// The tables that pytest-benchmark prints.

#include <algorithm>
#include <optional>
#include <utility>

#include "formats/common/package.h"
#include "formats/common/readers.h"
#include "text/diagnostic.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::formats {
namespace {

// `test` is `function[id]`. With `--benchmark-name=long` its file and class stand before it.
NameBuilder PrintedTestName(std::string_view test, Collector& out) {
  static const Pattern parts(R"((?:([^\[]*?\.py)::)?([^\[]*)(?:\[(.*)\])?)");
  const Groups found = parts.Match(test);
  EnterPackage(found.empty() ? "" : found[1], out);
  NameBuilder name(found.empty() ? test : found[2]);
  if (!found.empty() && !found[3].empty()) name.Parameter("param", found[3]);
  return name.IdentifyBy(found.empty() ? test : test.substr(found[2].data() - test.data()));
}

// Removes the last word from `text`, and returns it.
std::string_view TakeLastWord(std::string_view& text) {
  text = TrimRight(text);
  const size_t start = text.find_last_of(" \t") + 1;
  return std::exchange(text, text.substr(0, start)).substr(start);
}

// `--benchmark-columns` chooses the columns and their order.
struct PytestTable {
  std::string_view unit;
  std::string_view group;
  std::vector<std::string_view> columns;

  size_t IndexOf(std::string_view column) const {
    return std::ranges::find(columns, column) - columns.begin();
  }
};

// Takes a figure for each column from the end of `row`, since a name may hold blanks. It gives none
// if the line is no whole row.
std::vector<std::string_view> TakeFigures(std::string_view& row, const PytestTable& table) {
  static const Pattern time(R"([\d,]+\.\d{4})");
  static const Pattern count(R"(\d+(?:;\d+)?)");
  std::vector<std::string_view> figures;
  for (auto column = table.columns.rbegin(); column != table.columns.rend(); ++column) {
    std::string_view word = TakeLastWord(row);
    if (word.starts_with('(')) word = TakeLastWord(row);  // The ratio to the best row.
    const bool is_count = *column == "Outliers" || *column == "Outliers(*)" ||
                          *column == "Rounds" || *column == "Iterations";
    if (!(is_count ? count : time).Matches(word)) return {};
    figures.push_back(word);
  }
  std::ranges::reverse(figures);
  return figures;
}

absl::Status ReadPytestRow(std::string_view row, const PytestTable& table, Collector& out) {
  static const Pattern saved_run(R"((.*) \(([^\[\]]*)\))");
  const std::vector<std::string_view> figures = TakeFigures(row, table);
  row = Trim(row);
  if (figures.empty() || row.empty()) {
    out.Warn("this row is cut or damaged, and is left out");
    return absl::OkStatus();
  }
  // `--benchmark-compare` adds the rows of saved runs, and marks this run's with NOW.
  const Groups source = saved_run.Match(row);
  NameBuilder name = PrintedTestName(source.empty() ? row : source[1], out);
  if (!source.empty() && source[2] != "NOW") name.Parameter("run", source[2]);
  // A short name may come again in another class or file.
  if (!table.group.empty() && !Contains(row, "::")) {
    name.TellApartBy(table.group).Qualify("group", table.group);
  }

  const size_t median = table.IndexOf("Median");
  const size_t centre = median < figures.size() ? median : table.IndexOf("Mean");
  ASSIGN_OR_RETURN(const Value time, ValueIn(figures[centre], table.unit));
  out.AddSummary(out.Distinct(name), {.values = {time}});
  return absl::OkStatus();
}

absl::StatusOr<PytestTable> PytestTableOf(std::string_view unit, std::string_view group,
                                          std::string_view headers) {
  PytestTable table = {unit, group};
  for (std::string_view word; !(word = TakeField(headers)).empty();) {
    if (!word.starts_with('(')) table.columns.push_back(word);  // `OPS (Kops/s)` is one column.
  }
  if (std::min(table.IndexOf("Median"), table.IndexOf("Mean")) == table.columns.size()) {
    return Error("this table has neither Median nor Mean; add median to --benchmark-columns");
  }
  return table;
}

absl::Status ReadPytestTables(Lines lines, Collector& out) {
  static const Pattern title(R"((?:.*-)? *benchmark(?: '?(.*?)'?)?: \d+ tests ?-*)");
  static const Pattern header(R"(\s*Name \(time in ([num]?s)\)(.*))");
  static const Pattern rule(R"(\s*(?:-{10,}|```)?)");
  std::string_view group;
  std::optional<PytestTable> table;
  bool has_rows = false;
  for (const Line& line : lines) {
    out.AtLine(line.number);
    if (const Groups named = title.Match(line.text); !named.empty()) {
      group = named[1];
      table.reset();
    } else if (const Groups found = header.Match(line.text); !found.empty()) {
      ASSIGN_OR_RETURN(table, PytestTableOf(found[1], std::exchange(group, {}), found[2]));
      has_rows = false;
      out.StartRun();
    } else if (rule.Matches(line.text)) {
      if (has_rows && !Trim(line.text).empty()) table.reset();
    } else if (table) {
      has_rows = true;
      RETURN_IF_ERROR(ReadPytestRow(line.text, *table, out));
    }
  }
  return absl::OkStatus();
}

// A benchmark that raised has no row. Its traceback shows the fixture among the test's arguments,
// which tells it from a plain test.
void ReadPytestFailures(Lines lines, Collector& out) {
  static const Pattern title(R"(\s*_+ (?:[\w.]+\.)?(\w+(?:\[.*\])?) _+)");
  static const Pattern exception(R"(\s*E +(.*))");
  std::string_view test;
  bool is_benchmark = false;
  for (const Line& line : lines) {
    if (const Groups found = title.Match(line.text); !found.empty() && found[1] != "_") {
      test = found[1];
      is_benchmark = false;
    } else if (Contains(line.text, "benchmark = <pytest_benchmark.fixture.BenchmarkFixture")) {
      is_benchmark = !test.empty();
    } else if (const Groups raised = is_benchmark ? exception.Match(line.text) : Groups();
               !raised.empty()) {
      out.AtLine(line.number);
      out.Fail(PrintedTestName(std::exchange(test, {}), out), raised[1]);
      is_benchmark = false;
    }
  }
}

}  // namespace

absl::Status ReadPytestConsole(Lines lines, Collector& out) {
  if (Contains(out.text(), R"("machine_info")")) return absl::OkStatus();  // JSON has each round.
  RETURN_IF_ERROR(ReadPytestTables(SplitAtCarriageReturns(lines), out));
  ReadPytestFailures(lines, out);
  EnterPackage("", out);
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
