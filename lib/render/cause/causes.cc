#include "render/cause/causes.h"

#include <algorithm>
#include <cmath>

#include "render/cause/flame_graph.h"
#include "render/common/json_values.h"
#include "render/common/log_text.h"
#include "render/common/text_grid.h"
#include "render/page/html_page.h"
#include "text/escape/markup.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

constexpr std::string_view kNothingStandsOut = "no function grew by more than its noise";
constexpr size_t kLongestFunctionName = 100;

struct CauseRow {
  std::string growth, share, function, place, note;
};

std::vector<CauseRow> CauseRows(const Explanation& why, std::string_view unit, const Style& style) {
  // Shares of a change that is next to nothing would mislead.
  const bool has_shares = std::ranges::all_of(
      why.causes, [&](const FunctionCost& cause) { return cause.Growth() < 2 * why.total_growth; });
  const auto row_of = [&](double growth) {
    return CauseRow{
        FormatGrowth(growth, unit, style),
        has_shares ? absl::StrFormat("%d%%", std::lround(100 * growth / why.total_growth)) : ""};
  };
  std::vector<CauseRow> rows, callers;
  double rest = why.total_growth;
  for (const FunctionCost& cause : why.causes) {
    CauseRow& row = (cause.includes_callees ? callers : rows).emplace_back(row_of(cause.Growth()));
    row.function = cause.function;
    row.place = PlaceOf(cause);
    row.note = cause.changed ? "changed" : "";
    if (cause.includes_callees)
      Append(row.note, cause.changed ? ", " : "", "with all that it calls");
    if (!cause.includes_callees) rest -= cause.Growth();
  }
  if (!rows.empty() && std::abs(rest) > 0.005 * std::abs(why.total_growth))
    rows.emplace_back(row_of(rest)).function = "(all the rest)";
  rows.insert(rows.end(), callers.begin(), callers.end());
  return rows;
}

}  // namespace

std::string CausesText(const Explanation& why, std::string_view unit, std::string_view margin,
                       const Style& style) {
  if (!HasProfiles(&why)) return "";
  if (why.causes.empty()) return Concat(margin, kNothingStandsOut, ", by ", why.profiler, '\n');
  TextGrid grid;
  for (const CauseRow& row : CauseRows(why, unit, style)) {
    grid.NewLine();
    grid.Add({0, row.growth, margin, Align::kRight});
    if (!row.share.empty()) grid.Add({1, row.share, " ", Align::kRight});
    grid.Add({2, SafeForCiLog(Shortened(row.function, kLongestFunctionName)), "  "});
    if (!row.place.empty()) grid.Add({3, SafeForCiLog(row.place), "  "});
    if (!row.note.empty()) grid.Add({4, row.note, "  "});
  }
  std::string text;
  grid.AppendTo(text);
  return Concat(text, margin, "by ", why.profiler, '\n');
}

std::string CausesTitle(std::string_view subject, std::string_view unit) {
  return Concat("Where ", unit, " grew in ", subject);
}

MarkdownSection CausesMarkdown(const Explanation& why, std::string_view subject,
                               std::string_view unit, const Style& style) {
  MarkdownSection section = {
      Concat("\n#### ", CausesTitle(MarkdownName(subject), MarkdownName(unit)), "\n\n")};
  if (why.causes.empty()) {
    Append(section.head, "By ", why.profiler, ", ", kNothingStandsOut, ".\n");
    return section;
  }
  using Cells = std::vector<std::string>;
  Append(section.head, "By ", why.profiler, ":\n\n",
         MarkdownRow(Cells{"Growth", "Share", "Function", "Place", "Note"}),
         MarkdownRow(Cells{"--:", "--:", ":--", ":--", ":--"}));
  for (const CauseRow& row : CauseRows(why, unit, style)) {
    section.items.push_back(
        MarkdownRow(Cells{row.growth, row.share, MarkdownName(row.function),
                          row.place.empty() ? "" : MarkdownName(row.place), row.note}));
  }
  return section;
}

std::string CausesHtml(const Explanation& why, std::string_view unit) {
  std::string rows;
  for (const CauseRow& row : CauseRows(why, unit, {})) {
    Append(rows, "<tr><td>", row.growth, "<td>", row.share, "<td>",
           HtmlElement("code", "", EscapeMarkup(row.function)), ' ',
           HtmlElement("small", "", EscapeMarkup(row.place)), ' ',
           HtmlElement("mark", "", row.note));
  }
  const std::string source =
      Concat("By ", why.profiler, rows.empty() ? Concat(", ", kNothingStandsOut, '.') : ":");
  return Concat(HtmlElement("p", "hint", EscapeMarkup(source)),
                HtmlElement("table", "causes", rows), FlameGraph(why, unit));
}

void WriteCauses(JsonWriter& json, const Explanation& why) {
  json.Key("why").BeginArray();
  for (const FunctionCost& cause : why.causes) {
    WriteOptionalText(json.BeginObject().Key("function").String(cause.function).Key("file"),
                      cause.file);
    cause.line > 0 ? json.Key("line").Integer(cause.line) : json.Key("line").Null();
    json.Key("base").Number(cause.cost[kBase]).Key("new").Number(cause.cost[kNew]);
    json.Key("changed")
        .Bool(cause.changed)
        .Key("includes_callees")
        .Bool(cause.includes_callees)
        .EndObject();
  }
  WriteOptionalText(json.EndArray().Key("profiler"), why.profiler);
}

}  // namespace benchsieve
