// What JMH prints, or writes with `-rf text`: tables of scores, each perhaps after its log.

#include "formats/jvm_dotnet/jmh_console.h"

#include <algorithm>
#include <utility>

#include "formats/common/package.h"
#include "formats/common/readers.h"
#include "formats/jvm_dotnet/jmh.h"
#include "text/diagnostic.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::formats {
namespace {

// The columns of parameters are flush right, so a value ends where its header does.
struct JmhParameterColumn {
  std::string_view key;
  size_t end = 0;  // In characters from the start of the name's column.
};

struct JmhHeader {
  std::string_view prefix;  // A build tool's tag or a comment's mark, which the rows have too.
  std::vector<JmhParameterColumn> parameters;
  size_t mode_end = 0;
};

std::optional<JmhHeader> JmhHeaderIn(std::string_view line) {
  static const Pattern pattern(R"((.*?)(Benchmark)((?:\s+\(\S+\))*)\s+(Mode)\s+(?:Cnt|Samples))"
                               R"(\s+Score\s+(?:Score error|Error)\s+Units(?:\s.*)?)");
  const Groups found = pattern.Match(line);
  if (found.empty()) return std::nullopt;
  const std::string_view up_to_mode(found[2].data(), found[4].data() + found[4].size());
  JmhHeader header = {.prefix = Trim(found[1]), .mode_end = CountCodePoints(up_to_mode)};
  size_t end = found[2].size();
  for (std::string_view rest = found[3]; !SkipSpace(rest).empty();) {
    const std::string_view before = rest;
    const std::string_view word = TakeField(rest);
    end += CountCodePoints(before.substr(0, before.size() - rest.size()));
    if (word.size() > 2) header.parameters.push_back({word.substr(1, word.size() - 2), end});
  }
  return header;
}

// Cuts `text`, which starts at the character `column`, where each header ends. It gives nothing if
// that would cut a value in two.
std::vector<std::string_view> CutAtHeaders(std::string_view text, size_t column,
                                           const JmhHeader& header) {
  std::vector<std::string_view> values;
  for (const JmhParameterColumn& parameter : header.parameters) {
    size_t size = 0;
    for (; column < parameter.end && size < text.size(); ++column) {
      size += FirstCodePoint(text.substr(size)).size;
    }
    values.push_back(Trim(text.substr(0, size)));
    text.remove_prefix(size);
    if (!text.empty() && !text.starts_with("  ")) return {};
  }
  return text.empty() ? values : std::vector<std::string_view>();
}

// A value may be empty or hold blanks, so its place decides. But people also realign tables.
absl::Status AddTabledParameters(std::string_view label, std::string_view text,
                                 std::string_view mode, const JmhHeader& header,
                                 NameBuilder& name) {
  std::vector<std::string_view> values;
  if (CountCodePoints({label.data(), mode.data() + mode.size()}) == header.mode_end) {
    values = CutAtHeaders(text, CountCodePoints(label), header);
  }
  if (values.empty() && header.parameters.size() == 1) values = {Trim(text)};
  if (values.empty()) {
    for (std::string_view word; !(word = TakeField(text)).empty();) values.push_back(word);
  }
  if (values.size() != header.parameters.size()) {
    return Error("this row has %s for the header's %s; align it as JMH did, or use -rf json",
                 Counted(values.size(), "word"), Counted(header.parameters.size(), "parameter"));
  }
  for (size_t i = 0; i < values.size(); ++i) {
    if (!values[i].empty() && values[i] != "N/A") {
      name.Parameter(header.parameters[i].key, values[i]);
    }
  }
  return absl::OkStatus();
}

struct JmhTableRow {
  JmhLabel label;
  NameBuilder name;
  int64_t line = 0;
  std::string_view score;
  std::string_view unit;
};

absl::StatusOr<std::vector<JmhTableRow>> JmhTableRows(const JmhHeader& header, Lines lines,
                                                      Collector& out) {
  // The sign before the error is whatever the console's code page made of it.
  static const Pattern whole(
      Concat(R"((\S+)(|\s.*?)\s+(thrpt|avgt|sample|ss)\s+(?:\d+\s+)?()", kJmhScore,
             R"()(?:\s+[^\d\s]*\s*(?:\d+[.,]\d+|NaN))?\s+(\S+/\S+)(?:\s.*)?)"));
  static const Pattern cut(R"([^\s:]+(?:\s.*)?\s(?:thrpt|avgt|sample|ss)(?:\s+\S*\d.*)?)");
  std::vector<JmhTableRow> rows;
  for (const Line& line : lines) {
    out.AtLine(line.number);
    std::string_view text = TrimLeft(line.text);
    if (ConsumePrefix(text, header.prefix)) text = TrimLeft(text);
    const Groups found = whole.Match(text);
    JmhTableRow row = {.line = line.number};
    if (!found.empty()) row.label = SplitJmhLabel(found[1]);
    if (!row.label.secondary.empty() && !IsJmhAllocation(row.label.secondary)) continue;
    static const Pattern unit(R"(ops/(?:[num]?s|min|hr|day)|\w+/op)");
    if (found.empty() || !unit.Matches(found[5])) {
      if (cut.Matches(text)) out.Warn("this row is cut or damaged, and is left out");
      continue;
    }
    row.name.Path(row.label.method);
    RETURN_IF_ERROR(AddTabledParameters(found[1], found[2], found[3], header, row.name));
    row.name.Parameter("mode", found[3]);
    row.score = found[4];
    row.unit = found[5];
    rows.push_back(std::move(row));
  }
  return rows;
}

// `logged` holds the benchmarks whose iterations were read, and whose scores would add nothing.
absl::Status ReadJmhTable(const JmhHeader& header, Lines lines, const JmhIdentities& logged,
                          Collector& out) {
  ASSIGN_OR_RETURN(const std::vector<JmhTableRow> rows, JmhTableRows(header, lines, out));
  out.StartRun();
  for (size_t i = 0; i < rows.size(); ++i) {
    const JmhTableRow& row = rows[i];
    if (!row.label.secondary.empty() || logged.contains(row.name.identity())) continue;
    EnterPackage(row.label.package, out);
    out.AtLine(row.line);
    const NameBuilder name = out.Distinct(row.name);
    Sample sample;
    if (const std::optional<double> score = JmhScoreIn(row.score)) {
      sample.values.push_back(Measure(*score, row.unit));
    } else {
      WarnOfJmhMagnitude(name, row.score, out);
    }
    if (i + 1 < rows.size() && !rows[i + 1].label.secondary.empty() &&
        rows[i + 1].name.identity() == row.name.identity()) {
      sample.values.push_back({"B/op", JmhScoreIn(rows[i + 1].score).value_or(0)});
    }
    out.AddSummary(name, std::move(sample));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadJmhConsole(Lines whole_lines, Collector& out) {
  if (Contains(out.text(), R"("primaryMetric")")) return absl::OkStatus();  // JSON has more digits.
  const std::vector<Line> lines = SplitAtCarriageReturns(whole_lines);
  const auto is_header = [](const Line& line) { return JmhHeaderIn(line.text).has_value(); };
  const auto ends_table = [&](const Line& line) {
    return Contains(line.text, "# VM ") || Contains(line.text, "# Threads: ") ||
           Contains(line.text, "# Benchmark") || is_header(line);
  };
  for (auto start = lines.begin(); start != lines.end();) {
    const auto header = std::find_if(start, lines.end(), is_header);
    const JmhIdentities logged = ReadJmhLog({start, header}, out);
    const std::optional<JmhHeader> columns =
        header == lines.end() ? std::nullopt : JmhHeaderIn(header->text);
    if (!columns) break;
    start = std::find_if(header + 1, lines.end(), ends_table);
    RETURN_IF_ERROR(ReadJmhTable(*columns, {header + 1, start}, logged, out));
  }
  EnterPackage("", out);
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
