#include "repair/line_search.h"

#include <algorithm>

#include "benchfmt/line.h"
#include "record/name.h"
#include "text/number/commas.h"
#include "text/number/parse.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::repair {
namespace {

// REQUIRES: `text` is not empty.
CodePoint LastCodePoint(std::string_view text) {
  size_t size = 1;
  while (size < std::min<size_t>(text.size(), 4) && (text[text.size() - size] & 0xC0) == 0x80)
    ++size;
  const CodePoint last = FirstCodePoint(text.substr(text.size() - size));
  return last.size == size ? last : CodePoint{kReplacementCharacter, 1};
}

void DropLastRun(std::string_view& text, bool space) {
  while (!text.empty()) {
    const CodePoint last = LastCodePoint(text);
    if (IsUnicodeSpace(last.value) != space) return;
    text.remove_suffix(last.size);
  }
}

// TakeField from the other end.
std::string_view TakeLastField(std::string_view& text) {
  DropLastRun(text, /*space=*/true);
  const std::string_view whole = text;
  DropLastRun(text, /*space=*/false);
  return whole.substr(text.size());
}

bool IsValue(std::string_view field) {
  return !field.empty() && (ParseFloat(field).ok() || IsNumberWithComma(field));
}

bool IsCount(std::string_view field) {
  return !field.empty() && (ParseInteger(field).ok() || IsNumberWithComma(field));
}

SplitLine CutAt(std::string_view text, size_t at) { return {text.substr(0, at), text.substr(at)}; }

// Where the count starts that `text` ends in, or kNowhere.
size_t StartOfCount(std::string_view text) {
  constexpr size_t kMostDigits = 18;
  DropLastRun(text, /*space=*/true);
  const size_t start = text.find_last_not_of("0123456789") + 1;
  const bool is_fraction =
      start >= 2 && (text[start - 1] == '.' || text[start - 1] == ',') && IsDigit(text[start - 2]);
  return start == text.size() || text.size() - start > kMostDigits || is_fraction ? kNowhere
                                                                                  : start;
}

bool IsSeconds(std::string_view field) {
  return field.ends_with('s') && field.find('.') != kNowhere && ParseDuration(field);
}

// `rest` follows `--- FAIL:`.
bool NamesFailedTest(std::string_view rest) {
  const std::string_view name = TakeField(rest);
  const auto starts_name = [&](std::string_view start) { return name.starts_with(start); };
  constexpr std::string_view kStarts[] = {kNamePrefix, "Test", "Fuzz", "Example"};
  rest = Trim(rest);
  return std::ranges::any_of(kStarts, starts_name) &&
         (rest.empty() || (rest.starts_with('(') && rest.ends_with("s)")));
}

// `rest` follows `FAIL`.
bool NamesFailedPackage(std::string_view rest) {
  if (SkipSpace(rest).size() == rest.size()) return false;
  TakeField(rest);
  rest = TrimRight(SkipSpace(rest));
  return rest == "[build failed]" || rest == "[setup failed]" || IsSeconds(rest);
}

}  // namespace

bool StartsWithName(std::string_view text) {
  if (!ConsumePrefix(text, kNamePrefix) || text.empty()) return false;
  const char32_t next = FirstCodePoint(text).value;
  if (next >= 0x80) return !IsUnicodeSpace(next);
  return IsUpperCase(next) || IsDigit(text[0]) || next == '_' || next == '/' || next == '-';
}

std::optional<SplitLine> FindName(std::string_view text) {
  for (size_t at = 0; (at = text.find(kNamePrefix, at)) != kNowhere; ++at) {
    if (StartsWithName(text.substr(at))) return CutAt(text, at);
  }
  return std::nullopt;
}

bool IsResult(std::string_view text) {
  if (!text.starts_with(kNamePrefix)) return false;
  TakeField(text);
  if (!IsCount(TakeField(text))) return false;
  do {
    if (!IsValue(TakeField(text)) || TakeField(text).empty()) return false;
  } while (!SkipSpace(text).empty());
  return true;
}

std::optional<SplitLine> FindResult(std::string_view text) {
  if (text.find(kNamePrefix) == kNowhere) return std::nullopt;
  std::string_view front = text;
  TakeLastField(front);
  while (IsValue(TakeLastField(front))) {
    // In front of a value stands the count, or another unit.
    if (!IsCount(TakeLastField(front))) continue;
    std::string_view before_name = front;
    if (const std::optional<SplitLine> name = FindName(TakeLastField(before_name))) {
      return CutAt(text, before_name.size() + name->front.size());
    }
  }
  return std::nullopt;
}

std::optional<SplitLine> FindNumbers(std::string_view text) {
  constexpr std::string_view kTime = "ns/op";
  if (text.find(kTime) == kNowhere) return std::nullopt;
  std::optional<SplitLine> found;
  for (std::string_view front = text;;) {
    const std::string_view unit = TakeLastField(front);
    if (!IsValue(TakeLastField(front))) return found;
    if (unit != kTime) continue;
    if (const size_t start = StartOfCount(front); start != kNowhere) found = CutAt(text, start);
  }
}

bool IsResultOf(std::string_view result, std::string_view announced) {
  const std::string_view name = TakeField(result);
  return name == announced || WithoutGomaxprocs(name) == announced;
}

std::string_view WithoutDots(std::string_view text) {
  if (!text.starts_with('.')) return text;
  const std::string_view rest = text.substr(std::min(text.find_first_not_of('.'), text.size()));
  return StartsWithName(rest) || rest.starts_with(kFirstHeader) ? rest : text;
}

bool IsCommentedOut(std::string_view front) {
  front = Trim(front);
  if (front.starts_with('#') && (front.size() == 1 || !IsDigit(front[1]))) return true;
  // The mark comes last if a CI system put its prefix in front.
  return front.starts_with("//") || front.ends_with(" //") || front.ends_with(" #");
}

std::optional<std::string> FindFailure(std::string_view text) {
  constexpr std::string_view kWord = "FAIL";
  constexpr std::string_view kTest = "--- FAIL:";
  if (text.find(kWord) == kNowhere || text.starts_with(kPanic)) return std::nullopt;
  if (ParseFailureLine(text)) return std::string(text);

  const size_t test = text.rfind(kTest);
  const auto [front, rest] = CutAt(text, test == kNowhere ? text.rfind(kWord) : test);
  const bool is_logged = front.starts_with("    ") && front.find(".go:") != kNowhere;
  if (is_logged || IsCommentedOut(front)) return std::nullopt;
  if (test != kNowhere) {
    if (NamesFailedTest(rest.substr(kTest.size()))) return std::string(rest);
  } else if (const std::string_view package = rest.substr(kWord.size());
             NamesFailedPackage(package)) {
    return Concat(kWord, '\t', SkipSpace(package));
  }
  return std::nullopt;
}

}  // namespace benchsieve::repair
