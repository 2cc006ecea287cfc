#include "formats/common/lines.h"

#include <cstring>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "re2/re2.h"
#include "text/diagnostic.h"
#include "text/number/commas.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::formats {

std::vector<Line> SplitLines(std::string_view text) {
  std::vector<Line> lines;
  if (text.ends_with('\n')) text.remove_suffix(1);
  for (std::string_view line : Split(text, '\n')) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    lines.push_back({line, static_cast<int64_t>(lines.size() + 1)});
  }
  return lines;
}

std::vector<Line> SplitAtCarriageReturns(Lines lines) {
  std::vector<Line> pieces;
  for (const Line& line : lines) {
    for (const std::string_view piece : Split(line.text, '\r'))
      pieces.push_back({piece, line.number});
  }
  return pieces;
}

// string_view::find stops at each copy of the first byte, which may be a space.
bool Contains(std::string_view text, std::string_view part) {
  return !text.empty() && memmem(text.data(), text.size(), part.data(), part.size()) != nullptr;
}

std::string LowerCase(std::string_view text) { return absl::AsciiStrToLower(std::string(text)); }

Pattern::Pattern(std::string_view expression) {
  constexpr char kNumber[] = R"((-?\d(?:[\d,]*\d)?(?:\.\d+)?(?:[eE][-+]?\d+)?|NaN|inf))";
  const std::string expanded = absl::StrReplaceAll(std::string(expression), {{"<N>", kNumber}});
  expression_ = std::make_unique<const RE2>(expanded, RE2::Latin1);
}

Pattern::~Pattern() = default;

Groups Pattern::Match(std::string_view line) const {
  line = TrimRight(line);
  const int count = expression_->NumberOfCapturingGroups() + 1;
  std::vector<re2::StringPiece> pieces(count);
  Groups groups;
  if (expression_->Match({line.data(), line.size()}, 0, line.size(), RE2::ANCHOR_BOTH,
                         pieces.data(), count)) {
    for (const re2::StringPiece& piece : pieces) groups.emplace_back(piece.data(), piece.size());
  }
  return groups;
}

bool Pattern::Matches(std::string_view line) const {
  line = TrimRight(line);
  return RE2::FullMatch({line.data(), line.size()}, *expression_);
}

absl::StatusOr<double> NumberIn(std::string_view text) {
  CommaSurvey survey;
  survey.AddValue(text);
  if (!survey.grouping_fits()) {
    return Error("the comma in %s does not group thousands; run the harness with LC_ALL=C",
                 Quoted(text));
  }
  const ParsedNumber<double> number = ParseFloat(WithoutCommas(text, CommaMeaning::kGrouping));
  if (!number.ok()) return Error("%s is out of range; correct or remove the line", Quoted(text));
  return number.value;
}

absl::StatusOr<Value> ValueIn(std::string_view number, std::string_view unit) {
  ASSIGN_OR_RETURN(const double written, NumberIn(number));
  return Measure(written, unit);
}

absl::StatusOr<Value> BinaryBytesPerOp(double number, std::string_view unit) {
  for (const std::string_view known : {"B", "KB", "MB", "GB", "TB", "PB"}) {
    if (EqualsIgnoringCase(unit, known)) return Value{"B/op", number};
    number *= 1024;
  }
  return Error("%s is no unit of size; correct the row", Quoted(unit));
}

}  // namespace benchsieve::formats
