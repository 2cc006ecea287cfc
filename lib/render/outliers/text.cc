#include "render/common/log_text.h"
#include "render/common/text_grid.h"
#include "render/outliers/formats.h"
#include "render/outliers/overview.h"
#include "text/strings.h"

namespace benchsieve::outliers {
namespace {

void AppendSection(const Section& section, const Style& style, std::string& text) {
  text += '\n';
  AppendPainted(text, section.title, style.Use(Color::kBold));
  text += '\n';
  TextGrid grid;
  for (const Row& row : section.rows) {
    grid.NewLine();
    size_t column = 0;
    for (const std::string* cell : {&row.node, &row.benchmark, &row.change, &row.note}) {
      const bool is_change = cell == &row.change;
      // A CI runner obeys a line that starts with `::`, even after blanks.
      const char* const guard = cell->starts_with("::") ? "- " : "";
      if (!cell->empty()) {
        grid.Add({column, guard + SafeForCiLog(*cell), "  ",
                  is_change ? Align::kRight : Align::kLeft,
                  style.Use(is_change && section.is_bad ? Color::kRed : Color::kPlain)});
      }
      ++column;
    }
  }
  grid.AppendTo(text);
  if (section.unlisted > 0)
    absl::StrAppendFormat(&text, "  and %d more, which --all lists\n", section.unlisted);
}

}  // namespace

void WriteText(const Report& report, bool list_all, Canvas& canvas) {
  const Overview overview = OverviewOf(report, list_all, canvas.style);
  std::string text;
  AppendPainted(text, StyleOf(overview.outcome).word,
                canvas.style.Use(StyleOf(overview.outcome).color));
  Append(text, ": ", overview.headline, '\n');
  for (const std::string& sentence : overview.summary) Append(text, SafeForCiLog(sentence), '\n');
  for (const Section& section : overview.sections) AppendSection(section, canvas.style, text);
  if (!overview.slow_hosts.empty() || !overview.suspect_hosts.empty()) text += '\n';
  if (!overview.slow_hosts.empty()) Append(text, "Slow nodes: ", overview.slow_hosts, '\n');
  if (!overview.suspect_hosts.empty()) Append(text, "Suspects: ", overview.suspect_hosts, '\n');
  canvas.out.Write(text);
}

}  // namespace benchsieve::outliers
