#include "render/common/footnotes.h"

#include "text/strings.h"

namespace benchsieve {

std::string Footnotes::Mark(std::span<const std::string> warnings) {
  std::string marks;
  for (const std::string& warning : warnings) {
    Append(marks, marks.empty() ? "" : " ", MarkOf(texts_.Intern(warning)));
  }
  return marks;
}

std::string Footnotes::MarkOf(uint32_t index) const {
  constexpr std::string_view kSuperscripts[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  const std::string number = std::to_string(index + 1);
  if (style_.ascii) return Concat("[", number, "]");
  std::string mark;
  for (const char digit : number) mark += kSuperscripts[digit - '0'];
  return mark;
}

}  // namespace benchsieve
