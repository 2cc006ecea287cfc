#include "render/page/html_page.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "render/page/anchor.h"
#include "text/diagnostic.h"
#include "text/escape/markup.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

// Cards past these wait in `#rest` until they are scrolled to. As in assets/cards.js.
constexpr size_t kCardsAtOnce = 50;
// Later charts are wrapped in <noscript>, which a browser that runs scripts takes for mere text.
// These first ones also show where a viewer forbids scripts without turning them off.
constexpr size_t kChartsParsedAtOnce = 500;
constexpr size_t kUnfoldedNotes = 8;

struct PageFile {
  std::string_view name, text, sha256;
};

constexpr PageFile kPageFiles[] = {
#include "page_files.inc"  // Made from assets/ and plot.css by cmake/embed.cmake.
};

// REQUIRES: there is such a file.
const PageFile& PageFileNamed(std::string_view name) {
  return *std::ranges::find(kPageFiles, name, &PageFile::name);
}

// How a Content-Security-Policy allows just this text.
std::string PolicySource(const PageFile& file) {
  const std::string digest = absl::HexStringToBytes(std::string(file.sha256));
  return Concat(" 'sha256-", absl::Base64Escape(digest), "'");
}

struct InlineFiles {
  std::string html;
  std::string sources;  // For the policy.
};

InlineFiles Inline(std::string_view tag, std::vector<std::string_view> names,
                   std::span<const std::string_view> more) {
  names.insert(names.end(), more.begin(), more.end());
  InlineFiles files;
  for (const std::string_view name : names) {
    files.html += HtmlElement(tag, "", PageFileNamed(name).text);
    files.sources += PolicySource(PageFileNamed(name));
  }
  return files;
}

// The file with each `{{name}}` replaced. What is put in is not searched again.
std::string FillIn(std::string_view file,
                   std::initializer_list<std::pair<std::string_view, std::string_view>> values) {
  std::string_view rest = PageFileNamed(file).text;
  std::string html;
  for (size_t open; (open = rest.find("{{")) != kNowhere;) {
    const size_t close = rest.find("}}", open);
    html += rest.substr(0, open);
    for (const auto& [name, value] : values) {
      if (name == rest.substr(open + 2, close - open - 2)) html += value;
    }
    rest.remove_prefix(close + 2);
  }
  return html.append(rest);
}

std::string TextElements(std::string_view tag, std::string_view classes,
                         std::span<const std::string> texts) {
  std::string html;
  for (const std::string& text : texts) html += HtmlElement(tag, classes, EscapeMarkup(text));
  return html;
}

std::string CardTable(const Card& card) {
  std::string rows;
  for (const std::vector<std::string>& row : card.table) {
    rows += "<tr>";
    for (const std::string& cell : row) Append(rows, "<td>", EscapeMarkup(cell));
  }
  return HtmlElement("table", "", rows);
}

// The script reads this list too, so each place is in the file only once.
std::string PlacesHtml(const CardList& list) {
  if (list.places.empty()) return "";
  std::string items;
  for (const Place& place : list.places) {
    const std::string code = Concat("<code>", EscapeMarkup(place.id), "</code>");
    Append(items, "<li>",
           place.link.empty() ? code
                              : Concat("<a href=\"", EscapeMarkup(place.link),
                                       R"(" rel="noreferrer">)", code, "</a>"),
           place.remark.empty() ? "" : " ", EscapeMarkup(place.remark));
  }
  return Concat(R"(<details id="places" data-noun=")", list.place_noun, "\"><summary>List ",
                Counted(list.places.size(), list.place_noun), "</summary>",
                HtmlElement("ol", "box", items), "</details>");
}

}  // namespace

std::string HtmlElement(std::string_view tag, std::string_view classes, std::string_view html) {
  if (html.empty()) return "";
  return Concat('<', tag, classes.empty() ? "" : Concat(" class=\"", classes, '"'), '>', html, "</",
                tag, '>');
}

HtmlPage::HtmlPage(Output& out, const PageHead& head) : out_(out) {
  const InlineFiles styles = Inline("style", {"plot", "style"}, head.style_sheets);
  const InlineFiles scripts =
      Inline("script", {"places", "readings", "cards", "navigation", "script"}, head.scripts);
  std::string facts;
  for (const auto& [key, value] : head.facts) {
    Append(facts, "<div><dt>", EscapeMarkup(key), "</dt><dd>", EscapeMarkup(value), "</dd></div>");
  }
  const std::string_view colon = head.verdict.empty() || head.headline.empty() ? "" : ": ";
  out_.Write(
      FillIn("head", {{"style_sources", styles.sources},
                      {"script_sources", scripts.sources},
                      {"styles", styles.html},
                      {"scripts", scripts.html},
                      {"title", EscapeMarkup(Concat(head.verdict, colon, head.headline))},
                      {"command", head.command},
                      {"ink", plot::ClassOf(head.ink)},
                      {"verdict", EscapeMarkup(head.verdict)},
                      {"headline", EscapeMarkup(head.headline)},
                      {"sentences", TextElements("p", "", head.sentences)},
                      {"command_line", HtmlElement("pre", "", EscapeMarkup(head.command_line))},
                      {"facts", HtmlElement("dl", "", facts)}}));
}

std::string HtmlPage::NewSectionId(std::string_view title) {
  std::string id = SlugOf(title);
  for (int number = 2; id.empty() || !section_ids_.insert(id).second; ++number) {
    id = Concat(SlugOf(title), '-', std::to_string(number));
  }
  return id;
}

void HtmlPage::WriteSection(std::string_view title, std::string_view box_classes,
                            std::string_view html) {
  out_.Write(Concat("<section id=\"", NewSectionId(title), "\">",
                    HtmlElement("h2", "", EscapeMarkup(title)),
                    HtmlElement("div", box_classes, html), "</section>\n"));
}

void HtmlPage::AddSection(std::string_view title, std::string_view html) {
  WriteSection(title, "box", html);
}

void HtmlPage::AddNotes(std::string_view title, plot::Ink ink, std::span<const std::string> notes) {
  if (notes.empty()) return;
  const size_t shown = std::min(notes.size(), kUnfoldedNotes);
  std::string html = HtmlElement("ul", "", TextElements("li", "", notes.first(shown)));
  if (shown < notes.size()) {
    Append(html, "<details><summary>", std::to_string(notes.size() - shown), " more</summary>",
           HtmlElement("ul", "", TextElements("li", "", notes.subspan(shown))), "</details>");
  }
  WriteSection(title, Concat("box edged ", plot::ClassOf(ink)), html);
}

void HtmlPage::BeginCards(const CardList& list) {
  std::string sorts;
  for (size_t i = 0; i < list.sorts.size(); ++i) {
    Append(sorts, "<option value=\"", std::to_string(i), "\">", EscapeMarkup(list.sorts[i]),
           "</option>");
  }
  out_.Write(FillIn("list", {{"id", NewSectionId(list.title)},
                             {"title", EscapeMarkup(list.title)},
                             {"intro", list.intro},
                             {"places", PlacesHtml(list)},
                             {"order", EscapeMarkup(list.order)},
                             {"sorts", sorts}}));
  out_.Write("<div id=\"cards\">\n");
}

void HtmlPage::AddCard(const Card& card) {
  if (cards_ == kCardsAtOnce) out_.Write("</div>\n<div id=\"rest\">\n");
  const std::string_view ink = plot::ClassOf(card.ink);
  std::vector<std::string> values;
  values.reserve(card.sort_values.size());
  for (const double value : card.sort_values) {
    values.push_back(std::isnan(value) ? "NaN"
                                       : absl::StrFormat("%g", std::clamp(value, -1e308, 1e308)));
  }
  const std::string figure = Concat(HtmlElement("b", ink, EscapeMarkup(card.figure)),
                                    card.detail.empty() ? "" : " ", EscapeMarkup(card.detail));
  out_.Write(Concat(
      "<article id=\"", EscapeMarkup(card.id), "\" class=\"", ink, "\" data-sort=\"",
      Join(values, " "), '"',
      card.places.empty() ? ""
                          : Concat(" data-places=\"", EscapeMarkup(Join(card.places, "\n")), '"'),
      "><div><header><h3>", EscapeMarkup(card.title), "</h3> ",
      HtmlElement("small", "", EscapeMarkup(card.subtitle)), ' ',
      HtmlElement("mark", ink, EscapeMarkup(card.badge)), "</header>", HtmlElement("p", "", figure),
      CardTable(card), card.body, HtmlElement("ul", "", TextElements("li", "", card.notes)),
      "</div>",
      HtmlElement(
          "figure", "",
          cards_ < kChartsParsedAtOnce ? card.chart : HtmlElement("noscript", "", card.chart)),
      "</article>\n"));
  ++cards_;
}

void HtmlPage::EndCards() { out_.Write("</div>\n</section>\n"); }

void HtmlPage::Finish() { out_.Write("</main>\n</body>\n</html>\n"); }

}  // namespace benchsieve
