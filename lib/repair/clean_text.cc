#include "repair/clean_text.h"

#include "benchfmt/line.h"
#include "benchfmt/reader.h"
#include "record/name.h"
#include "repair/line_search.h"
#include "text/number/parse.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::repair {
namespace {

// REQUIRES: IsResult(line).
std::string WithPlainNumbers(std::string_view line, CommaMeaning meaning) {
  std::string plain(TakeField(line));
  Append(plain, ' ', WithoutCommas(TakeField(line), meaning));
  for (std::string_view value; !(value = TakeField(line)).empty();) {
    Append(plain, ' ', WithoutCommas(value, meaning), ' ', TakeField(line));
  }
  return plain;
}

}  // namespace

bool IsGoFormatLine(std::string_view line) {
  return ClaimsToBeResult(line) || IsUnitLine(line) || ParseConfigLine(line) ||
         ParseFailureLine(line) || line == "FAIL";
}

bool IsCutName(const TextLine& line) {
  return line.unterminated && !line.text.empty() &&
         (kNamePrefix.starts_with(line.text) ||
          (StartsWithName(line.text) && !ClaimsToBeResult(line.text)));
}

void CleanText::AddResult(const TextLine& line) {
  if (line.unterminated && EndsInsideUnit(line)) return;
  std::string_view rest = line.text;
  TakeField(rest);
  commas_.AddCount(TakeField(rest), line.number);
  for (std::string_view value; !(value = TakeField(rest)).empty();) {
    commas_.AddValue(value, line.number);
    if (const std::string_view unit = TakeField(rest); !units_.contains(unit)) units_.emplace(unit);
  }
  ++results_;
  Write(line.number, line.text);
}

// Warns if so.
bool CleanText::EndsInsideUnit(const TextLine& line) {
  std::string_view unit;
  for (std::string_view rest = line.text; !rest.empty();) unit = TakeField(rest);
  const auto earlier = units_.lower_bound(unit);
  if (unit.empty() || earlier == units_.end() || *earlier == unit || !earlier->starts_with(unit)) {
    return false;
  }
  Warn(line.number, Concat("the text is cut inside a unit (", Quoted(unit), " of ",
                           Quoted(*earlier), "); this result is left out"));
  return true;
}

void CleanText::Add(const TextLine& line) {
  if (IsCutName(line)) {
    Warn(line.number,
         Concat("the text is cut at the name ", Quoted(line.text), "; its result is missing"));
  } else if (IsGoFormatLine(line.text)) {
    Write(line.number, line.text);
  }
}

void CleanText::Warn(int64_t number, std::string_view message) {
  Write(number, Concat('!', message));
}

void CleanText::Write(int64_t number, std::string_view text) {
  if (number != next_number_) spool_.Append(Concat('#', std::to_string(number), '\n'));
  spool_.Append(text);
  spool_.Append("\n");
  next_number_ = number + 1;
}

absl::Status CleanText::CommaRefusal(std::string_view path) const {
  return Error("%s:%d: the comma in %s %s; write the numbers as 1250.5, for example with LC_ALL=C",
               path, commas_.first_comma_line(), Quoted(commas_.first_with_comma()),
               commas_.grouping_fits()
                   ? "may group thousands or mark decimals, and no other number settles it"
                   : "cannot be read: the file's numbers fit neither 1,250.5 nor 1250,5");
}

absl::Status CleanText::ReadInto(Recorder& recorder) const {
  const std::optional<CommaMeaning> meaning = commas_.meaning();
  if (!meaning) return CommaRefusal(recorder.input().path);
  for (const std::string& key : logged_keys_) recorder.NoteLoggedKey(key);
  SpoolSource source(spool_);
  return ReadBenchFormat(source, recorder, [&](Line& line) {
    if (ConsumePrefix(line.text, "#")) {
      line.number = ParseInteger(line.text).value - 1;
    } else if (ConsumePrefix(line.text, "!")) {
      recorder.Warn(line.number, std::string(line.text));
    } else if (commas_.saw_comma() && IsResult(line.text)) {
      RecordLine(WithPlainNumbers(line.text, *meaning), line.number, recorder);
    } else {
      RecordLine(line.text, line.number, recorder);
    }
    return true;
  });
}

}  // namespace benchsieve::repair
