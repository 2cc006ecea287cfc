// airspeed velocity: its result files and what it prints.

#include <algorithm>
#include <cmath>

#include "formats/common/json_fields.h"
#include "formats/common/lines.h"
#include "formats/common/readers.h"
#include "formats/python/asv_rows.h"
#include "record/multiples.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

// Only a benchmark's name tells what it measures.
Unit AsvUnit(std::string_view benchmark) {
  const std::string function = LowerCase(benchmark.substr(benchmark.rfind('.') + 1));
  if (function.starts_with("time")) return ParseUnit("s");
  return ParseUnit(function.starts_with("mem") || function.starts_with("peakmem") ? "B" : "");
}

// A size or a tracked value is measured once, so only a time stands for other measurements.
void AddResult(const NameBuilder& name, const Value& value, Collector& out) {
  value.unit == "ns/op" ? out.AddSummary(name, {.values = {value}})
                        : out.Add(name, {.values = {value}});
}

// The name for one of the combinations of `parameters`, in which the last changes fastest.
NameBuilder NameOf(NameBuilder name, std::span<const JsonValue> parameters, size_t combinations,
                   size_t index) {
  for (size_t i = 0; i < parameters.size(); ++i) {
    const auto values = parameters[i].items();
    combinations /= values.size();
    std::string_view value = values[index / combinations % values.size()].text();
    if (value.size() > 1 && value.starts_with('\'') && value.ends_with('\'')) {
      value = value.substr(1, value.size() - 2);
    }
    name.Parameter(Concat("arg", i == 0 ? "" : std::to_string(i + 1)), value);
  }
  return name;
}

absl::Status ReadRow(const AsvRow& row, Collector& out) {
  static const JsonValue missing;
  const NameBuilder benchmark(row.benchmark);
  if (!IsSet(row.result)) {
    out.Fail(benchmark, "asv has no result for it");
    return absl::OkStatus();
  }
  const bool is_bare = row.result.is_number();
  ASSIGN_OR_RETURN(const auto results,
                   is_bare ? std::span(&row.result, 1) : ItemsOf(row.result, "result"));
  ASSIGN_OR_RETURN(const auto parameters, ItemsOf(row.parameters, "params"));
  ASSIGN_OR_RETURN(const auto samples,
                   is_bare ? std::span(&row.samples, 1) : ItemsOf(row.samples, "samples"));
  double combinations = 1;  // An integer could overflow.
  for (const JsonValue& values : parameters) {
    combinations *= static_cast<double>(values.items().size());
  }
  if (combinations != static_cast<double>(results.size()) ||
      (!samples.empty() && samples.size() != results.size())) {
    return Error(
        "\"result\" and \"samples\" of %s should have an item for each choice of \"params\"",
        Quoted(row.benchmark));
  }

  const Unit unit = AsvUnit(row.benchmark);
  for (size_t i = 0; i < results.size(); ++i) {
    const NameBuilder name = NameOf(benchmark, parameters, results.size(), i);
    if (results[i].is_null()) {
      out.Fail(name, "asv has no result for it");
      continue;
    }
    ASSIGN_OR_RETURN(const double result, NumberOf(results[i], "result"));
    ASSIGN_OR_RETURN(const auto numbers,
                     NumbersOf(samples.empty() ? missing : samples[i], "samples"));
    if (std::isnan(result)) {
      out.Skip(name, "n/a");
    } else if (numbers.empty()) {
      AddResult(name, unit.Of(result), out);
    } else {
      out.AddSeries(name, SeriesOf(numbers, unit));
    }
  }
  return absl::OkStatus();
}

struct ConsoleRow {
  int64_t line = 0;
  std::string_view commit;
  std::string_view environment;
  std::string_view benchmark;
  std::string_view outcome;
};

std::vector<ConsoleRow> ConsoleRowsOf(Lines lines) {
  // The dots show the depth of a message.
  static const Pattern message("\\[ *[\\d.]+%\\] (?:\u00B7)+ (.*)");
  static const Pattern commit(R"(For .*commit (?:hash )?([0-9a-f]+)\b.*)");
  static const Pattern environment(R"(Benchmarking (\S+))");
  static const Pattern result(
      R"((?:Running )?([^\s=(]\S*\.\S+) +(ok|failed|n/a|\d+/\d+ failed|-?\d\S*))");
  std::vector<ConsoleRow> rows;
  ConsoleRow row;
  for (const Line& line : lines) {
    const Groups said = message.Match(line.text);
    if (said.empty()) continue;
    Groups found;
    if (!(found = commit.Match(said[1])).empty()) {
      row.commit = found[1];
    } else if (!(found = environment.Match(said[1])).empty()) {
      row.environment = found[1];
    } else if (!(found = result.Match(said[1])).empty()) {
      rows.push_back({line.number, row.commit, row.environment, found[1], found[2]});
    }
  }
  return rows;
}

// Returns seconds, bytes or a plain number. REQUIRES: `suffix` is a time or a size's prefix.
absl::StatusOr<double> PlainNumber(std::string_view digits, std::string_view suffix) {
  ASSIGN_OR_RETURN(const double number, NumberIn(digits));
  const Multiple* time = FindTimeSuffix(suffix);
  if (time == nullptr) return FindSizePrefix(suffix)->Times(number);
  return TimesPowerOfTen(number, time->power_of_ten - 9) * time->multiplier;
}

absl::Status ReadConsoleRow(const ConsoleRow& row, const NameBuilder& name, Collector& out) {
  static const Pattern figure("<N>(?:\u00B1[\\d.e+-]+)?(ns|us|\u00B5s|\u03BCs|ms|[smhkMGT]|)");
  const Unit unit = AsvUnit(row.benchmark);
  const Groups found = figure.Match(row.outcome);
  if (row.outcome.ends_with("failed")) {
    out.Fail(name, row.outcome);
  } else if (row.outcome == "n/a") {
    out.Skip(name, row.outcome);
  } else if (row.outcome == "ok") {
    out.Warn(name, "has a table of parameters, which is not read; give asv's JSON results instead");
  } else if (found.empty() || (unit.name == "ns/op" && found[2].empty())) {
    out.Warn(name, Concat("has the unreadable value ", Quoted(row.outcome), ", and is left out"));
  } else {
    ASSIGN_OR_RETURN(const double number, PlainNumber(found[1], found[2]));
    AddResult(name, unit.Of(number), out);
  }
  return absl::OkStatus();
}

}  // namespace

bool IsAsv(const JsonValue& document) {
  const bool is_old = document["commit_hash"].exists() && document["requirements"].exists();
  return document["results"].exists() && (document["result_columns"].exists() || is_old);
}

absl::Status ReadAsv(const JsonValue& document, Collector& out) {
  out.Configure("", StringOrEmpty(document["params"]["cpu"]));
  out.AddContext("commit", StringOrEmpty(document["commit_hash"]));
  out.AddContext("machine", StringOrEmpty(document["params"]["machine"]));
  out.AddContext("env", StringOrEmpty(document["env_name"]));
  ASSIGN_OR_RETURN(const std::vector<AsvRow> rows, AsvRowsOf(document));
  for (const AsvRow& row : rows) {
    out.AtOffset(row.offset);
    const size_t first = out.parsed().entries.size();
    RETURN_IF_ERROR(ReadRow(row, out));
    out.SetVersionSince(first, row.benchmark, row.version);
  }
  return absl::OkStatus();
}

absl::Status ReadAsvConsole(Lines lines, Collector& out) {
  const std::vector<ConsoleRow> rows = ConsoleRowsOf(lines);
  const auto varies = [&](std::string_view ConsoleRow::*field) {
    return std::ranges::any_of(rows,
                               [&](const ConsoleRow& row) { return row.*field != rows[0].*field; });
  };
  const bool several_commits = varies(&ConsoleRow::commit);
  const bool several_environments = varies(&ConsoleRow::environment);
  for (const ConsoleRow& row : rows) {
    out.AtLine(row.line);
    NameBuilder name(row.benchmark);
    if (several_commits) name.Parameter("commit", row.commit);
    if (several_environments) name.Parameter("env", row.environment);
    RETURN_IF_ERROR(ReadConsoleRow(row, name, out));
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
