// The frame of every HTML report: one file that loads nothing, with a verdict on top and a list of
// cards that can be searched and sorted. Its markup, style and script are in assets/.
//
//   HtmlPage page(out, {.command = "trend", .verdict = "2 changes", .ink = plot::Ink::kWorse});
//   page.AddNotes("Warnings", plot::Ink::kWarning, warnings);
//   page.BeginCards({.title = "Series", .order = "Worst first", .sorts = {"Most recent"}});
//   page.AddCard({.id = id, .title = "Sort-8", .chart = svg, .sort_values = {17}});
//   page.EndCards();
//   page.Finish();
//
// Texts are plain and are escaped here, except for those said to be HTML. The page's policy forbids
// `style` attributes: use the classes of assets/style.css, or add a style sheet to assets/.
// Without scripts everything is there, in the order given, and the controls are hidden.
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/outcome.h"
#include "io/output.h"
#include "plot/plot.h"

namespace benchsieve {

constexpr plot::Ink InkOf(Outcome outcome) {
  constexpr plot::Ink kInks[] = {plot::Ink::kBetter, plot::Ink::kWorse, plot::Ink::kWarning};
  return kInks[static_cast<size_t>(outcome)];
}

struct PageHead {
  std::string_view command;  // `gate`.
  std::string verdict;       // A word or two, in `ink`: `FAIL`.
  plot::Ink ink = plot::Ink::kPlain;
  std::string headline;                                    // `2 regressed, 9 unchanged`.
  std::vector<std::string> sentences;                      // A paragraph each.
  std::string command_line;                                // One to copy, after the sentences.
  std::vector<std::pair<std::string, std::string>> facts;  // In small print: {"cpu", "EPYC"}.
  std::vector<std::string_view> style_sheets;              // More files of assets/, less `.css`.
  std::vector<std::string_view> scripts;                   // Likewise, less `.js`.
};

// A commit or a node: what a dot stands for, if it is not a sample. It can be searched for and
// copied.
struct Place {
  std::string id;      // A whole hash, or a name.
  std::string remark;  // The commit's subject.
  std::string link;    // Optional.
};

struct CardList {
  std::string title;
  std::string order;  // What the order of the calls to AddCard is: `Worst first`.
  // More orders, besides that by name. Each puts the greatest of its Card::sort_values first.
  std::vector<std::string> sorts;
  std::string intro;          // HTML above the cards, such as a legend.
  std::vector<Place> places;  // By the plot::Reading::index of the charts' dots.
  std::string place_noun;     // `commit`.
};

// A search looks at the title, the subtitle, the badge and the places.
struct Card {
  std::string id;  // See CardIdOf.
  std::string title;
  std::string subtitle;
  std::string badge;  // One of a few words, by which the list can be filtered: `worse`.
  plot::Ink ink = plot::Ink::kMuted;
  std::string figure;                           // Large, in `ink`: `+70.58%`.
  std::string detail;                           // Small, beside the figure.
  std::vector<std::vector<std::string>> table;  // Rows of cells, without a header.
  std::string body;                             // HTML below the table.
  std::vector<std::string> notes;
  std::string chart;                // HTML. Far down the list, it is parsed only once it is shown.
  std::vector<double> sort_values;  // One for each of CardList::sorts. NaN comes last.
  std::vector<std::string> places;  // The ids, whole or cut short, of those where it changed.
};

class HtmlPage {
 public:
  // Writes as it goes. `out` must outlive it.
  HtmlPage(Output& out, const PageHead& head);

  void AddSection(std::string_view title, std::string_view html);
  // Adds nothing if there are no notes. After the first few, they are folded away.
  void AddNotes(std::string_view title, plot::Ink ink, std::span<const std::string> notes);

  // A page has at most one list.
  void BeginCards(const CardList& list);
  void AddCard(const Card& card);
  void EndCards();

  void Finish();

 private:
  std::string NewSectionId(std::string_view title);
  void WriteSection(std::string_view title, std::string_view box_classes, std::string_view html);

  Output& out_;
  std::set<std::string> section_ids_;
  size_t cards_ = 0;
};

// `<tag class="classes">html</tag>`, or nothing if `html` is empty.
std::string HtmlElement(std::string_view tag, std::string_view classes, std::string_view html);

}  // namespace benchsieve
