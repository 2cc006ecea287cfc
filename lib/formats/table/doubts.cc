#include "formats/table/doubts.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "formats/table/header_words.h"
#include "text/diagnostic.h"
#include "text/escape/shell.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

using Role = TableColumn::Role;
using Topic = ColumnHeader::Topic;
using Spread = ColumnHeader::Spread;

struct Doubt {
  // Whether it counts may depend on the column's values within one benchmark.
  enum class When : uint8_t { kAlways, kIfItVaries, kUnlessItVariesInAll };

  std::string_view cause;
  When when = When::kAlways;
  size_t column = 0;
  size_t varies_in = 0;  // How many benchmarks have several values there.

  // A parameter is tried with each benchmark, but an outcome differs only where a run was close.
  bool Holds(size_t benchmarks) const {
    if (when == When::kAlways) return true;
    return when == When::kIfItVaries ? varies_in > 0 : varies_in < benchmarks;
  }
};
using When = Doubt::When;

constexpr std::string_view kParameterOrResult = "may be a parameter or a measurement";

bool IsMeasurement(const TableColumn& column) { return column.role == Role::kMeasurement; }

std::optional<Doubt> DoubtOfIgnored(const TableColumn& column, bool is_first,
                                    bool follows_measurement) {
  const CellSurvey& cells = column.cells;
  // A deviation follows its mean, so a leading `std` may be the standard library.
  if (column.is_loose_spread || (column.header.label == "std" && !follows_measurement)) {
    return Doubt{"may be a measurement or the spread of another"};
  }
  switch (column.header.topic) {
    case Topic::kUnnamed:
      if (cells.CountsUp() || cells.IsDates() || (!is_first && !cells.IsMostlyNumbers())) break;
      return Doubt{"has no header, and does not number the rows", When::kIfItVaries};
    case Topic::kRunNumber:
      // The runs of a CI job have numbers with gaps.
      if (cells.CountsUp() || cells.IsDates() ||
          (column.header.label.starts_with("run") && cells.StartsWithDigits() && cells.IsWhole())) {
        break;
      }
      return Doubt{"should number the repetitions, but holds something else", When::kIfItVaries};
    case Topic::kRunCount:
      if (!cells.IsRound()) break;
      return Doubt{"may count the repetitions or be a parameter", When::kIfItVaries};
    default:
      break;
  }
  return std::nullopt;
}

// What a run counted is often round, or the same in each row, and so looks like a parameter.
bool MayBeCountedByTheRun(const TableColumn& column, bool follows_measurement) {
  const std::vector<std::string>& words = column.header.subject;
  const CellSurvey& cells = column.cells;
  if (words.empty() || !cells.IsMostlyNumbers()) return false;
  // A flag of 0 or 1 is a good parameter: it keeps the times of failed runs apart.
  const auto is_outcome = [](const std::string& word) { return IsAmong(word, kOutcomeWords); };
  if (std::ranges::any_of(words, is_outcome)) return cells.most() > 1;
  // `generated_tokens` and `rows_scanned` say what happened.
  const auto is_past = [](const std::string& word) {
    return word.size() > 5 && word.ends_with("ed");
  };
  if (words.size() > 1 && std::ranges::any_of(words, is_past) && cells.least() < cells.most() &&
      cells.most() > 1)
    return true;
  if (cells.IsShort()) return false;
  if (column.header.label == "count") return true;
  // So may `size` be, as that of the output.
  if (follows_measurement && column.header.topic == Topic::kParameter && !cells.Repeats())
    return true;
  // A cluster has nodes, but a search visits them.
  const bool is_qualified = words.size() == 2 && !words[0].starts_with("num") && words[0] != "n";
  return words.back() == "nodes" && (follows_measurement || is_qualified);
}

// A winner, a checksum or a remark would give a benchmark another name in the next run.
std::optional<Doubt> DoubtOfText(const TableColumn& column, bool follows_measurement) {
  if (!follows_measurement || column.header.topic != Topic::kUnknown ||
      !column.cells.HasSeveralTexts() || column.header.label == "status") {
    return std::nullopt;
  }
  return Doubt{"may tell benchmarks apart or say how a run went", When::kUnlessItVariesInAll};
}

// People write what they chose on the left, and what they found on the right.
std::optional<Doubt> DoubtOfParameter(const TableColumn& column, bool follows_measurement) {
  const CellSurvey& cells = column.cells;
  if (MayBeCountedByTheRun(column, follows_measurement)) return Doubt{kParameterOrResult};
  if (column.header.topic != Topic::kUnknown) return std::nullopt;
  if (cells.IsDates())
    return Doubt{"holds dates, which may tell benchmarks apart or only their runs"};
  if (!cells.IsMostlyNumbers()) return DoubtOfText(column, follows_measurement);
  if (follows_measurement) {
    return Doubt{kParameterOrResult, cells.IsRound() ? When::kUnlessItVariesInAll : When::kAlways};
  }
  return cells.IsShort() || cells.Repeats() ? std::nullopt
                                            : std::optional(Doubt{kParameterOrResult});
}

// Whatever its header, a column that goes into names must not hold what was plainly measured.
std::optional<Doubt> DoubtOfKey(const TableColumn& column) {
  const CellSurvey& cells = column.cells;
  const bool is_key = column.role == Role::kName || column.role == Role::kParameter;
  if (!is_key || column.header.topic == Topic::kName) return std::nullopt;
  if (cells.HasTextAfterFraction())
    return Doubt{
        "has an unknown unit in its cells, which must move to the header if it is measured"};
  if (cells.IsWhole() || cells.IsShort() || cells.Repeats()) return std::nullopt;
  return Doubt{kParameterOrResult};
}

// A column such as `id` that has a new number in each row would leave each benchmark one sample.
bool MayNumberTheRows(std::span<const TableColumn> columns, const TableColumn& column) {
  const auto is_other_key = [&](const TableColumn& other) {
    return &other != &column && (other.role == Role::kName || other.role == Role::kParameter);
  };
  return column.role == Role::kParameter && column.header.IsIdentifier() &&
         column.cells.HasNumbers() && column.cells.CountsUp() && !column.cells.Repeats() &&
         std::ranges::any_of(columns, is_other_key);
}

bool IsNumericParameter(const TableColumn& column) {
  return column.role == Role::kParameter && column.cells.IsMostlyNumbers();
}

// A sweep comes first and goes through its values in order, or again for each benchmark.
bool MayBeSwept(std::span<const TableColumn> before, const CellSurvey& cells) {
  if (!cells.IsWhole() || std::ranges::any_of(before, IsMeasurement)) return false;
  return cells.Repeats() || (cells.Ascends() && std::ranges::none_of(before, IsNumericParameter));
}

// The column is one of several measurements, and only for want of units in the headers.
std::optional<Doubt> DoubtOfUnknownMeasurement(std::span<const TableColumn> columns, size_t index) {
  const CellSurvey& cells = columns[index].cells;
  const std::vector<std::string>& words = columns[index].header.subject;
  const bool is_plain = cells.IsWhole() || (cells.IsRound() && cells.Repeats()) ||
                        (!words.empty() && IsAmong(words.back(), kSettingWords));
  if (MayBeSwept(columns.first(index), cells)) return Doubt{kParameterOrResult};
  bool has_bare_statistic = false;
  for (size_t i = 0; i < columns.size(); ++i) {
    const TableColumn& other = columns[i];
    if (i == index) continue;
    const bool is_result = IsMeasurement(other) && other.header.topic == Topic::kResult;
    // Counts, flags and settings stand out beside what is plainly measured, or before a parameter.
    const bool is_contrast = is_result || (IsMeasurement(other) && !other.cells.IsWhole()) ||
                             (i > index && IsNumericParameter(other));
    if (is_plain && is_contrast) return Doubt{kParameterOrResult};
    has_bare_statistic |= is_result && other.header.subject.empty();
  }
  // A table that says just `mean` measures one thing.
  if (has_bare_statistic) return Doubt{"may be a measurement or the spread of another"};
  if (cells.IsRound()) return Doubt{kParameterOrResult, When::kIfItVaries};
  return std::nullopt;
}

// What was chosen has a unit too, as in `delay (ms)` and `stiffness (N/m)`.
bool MayBeSettingWithUnit(std::span<const TableColumn> columns, size_t index) {
  const ColumnHeader& header = columns[index].header;
  const CellSurvey& cells = columns[index].cells;
  if (header.unit.empty() || header.subject.empty() ||
      std::ranges::any_of(header.subject, IsResultWord))
    return false;
  if (!header.HasKnownUnit()) return cells.IsRound() || MayBeSwept(columns.first(index), cells);
  if (std::ranges::any_of(columns.first(index), IsMeasurement)) return false;
  // A coarse timer gives small round values, and a few of them again and again.
  return (cells.IsRound() && cells.most() >= 50) ||
         (cells.IsShort() && cells.Repeats() && index + 1 < columns.size() &&
          (columns[index + 1].role == Role::kParameter || columns[index + 1].role == Role::kName));
}

std::optional<Doubt> DoubtOfMeasurement(std::span<const TableColumn> columns, size_t index) {
  const ColumnHeader& header = columns[index].header;
  const CellSurvey& cells = columns[index].cells;
  if (header.may_be_rate) return Doubt{"may be in seconds or be a rate"};
  const auto is_rival = [&](const TableColumn& other) {
    return &other != &columns[index] && IsMeasurement(other);
  };
  if (std::ranges::none_of(columns, is_rival)) return std::nullopt;
  const auto is_twin = [&](const TableColumn& other) {
    return is_rival(other) && other.header.label == header.label &&
           other.header.unit == header.unit;
  };
  if (std::ranges::any_of(columns.first(index), is_twin)) {
    return Doubt{
        "has the header of an earlier one, and may hold more samples or another benchmark"};
  }
  const auto is_other_bound = [&](const TableColumn& other) {
    return is_rival(other) && other.header.spread == Spread::kBound &&
           other.header.subject == header.subject;
  };
  if (header.spread == Spread::kBound &&
      std::ranges::any_of(columns.first(index), is_other_bound)) {
    return Doubt{"is a second bound, with no mean or median beside it"};
  }
  if (header.label == "time" && header.unit.empty() && cells.MayBeClock()) {
    return Doubt{"may be a measurement or the time of day"};
  }
  if (header.topic == Topic::kUnknown) return DoubtOfUnknownMeasurement(columns, index);
  // Small counts, such as those of allocations, are all round.
  const bool looks_chosen = cells.IsRound() && cells.least() >= 16 && header.known_unit == "B";
  // No measured size comes out at just 1024 in each row.
  if (header.topic == Topic::kSettingOrResult && cells.IsRound()) return Doubt{kParameterOrResult};
  if (looks_chosen || header.topic == Topic::kSettingOrResult ||
      MayBeSettingWithUnit(columns, index))
    return Doubt{kParameterOrResult, When::kIfItVaries};
  return std::nullopt;
}

std::vector<Doubt> DoubtsOf(std::span<const TableColumn> columns) {
  std::vector<Doubt> doubts;
  bool follows_measurement = false;
  for (size_t i = 0; i < columns.size(); ++i) {
    const TableColumn& column = columns[i];
    std::optional<Doubt> doubt;
    if (column.role == Role::kIgnored) doubt = DoubtOfIgnored(column, i == 0, follows_measurement);
    if (column.role == Role::kParameter) doubt = DoubtOfParameter(column, follows_measurement);
    if (column.role == Role::kName) {
      // Cells such as `1.182 ms` count as text when a name is chosen.
      doubt = column.cells.IsMostlyNumbers() ? DoubtOfParameter(column, follows_measurement)
                                             : DoubtOfText(column, follows_measurement);
    }
    if (column.role == Role::kMeasurement) doubt = DoubtOfMeasurement(columns, i);
    if (const std::optional<Doubt> of_key = DoubtOfKey(column)) doubt = of_key;
    if (!doubt && MayNumberTheRows(columns, column)) {
      doubt = Doubt{"may number the rows or tell benchmarks apart", When::kIfItVaries};
    }
    follows_measurement |= IsMeasurement(column);
    if (!doubt || column.is_chosen) continue;
    doubt->column = i;
    doubts.push_back(*doubt);
  }
  return doubts;
}

// Rows are one benchmark here if they agree in all that names them and is beyond doubt.
// Returns the number of benchmarks.
absl::StatusOr<size_t> NoteWhichVary(std::span<const TableColumn> columns, const TableRows& rows,
                                     std::vector<Doubt>& doubts, Collector& out) {
  std::vector<size_t> keys;
  for (size_t i = 0; i < columns.size(); ++i) {
    const Role role = columns[i].role;
    const bool is_key = role == Role::kName || role == Role::kParameter || role == Role::kMetric;
    if (is_key && std::ranges::count(doubts, i, &Doubt::column) == 0) keys.push_back(i);
  }
  struct Seen {
    std::string first;
    bool varies = false;
  };
  absl::flat_hash_map<std::string, std::vector<Seen>> benchmarks;
  RETURN_IF_ERROR(rows.ForEach(out, [&](const CsvRow& row) {
    std::string benchmark;
    for (const size_t key : keys) Append(benchmark, row.fields[key], '\0');
    std::vector<Seen>& seen = benchmarks[benchmark];
    seen.resize(doubts.size());
    for (size_t i = 0; i < doubts.size(); ++i) {
      const std::string& cell = row.fields[doubts[i].column];
      if (seen[i].first.empty()) seen[i].first = cell;
      if (seen[i].varies || cell.empty() || cell == seen[i].first) continue;
      seen[i].varies = true;
      ++doubts[i].varies_in;
    }
    return absl::OkStatus();
  }));
  return benchmarks.size();
}

// Its header, or its number if that is not enough to name it.
std::string FlagValueFor(size_t column, const CsvRow& header) {
  const std::string& text = header.fields[column];
  const bool is_plain = !text.empty() && text[0] != '-' && Quoted(text).size() == text.size() + 2;
  return is_plain && std::ranges::count(header.fields, text) == 1 ? ShellWord(text)
                                                                  : std::to_string(column + 1);
}

std::string Mention(size_t column, const CsvRow& header) {
  const std::string& text = header.fields[column];
  return text.empty() ? std::to_string(column + 1) : Quoted(text);
}

absl::Status Refusal(std::span<const Doubt> doubts, std::span<const TableColumn> columns,
                     const CsvRow& header) {
  constexpr size_t kMostListed = 8;
  const size_t column = doubts[0].column;
  const std::string value = FlagValueFor(column, header);
  const std::string measure =
      columns[column].cells.HasNumbers() ? Concat(", --csv-measure ", value) : "";
  const std::string flags =
      columns[column].header.may_be_rate
          ? Concat("--csv-measure ", value, "=s or --csv-measure ", value, "=ops/s")
          : Concat("--csv-param ", value, measure, " or --csv-ignore ", value);
  std::vector<std::string> others;
  for (const Doubt& doubt : doubts.subspan(1, std::min(doubts.size() - 1, kMostListed))) {
    others.push_back(Mention(doubt.column, header));
  }
  if (doubts.size() - 1 > kMostListed) others.emplace_back("more");
  return Error("the column %s %s; pass %s%s", Mention(column, header), doubts[0].cause, flags,
               others.empty() ? "" : Concat(". Also unclear: ", Join(others, ", ")));
}

}  // namespace

absl::Status CheckRoles(std::span<const TableColumn> columns, const TableRows& rows,
                        Collector& out) {
  std::vector<Doubt> doubts = DoubtsOf(columns);
  size_t benchmarks = 0;
  if (std::ranges::any_of(doubts, [](const Doubt& doubt) { return doubt.when != When::kAlways; })) {
    ASSIGN_OR_RETURN(benchmarks, NoteWhichVary(columns, rows, doubts, out));
  }
  out.AtLine(rows.header().line);
  std::erase_if(doubts, [&](const Doubt& doubt) { return !doubt.Holds(benchmarks); });
  if (!doubts.empty()) return Refusal(doubts, columns, rows.header());
  if (std::ranges::any_of(columns, IsMeasurement)) return absl::OkStatus();
  return Error(
      "no column of this table is known to hold measurements; name one with --csv-measure COLUMN");
}

}  // namespace benchsieve::formats
