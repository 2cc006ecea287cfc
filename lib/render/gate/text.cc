#include "render/cause/causes.h"
#include "render/common/log_text.h"
#include "render/common/text_grid.h"
#include "render/gate/digest.h"
#include "render/gate/formats.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

void WriteSection(const DigestSection& section, Canvas& canvas) {
  constexpr Color kColors[] = {Color::kRed, Color::kYellow, Color::kGreen, Color::kPlain};
  const Color color = canvas.style.Use(kColors[static_cast<size_t>(section.level)]);
  std::string title = "\n";
  AppendPainted(title, section.title, canvas.style.Use(Color::kBold));
  canvas.out.Write(title + '\n');

  TextGrid grid;
  for (const DigestRow& row : section.rows) {
    grid.NewLine();
    const auto add = [&](size_t column, std::string_view text, std::string_view margin,
                         Align align) {
      if (text.empty()) return;
      grid.Add({column, SafeForCiLog(text), margin, align, column == 0 ? color : Color::kPlain});
    };
    add(0, row.change, "  ", Align::kRight);
    add(1, row.interval, " ", Align::kLeft);
    add(2, row.values, "  ", Align::kRight);
    add(3, row.unit, " ", Align::kLeft);
    add(4, row.subject, row.values.empty() ? "  - " : "  ", Align::kLeft);
    add(5, row.note, "  ", Align::kLeft);
  }
  std::string table;
  grid.AppendTo(table);
  const std::vector<std::string_view> lines = Split(table, '\n');
  for (size_t i = 0; i < section.rows.size(); ++i) {
    const DigestRow& row = section.rows[i];
    canvas.out.Write(Concat(lines[i], '\n',
                            row.why ? CausesText(*row.why, row.unit, "    ", canvas.style) : ""));
  }
  if (section.unlisted > 0) {
    canvas.out.Write(absl::StrFormat("  and %d more, which --all lists\n", section.unlisted));
  }
}

}  // namespace

void WriteGateText(const GateReport& report, bool list_all, Canvas& canvas) {
  const GateDigest digest = Digest(report, list_all, canvas.style);
  std::string top;
  AppendPainted(top, digest.outcome, canvas.style.Use(StyleOf(report.Headline()).color));
  Append(top, ": ", digest.headline, '\n');
  for (const std::string& sentence : digest.summary) Append(top, sentence, '\n');
  canvas.out.Write(top);
  for (const DigestSection& section : digest.sections) WriteSection(section, canvas);
  if (report.follow_up.empty()) return;
  canvas.out.Write(
      Concat('\n', digest.follow_up_title, "\n  ", SafeForCiLog(report.follow_up), '\n'));
}

}  // namespace benchsieve
