#include "formats/common/suite_headings.h"

#include <algorithm>
#include <iterator>

#include "text/strings.h"

namespace benchsieve::formats {
namespace {

// Returns the line without the rules and marks around its words.
std::string_view WordsOfHeading(std::string_view line) {
  constexpr std::string_view kDecoration = " \t\r#=-*_~:.>`";
  line.remove_prefix(std::min(line.find_first_not_of(kDecoration), line.size()));
  return line.substr(0, line.find_last_not_of(kDecoration) + 1);
}

// A counter of runs, a time of day or a duration differs between two runs of one suite.
bool MarksRun(std::string_view heading) {
  static const Pattern mark(
      R"((?i)\d+|.*(?:\b(?:run|round|iteration|repetition|trial|attempt|pass))"
      R"([ #:]*\d|\d:\d\d|\d\.\d+ ?m?s\b|\bin \d+ ?m?s\b).*)");
  return mark.Matches(heading);
}

}  // namespace

SuiteHeadings::SuiteHeadings(Lines lines, const std::function<bool(std::string_view)>& is_own) {
  Line above;
  size_t block_size = 0;
  bool are_names = true;
  for (const Line& line : lines) {
    if (WordsOfHeading(line.text).empty()) continue;
    if (!is_own(line.text)) {
      // What a program prints after each single result is no heading.
      are_names &= block_size != 1;
      block_size = 0;
      above = {Trim(line.text), line.number};
    } else if (block_size++ == 0) {
      are_names &= !above.text.empty() && !MarksRun(WordsOfHeading(above.text));
      headings_.push_back(above);
    }
  }
  const bool differ = std::ranges::any_of(
      headings_, [&](const Line& heading) { return heading.text != headings_[0].text; });
  if (!are_names || !differ) headings_.clear();
}

NameBuilder SuiteHeadings::NameAt(const Line& line, std::string_view written) const {
  NameBuilder name(written);
  const auto below = std::ranges::upper_bound(headings_, line.number, {}, &Line::number);
  if (below == headings_.begin()) return name;
  const std::string_view heading = std::prev(below)->text;
  return name.TellApartBy(heading).Qualify("suite", WordsOfHeading(heading));
}

}  // namespace benchsieve::formats
