// What Ruby's Benchmark.bm and Benchmark.bmbm print.

#include "formats/common/lines.h"
#include "formats/common/readers.h"
#include "formats/common/suite_headings.h"
#include "text/strings.h"

namespace benchsieve::formats {

absl::Status ReadRuby(Lines lines, Collector& out) {
  // A program may put headers for its labels before the caption, and notes behind a row.
  static const Pattern header(R"((?:.*\s)?user +system +total +real)");
  static const Pattern row(R"((?:(.*?)\s+)?<N> +<N> +<N> +\( *<N>\)(?: .*)?)");
  static const Pattern cut(R"(.*\d\.\d{6} +\d+\.\d[ \d.(]*)");

  const SuiteHeadings headings(lines, [](std::string_view line) {
    return header.Matches(line) || row.Matches(line) || line.starts_with("Rehearsal -") ||
           Contains(line, "- total: ");
  });
  bool below_header = false;
  int unlabelled = 0;
  for (const Line& line : lines) {
    out.AtLine(line.number);
    if (!header.Match(line.text).empty()) {
      below_header = true;
      unlabelled = 0;
    } else if (line.text.starts_with("Rehearsal -")) {
      below_header = false;
    }
    if (!below_header || line.text.starts_with('>')) continue;
    const Groups found = row.Match(line.text);
    if (found.empty()) {
      if (!cut.Match(line.text).empty()) out.Warn("this row is cut short, and is left out");
      continue;
    }
    std::string label(Trim(found[1]));
    if (label.ends_with(':')) label.pop_back();
    // Only its place tells one such report from the next.
    if (label.empty()) label = Concat("Report", std::to_string(++unlabelled));
    ASSIGN_OR_RETURN(const Value real, ValueIn(found[5], "s"));
    ASSIGN_OR_RETURN(const Value total, ValueIn(found[4], "s"));
    out.Add(headings.NameAt(line, label), {.values = {real, {"cpu-ns/op", total.number}}});
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
