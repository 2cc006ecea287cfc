#include "render/bisect/formats.h"
#include "render/bisect/outline.h"
#include "render/cause/causes.h"
#include "render/common/log_text.h"
#include "text/strings.h"

namespace benchsieve::cause {

void WriteBisectText(const BisectReport& report, bool list_all, Canvas& canvas) {
  const Outline outline = OutlineOf(report, list_all, canvas.style);
  std::string text;
  AppendPainted(text, outline.outcome, canvas.style.Use(StyleOf(report.outcome).color));
  Append(text, ": ", SafeForCiLog(outline.headline), '\n');
  for (const std::string& sentence : outline.summary) Append(text, SafeForCiLog(sentence), '\n');
  for (const OutlineSection& section : outline.sections) {
    AppendPainted(text += '\n', section.title, canvas.style.Use(Color::kBold));
    text += '\n';
    for (const std::string& line : section.lines) Append(text, "  ", SafeForCiLog(line), '\n');
    if (section.why != nullptr) text += CausesText(*section.why, report.unit, "    ", canvas.style);
    if (section.unlisted > 0)
      absl::StrAppendFormat(&text, "  and %d more, which --all lists\n", section.unlisted);
  }
  if (!report.follow_up.empty())
    Append(text, '\n', kFollowUpTitle, "\n  ", SafeForCiLog(report.follow_up), '\n');
  canvas.out.Write(text);
}

}  // namespace benchsieve::cause
