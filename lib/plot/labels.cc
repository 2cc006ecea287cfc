#include "plot/labels.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::plot {
namespace {

constexpr std::string_view kEllipsis = "…";

using Letters = std::vector<std::string_view>;  // One for each code point.
using ShortForms = std::map<std::string_view, std::string>;

Letters LettersOf(std::string_view text) {
  Letters letters;
  for (; !text.empty(); text.remove_prefix(letters.back().size())) {
    letters.push_back(text.substr(0, FirstCodePoint(text).size));
  }
  return letters;
}

// The letters from `begin` to `end`, with an ellipsis for each part that is left out.
std::string Excerpt(const Letters& letters, size_t begin, size_t end) {
  std::string text(begin > 0 ? kEllipsis : "");
  for (size_t i = begin; i < end; ++i) text += letters[i];
  return text.append(end < letters.size() ? kEllipsis : "");
}

// True if a cut before this letter would fall within a number or a word.
bool SplitsWord(const Letters& letters, size_t at) {
  if (at == 0 || at >= letters.size()) return false;
  const char left = letters[at - 1][0], right = letters[at][0];
  return (IsDigit(left) && IsDigit(right)) ||
         (absl::ascii_isalpha(left) && absl::ascii_isalpha(right));
}

// Shows the letters from `begin` to `end`, or the first of them, and fills what room is left with
// those before them.
std::string ExcerptAround(const Letters& letters, size_t begin, size_t end, size_t most) {
  const size_t slack = most / 3;
  for (size_t i = 0; i < slack && SplitsWord(letters, begin); ++i) --begin;
  for (size_t i = 0; i < slack && SplitsWord(letters, end); ++i) ++end;
  if (begin <= 1 || end < most) return Excerpt(letters, 0, most - 1);
  const size_t room = most - (end < letters.size() ? 2 : 1);
  if (end - begin > room) return Excerpt(letters, begin, begin + most - 2);
  const size_t start = end - room;
  // Starts at a word, unless that gives away much of the room.
  for (size_t at = start; at <= std::min(begin, start + slack) && at < end; ++at) {
    if (!SplitsWord(letters, at) && !absl::ascii_ispunct(letters[at][0]))
      return Excerpt(letters, at, end);
  }
  return Excerpt(letters, start, end);
}

// Cuts away what all the labels begin and end with. REQUIRES: each is longer than `most`.
void KeepDifferences(const std::vector<std::string_view>& labels, size_t most, ShortForms& forms) {
  const Letters first = LettersOf(labels[0]);
  size_t head = first.size(), tail = first.size();
  for (const std::string_view label : labels) {
    const Letters other = LettersOf(label);
    const auto forward = std::mismatch(first.begin(), first.end(), other.begin(), other.end());
    const auto backward = std::mismatch(first.rbegin(), first.rend(), other.rbegin(), other.rend());
    head = std::min<size_t>(head, forward.first - first.begin());
    tail = std::min<size_t>(tail, backward.first - first.rbegin());
  }
  for (const std::string_view label : labels) {
    const Letters letters = LettersOf(label);
    forms[label] = labels.size() == 1
                       ? Shorten(label, most)
                       : ExcerptAround(letters, head, std::max(head, letters.size() - tail), most);
  }
}

// The sets of labels that have the same short form.
std::vector<std::vector<std::string_view>> LookAlikes(const ShortForms& forms) {
  std::map<std::string_view, std::vector<std::string_view>> by_form;
  for (const auto& [label, form] : forms) by_form[form].push_back(label);
  std::vector<std::vector<std::string_view>> sets;
  for (auto& [form, labels] : by_form) {
    if (labels.size() > 1) sets.push_back(std::move(labels));
  }
  return sets;
}

}  // namespace

int WidthOf(std::string_view text) {
  constexpr char32_t kFirstWideScript = 0x1100;  // Hangul, which symbols and CJK follow.
  int width = 0;
  while (!text.empty()) {
    const CodePoint letter = FirstCodePoint(text);
    const bool is_wide =
        letter.value >= kFirstWideScript || std::string_view("%@mwMW").find(text[0]) != kNowhere;
    const bool is_capital = text[0] == '+' || absl::ascii_isupper(text[0]);
    width += is_wide ? 11 : is_capital ? 9 : kLetterWidth;
    text.remove_prefix(letter.size);
  }
  return width;
}

std::string Shorten(std::string_view text, size_t most) {
  if (CountCodePoints(text) <= most) return std::string(text);
  const Letters letters = LettersOf(text);
  std::string kept = Excerpt(letters, 0, most / 2);
  for (size_t i = letters.size() - (most - most / 2) + 1; i < letters.size(); ++i)
    kept += letters[i];
  return kept;
}

std::vector<std::string> ShortenDistinctly(const std::vector<std::string>& labels, size_t most) {
  std::set<std::string_view> too_long;
  for (const std::string& label : labels) {
    if (CountCodePoints(label) > most) too_long.insert(label);
  }
  if (too_long.empty()) return labels;
  ShortForms forms;
  KeepDifferences({too_long.begin(), too_long.end()}, most, forms);
  // Labels that still look alike have more in common than all do, so more of them can go.
  for (const auto& alike : LookAlikes(forms)) KeepDifferences(alike, most, forms);
  // Where no excerpt tells them apart, a number does.
  size_t number = 0;
  for (const auto& alike : LookAlikes(forms)) {
    for (const std::string_view label : alike) {
      const std::string mark = Concat(" #", std::to_string(++number));
      forms[label] = Shorten(label, most - mark.size()) + mark;
    }
  }
  std::vector<std::string> shortened;
  shortened.reserve(labels.size());
  for (const std::string& label : labels) {
    shortened.push_back(too_long.contains(label) ? forms[label] : label);
  }
  return shortened;
}

}  // namespace benchsieve::plot
