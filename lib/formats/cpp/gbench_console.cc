// Google Benchmark's console table.

#include <algorithm>
#include <cmath>
#include <optional>

#include "formats/common/lines.h"
#include "formats/common/readers.h"
#include "formats/cpp/gbench.h"
#include "record/multiples.h"
#include "record/unit.h"
#include "text/diagnostic.h"
#include "text/number/commas.h"
#include "text/number/parse.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::formats {
namespace {

using Kind = GbenchRow::Kind;
using Words = std::span<const std::string_view>;

std::vector<std::string_view> WordsOf(std::string_view line) {
  std::vector<std::string_view> words;
  for (std::string_view word; !(word = TakeField(line)).empty();) words.push_back(word);
  return words;
}

// The text from the first of `words` to the last.
std::string_view Spanning(Words words) {
  return {words.front().data(), words.back().data() + words.back().size()};
}

// Old versions count bytes in powers of 1024 without saying so. New ones write `Gi` for that.
bool MarksBinaryPrefixes(Lines lines) {
  static const Pattern binary(R"(.* \d+ .*\d[KMGTP]i(?:/s)?(?: .*)?)");
  return std::ranges::any_of(lines, [](const Line& line) { return binary.Matches(line.text); });
}

// `12.5k`, `3Mi`, `2.3G/s`, `428ps`. With `is_binary`, `k` is 1024 too.
std::optional<double> CounterValue(std::string_view text, bool is_binary = false) {
  const bool is_rate = text.ends_with("/s");
  text.remove_suffix(is_rate ? 2 : (text.ends_with('s') ? 1 : 0));
  if (text == "-nan") return std::nan("");
  if (const ParsedNumber<double> plain = ParseFloat(text); plain.ok()) return plain.value;

  const size_t prefix_size = text.ends_with('i') ? 2 : 1;
  if (text.size() < prefix_size) return std::nullopt;
  const ParsedNumber<double> number = ParseFloat(text.substr(0, text.size() - prefix_size));
  std::string written(text.substr(text.size() - prefix_size));
  if (written[0] == 'k') written[0] = 'K';
  const Multiple* prefix = is_binary ? FindPrefix(written + 'i') : nullptr;
  if (prefix == nullptr) prefix = FindPrefix(written);
  if (!number.ok() || prefix == nullptr) return std::nullopt;
  return prefix->Times(number.value);
}

// The names that `--benchmark_counters_tabular` puts in the header. They may hold blanks, but each
// stands flush right in a column of at least ten, after one blank.
std::vector<std::string_view> ColumnsByLayout(std::string_view header) {
  constexpr size_t kLeastWidth = 11;
  std::vector<std::string_view> columns;
  while (!header.empty()) {
    size_t end = std::min(header.find("  ", header.find_first_not_of(' ')), header.size());
    end = std::min(header.find(' ', kLeastWidth), end);
    // What is too narrow for a column of its own belongs to this one.
    const size_t gap = std::min(header.find("  ", end), header.size());
    if (gap - end < kLeastWidth) end = gap;
    columns.push_back(Trim(header.substr(0, end)));
    header.remove_prefix(end);
  }
  return columns;
}

class GbenchConsole {
 public:
  GbenchConsole(bool marks_binary_prefixes, Collector& out)
      : marks_binary_prefixes_(marks_binary_prefixes), out_(out) {}

  absl::Status Read(const Line& line) {
    out_.AtLine(line.number);
    const std::vector<std::string_view> words = WordsOf(line.text);
    constexpr std::string_view kHeader[] = {"Benchmark", "Time", "CPU", "Iterations"};
    if (words.size() >= 4 && std::ranges::equal(Words(words).first(4), kHeader)) {
      StartTable(words);
    } else if (in_table_ && !ReadFailureOrSkip(line, " ERROR OCCURRED: '", Kind::kFailure) &&
               !ReadFailureOrSkip(line, " SKIPPED: '", Kind::kSkip)) {
      return ReadRow(line, words);
    }
    return absl::OkStatus();
  }

  // Where the text stops inside a line, a rate without its `/s` may lack digits and prefix too.
  void DistrustEndOf(const Line& line) {
    if (rows_.empty() || rows_.back().line != line.number) return;
    std::vector<Value>& values = rows_.back().sample.values;
    const std::string_view end = line.text.substr(line.text.rfind('=') + 1);
    if (values.empty() || !values.back().unit.ends_with("/s") || Contains(end, "/s")) return;
    values.pop_back();
    WarnOfCounters();
  }

  void Flush() {
    MarkAggregates(rows_);
    MarkFamilies(rows_);
    AddGbenchRun(rows_, out_);
    rows_.clear();
  }

 private:
  void StartTable(Words header) {
    // A failed repetition has no counters, so a tabular header may part it from its aggregates.
    if (rows_.empty() || rows_.back().kind == Kind::kRepetition) Flush();
    in_table_ = true;
    columns_ = "";
    if (header.size() > 4 && header[4] != "UserCounters...") {
      columns_ = Spanning(header.subspan(3)).substr(header[3].size());
    }
  }

  bool ReadFailureOrSkip(const Line& line, std::string_view mark, Kind kind) {
    const size_t at = line.text.find(mark);
    if (at == std::string_view::npos) return false;
    std::string_view message = TrimRight(line.text.substr(at + mark.size()));
    if (message.ends_with('\'')) message.remove_suffix(1);
    rows_.push_back(
        {kind, std::string(Trim(line.text.substr(0, at))), std::string(message), line.number});
    return true;
  }

  // NAME... TIME UNIT CPU UNIT COUNT COUNTER... LABEL...
  absl::Status ReadRow(const Line& line, Words words) {
    const auto is_time = [&](size_t at) {
      return at + 1 < words.size() && (IsTimeUnit(words[at + 1]) || words[at + 1] == "%") &&
             (ParseFloat(words[at]).ok() || IsNumberWithComma(words[at]) || words[at] == "-nan");
    };
    bool resembles_row = false;
    for (size_t at = 1; at < words.size(); ++at) {
      if (!is_time(at)) continue;
      const bool is_share = words[at + 1] == "%";
      const bool has_count =
          at + 4 < words.size() && (IsDigits(words[at + 4]) || IsNumberWithComma(words[at + 4]));
      if (is_time(at + 2) && has_count) {
        // Only a statistic, such as the coefficient of variation, is a percentage.
        return is_share ? absl::OkStatus() : AddRow(Spanning(words.first(at)), words.subspan(at));
      }
      // The figures of a row are padded; those in a program's own output seldom are.
      resembles_row |= !is_share && (is_time(at + 2) || words[at].data()[-2] == ' ');
    }
    if (resembles_row) {
      out_.Warn(Concat("this row is cut or damaged, and is left out: ", Quoted(line.text)));
    }
    return absl::OkStatus();
  }

  absl::Status AddRow(std::string_view name, Words figures) {
    GbenchRow row = {.name = std::string(name), .line = out_.line()};
    ASSIGN_OR_RETURN(const double count, NumberIn(figures[4]));
    row.sample.iterations = static_cast<int64_t>(std::clamp(count, 0.0, 0x1p62));
    ASSIGN_OR_RETURN(const double real, NumberIn(figures[0]));
    ASSIGN_OR_RETURN(const double cpu, NumberIn(figures[2]));
    if (figures[1] != figures[3]) return Error("the two times differ in unit; use JSON output");
    row.AddTimes(real, cpu, figures[1]);
    columns_.empty() ? ReadNamedCounters(figures.subspan(5), row)
                     : ReadColumns(figures.subspan(5), row);
    rows_.push_back(std::move(row));
    return absl::OkStatus();
  }

  // `cache lines=7 hits=12k a label`
  void ReadNamedCounters(Words words, GbenchRow& row) {
    for (size_t first = 0, last = 0; last < words.size(); ++last) {
      const size_t equals = words[last].rfind('=');
      if (equals == std::string_view::npos) continue;
      const std::string_view counter(words[first].data(), words[last].data() + equals);
      if (!AddCounter(counter, words[last].substr(equals + 1), row)) {
        // Otherwise this is the label.
        if (counter.ends_with("_per_second")) WarnOfCounters();
        return;
      }
      first = last + 1;
    }
  }

  void ReadColumns(Words words, GbenchRow& row) {
    size_t values = 0;
    while (values < words.size() && CounterValue(words[values])) ++values;
    std::vector<std::string_view> columns = WordsOf(columns_);
    if (columns.size() > values) columns = ColumnsByLayout(columns_);
    if (columns.size() > values) return WarnOfCounters();
    for (size_t i = 0; i < columns.size(); ++i) AddCounter(columns[i], words[i], row);
  }

  // Returns false if `text` is no value.
  bool AddCounter(std::string_view counter, std::string_view text, GbenchRow& row) {
    const std::optional<double> value =
        CounterValue(text, counter == "bytes_per_second" && !marks_binary_prefixes_);
    if (!value) return false;
    row.AddCounter(counter, *value);
    // Only the console shows that a counter is a rate, or the inverse of one.
    const std::string& unit = row.sample.values.back().unit;
    if (text.ends_with("/s")) {
      if (!unit.ends_with("/s") && UsualDirection(unit + "/s") == Direction::kHigher) {
        out_.Declare(unit, "better=higher");
      }
    } else if (text.ends_with('s')) {
      out_.Declare(unit, "better=lower");
    }
    return true;
  }

  void WarnOfCounters() {
    out_.Warn("not all counters of this row can be read; use --benchmark_format=json");
  }

  bool marks_binary_prefixes_;
  Collector& out_;
  bool in_table_ = false;
  std::string_view
      columns_;  // What the latest header has after `Iterations`, if it names counters.
  std::vector<GbenchRow> rows_;
};

}  // namespace

absl::Status ReadGbenchConsole(Lines lines, Collector& out) {
  GbenchConsole reader(MarksBinaryPrefixes(lines), out);
  for (const Line& line : lines) RETURN_IF_ERROR(reader.Read(line));
  if (!out.text().ends_with('\n')) reader.DistrustEndOf(lines.back());
  reader.Flush();
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
