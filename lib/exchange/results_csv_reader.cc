// The table may have been through a spreadsheet: with another separator, title rows, decimal
// commas, and columns that were moved, added or deleted.

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "absl/strings/ascii.h"
#include "exchange/checked_recorder.h"
#include "exchange/results_csv.h"
#include "text/csv/reader.h"
#include "text/csv/writer.h"
#include "text/number/commas.h"
#include "text/number/parse.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::exchange {
namespace {

// `Unit Properties` is `unit_properties`.
bool IsTitle(std::string_view field, size_t column) {
  return EqualsIgnoringCase(Join(Split(Trim(field), ' '), "_"), kCsvTitles[column]);
}

bool HasTitle(const CsvRow& row, size_t column) {
  return std::ranges::any_of(row.fields, [&](const std::string& field) {
    return field.size() < 40 && IsTitle(field, column);
  });
}

// A title that no other table has, and one more.
bool HasOurTitles(const CsvRow& row) {
  if (!HasTitle(row, kRecord) && !HasTitle(row, kProperties)) return false;
  int titles = 0;
  for (size_t column = 0; column < std::size(kCsvTitles); ++column) titles += HasTitle(row, column);
  return titles > 1;
}

std::string_view WithoutByteOrderMark(std::string_view text) {
  ConsumePrefix(text, "\xEF\xBB\xBF");
  return text;
}

// The first header decides: a later field may hold another separator between our titles.
std::optional<char> SeparatorOf(std::string_view head) {
  constexpr int kMostTitleRows = 20;
  std::optional<char> found;
  int64_t last_line = kMostTitleRows;
  for (const char separator : {',', ';', '\t', '|'}) {
    CsvReader reader(WithoutByteOrderMark(head), separator);
    for (CsvRow row; reader.Next(row) && row.line <= last_line;) {
      if (!HasOurTitles(row)) continue;
      found = separator;
      last_line = row.line - 1;
    }
  }
  return found;
}

// A row under its header.
class Row {
 public:
  // Calls `visit` for each row that is not blank. A file that grows by `>>` has several headers.
  template <typename Visit>
  static absl::Status ForEach(std::string_view text, char separator, std::string_view path,
                              Visit visit) {
    CsvReader reader(WithoutByteOrderMark(text), separator);
    for (Row row; reader.Next(row.row_);) {
      const bool is_header = !row.FitsHeader() && HasOurTitles(row.row_);
      if (!is_header && (row.width_ == 0 || row.row_.IsBlank())) continue;
      absl::Status status = is_header ? row.TakeHeader() : row.CheckWidth();
      if (status.ok() && !is_header) status = visit(row);
      if (!status.ok()) return Error("%s:%d: %s", path, row.line(), MessageOf(status));
    }
    return absl::OkStatus();
  }

  int64_t line() const { return row_.line; }
  int64_t header_line() const { return header_line_; }

  std::string_view operator[](CsvColumn column) const {
    const std::optional<size_t>& index = columns_[column];
    return index ? TextAt(*index) : "";
  }

  CheckedRecorder::Settings Settings() const {
    CheckedRecorder::Settings settings;
    for (const auto& [key, index] : setting_columns_) {
      if (!TextAt(index).empty()) settings.emplace_back(key, TextAt(index));
    }
    return settings;
  }

 private:
  std::string_view TextAt(size_t index) const {
    std::string_view text = Trim(row_.fields[index]);
    ConsumePrefix(text, {&kTextMark, 1});
    return text;
  }

  // Names, units and settings may spell our titles. But a header has no number for a value, and
  // none of the gaps that a failure or a unit's properties leave.
  bool FitsHeader() const {
    if (row_.fields.size() != width_ || width_ == 0) return false;
    const Row& row = *this;
    if (row[kValue].empty()) return row[kUnit].empty() || row[kName].empty();
    return ParseFloat(row[kValue]).ok() || IsNumberWithComma(row[kValue]);
  }

  absl::Status TakeHeader() {
    columns_ = {};
    setting_columns_.clear();
    header_line_ = row_.line;
    width_ = row_.fields.size();
    for (size_t index = 0; index < width_; ++index) {
      const std::string_view title = Trim(row_.fields[index]);
      if (EqualsIgnoringCase(title.substr(0, kSettingTitle.size()), kSettingTitle)) {
        // No key has a capital, so any came from a spreadsheet.
        const std::string key(title.substr(kSettingTitle.size()));
        setting_columns_.emplace_back(absl::AsciiStrToLower(key), index);
      }
      for (size_t column = 0; column < columns_.size(); ++column) {
        if (!IsTitle(title, column)) continue;
        if (columns_[column]) return Error("there are two columns %s", Quoted(title));
        columns_[column] = index;
      }
    }
    for (const CsvColumn column : {kName, kValue, kUnit}) {
      if (!columns_[column]) return Error("the column %s is missing", Quoted(kCsvTitles[column]));
    }
    return absl::OkStatus();
  }

  absl::Status CheckWidth() const {
    if (row_.unclosed) return Error("a quote is not closed; is the file cut off?");
    if (row_.fields.size() == width_) return absl::OkStatus();
    return Error("this row has %s, and the header %d", Counted(row_.fields.size(), "field"),
                 width_);
  }

  CsvRow row_;
  int64_t header_line_ = 0;
  size_t width_ = 0;
  std::array<std::optional<size_t>, std::size(kCsvTitles)> columns_;
  std::vector<std::pair<std::string, size_t>> setting_columns_;
};

// Joins the rows of one record into a result.
class RowReader {
 public:
  RowReader(std::optional<CommaMeaning> commas, Recorder& recorder)
      : commas_(commas), recorder_(recorder) {}

  absl::Status Read(const Row& row) {
    std::string_view properties = row[kProperties];
    for (std::string_view pair; !(pair = TakeField(properties)).empty();) {
      const size_t equals = pair.find('=');
      if (equals == std::string_view::npos)
        return Error("the property %s is not key=value", Quoted(pair));
      RETURN_IF_ERROR(recorder_.SetUnitProperty(row[kUnit], pair.substr(0, equals),
                                                pair.substr(equals + 1), row.line()));
    }
    if (!row[kFailure].empty()) {
      RETURN_IF_ERROR(Flush());
      RETURN_IF_ERROR(recorder_.ReplaceConfig(row.Settings()));
      return recorder_.AddFailure(row[kName], row[kFailure], row.line());
    }
    const bool only_properties =
        row[kValue].empty() && row[kName].empty() && !row[kProperties].empty();
    return only_properties ? absl::OkStatus() : ReadMeasurement(row);
  }

  absl::Status Flush() {
    std::vector<NamedValue> values;
    values.reserve(values_.size());
    for (const auto& [unit, value] : values_) values.push_back({unit, value});
    if (!values.empty())
      RETURN_IF_ERROR(recorder_.AddResult(open_.name, open_.iterations, values, line_));
    values_.clear();
    return absl::OkStatus();
  }

 private:
  struct Identity {
    int64_t header_line = 0;
    std::string record;
    std::string name;
    int64_t iterations = 0;
    CheckedRecorder::Settings settings;

    bool operator==(const Identity&) const = default;
  };

  absl::StatusOr<double> NumberIn(const Row& row, CsvColumn column) const {
    const std::string_view text = row[column];
    if (IsNumberWithComma(text) && !commas_) {
      return Error(
          "the comma in %s could group digits or mark decimals; save the numbers without commas",
          Quoted(text));
    }
    const ParsedNumber<double> number =
        ParseFloat(commas_ && IsNumberWithComma(text) ? WithoutCommas(text, *commas_) : text);
    if (!number.ok()) return Error("%s: %s is no number", kCsvTitles[column], Quoted(text));
    return number.value;
  }

  absl::StatusOr<int64_t> IterationsIn(const Row& row) const {
    if (row[kIterations].empty()) return 1;
    if (const ParsedNumber<int64_t> exact = ParseInteger(row[kIterations]); exact.ok())
      return exact.value;
    // pandas writes `1000.0` in a column that has gaps.
    ASSIGN_OR_RETURN(const double number, NumberIn(row, kIterations));
    if (std::abs(number) < 0x1p63 && number == std::floor(number))
      return static_cast<int64_t>(number);
    return Error("iterations: %s is no whole number", Quoted(row[kIterations]));
  }

  absl::Status ReadMeasurement(const Row& row) {
    ASSIGN_OR_RETURN(const double value, NumberIn(row, kValue));
    ASSIGN_OR_RETURN(const int64_t iterations, IterationsIn(row));
    RETURN_IF_ERROR(CheckedRecorder::CheckNameAndUnit(row[kName], row[kUnit]));
    Identity identity = {row.header_line(), std::string(row[kRecord]), std::string(row[kName]),
                         iterations, row.Settings()};
    if (values_.empty() || identity.record.empty() || identity != open_) {
      RETURN_IF_ERROR(Flush());
      RETURN_IF_ERROR(recorder_.ReplaceConfig(identity.settings));
      open_ = std::move(identity);
      line_ = row.line();
    }
    values_.emplace_back(row[kUnit], value);
    return absl::OkStatus();
  }

  std::optional<CommaMeaning> commas_;
  CheckedRecorder recorder_;
  Identity open_;
  int64_t line_ = 0;
  std::vector<std::pair<std::string, double>> values_;
};

}  // namespace

bool IsOurCsv(std::string_view head) { return SeparatorOf(head).has_value(); }

absl::Status ReadCsv(std::string_view bytes, const ReadOptions& /*options*/, Recorder& recorder) {
  const std::string& path = recorder.input().path;
  const char separator = SeparatorOf(bytes.substr(0, kHeadBytes)).value_or(',');
  CommaSurvey survey;
  RETURN_IF_ERROR(Row::ForEach(bytes, separator, path, [&](const Row& row) {
    survey.AddValue(row[kValue]);
    if (IsNumberWithComma(row[kIterations])) survey.AddValue(row[kIterations]);
    return absl::OkStatus();
  }));
  // Where semicolons separate fields, commas mark decimals.
  const bool decimal = separator == ';' && survey.decimal_fits();
  RowReader reader(decimal ? CommaMeaning::kDecimal : survey.meaning(), recorder);
  RETURN_IF_ERROR(
      Row::ForEach(bytes, separator, path, [&](const Row& row) { return reader.Read(row); }));
  return reader.Flush();
}

}  // namespace benchsieve::exchange
