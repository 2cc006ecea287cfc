// A comparison as a page: a tally, a chart of all changes, and the samples behind each.

#include <algorithm>
#include <map>

#include "render/compare/cards.h"
#include "render/compare/formats.h"
#include "render/compare/words.h"
#include "render/page/anchor.h"
#include "render/page/change_chart.h"
#include "render/page/html_page.h"
#include "render/page/sample_plot.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

class ComparePage {
 public:
  explicit ComparePage(const Comparison& comparison) : comparison_(comparison) {
    for (size_t field = 0; field < comparison.table_fields.size(); ++field) {
      field_varies_.push_back(std::ranges::any_of(comparison.tables, [&](const ComparedTable& t) {
        return t.tuple[field] != comparison.tables[0].tuple[field];
      }));
    }
    for (const ComparedTable& table : comparison.tables) {
      const std::string subtitle = SubtitleOf(table);
      for (const ComparedRow& row : table.rows) {
        cards_.emplace_back(table, row, IdOf(table, row), subtitle, cards_.size() + 1)
            .AddChanges(changes_);
        for (const ComparedCell& cell : row.cells) {
          if (cell.change) Count(*cell.change);
        }
      }
    }
    std::ranges::stable_sort(cards_, {}, &CompareCard::Order);
  }

  void Write(Output& out) const {
    HtmlPage page(out, Head());
    page.AddNotes("Warnings", plot::Ink::kWarning, comparison_.warnings);
    if (!changes_.empty()) {
      page.AddSection("Changes", ChangeChart(changes_, IntervalTitle(comparison_)));
    }
    page.AddNotes("Geometric means", plot::Ink::kMuted, Geomeans());
    if (!cards_.empty()) {
      page.BeginCards({.title = "Samples",
                       .order = "Changes first",
                       .sorts = {std::begin(kCompareCardSorts), std::end(kCompareCardSorts)},
                       .intro = SamplePlotLegend("its " + IntervalTitle(comparison_))});
      const std::map<std::string, double> worst_first = WorstFirstValues(changes_);
      for (const CompareCard& card : cards_) {
        page.AddCard(card.Make(*comparison_.source, worst_first));
      }
      page.EndCards();
    }
    page.Finish();
  }

 private:
  void Count(const Change& change) {
    ++verdicts_[change.verdict];
    if (change.p) ++tests_;
    for (const std::string& warning : change.warnings) {
      if (warning.starts_with("need ")) ++too_few_[warning];
    }
  }

  // The unit, and the values that tell the table from others.
  std::string SubtitleOf(const ComparedTable& table) const {
    std::string subtitle(table.unit);
    for (size_t field = 0; field < field_varies_.size(); ++field) {
      if (!field_varies_[field] || table.tuple[field].empty()) continue;
      Append(subtitle, " · ", comparison_.table_fields[field], ": ", table.tuple[field]);
    }
    return subtitle;
  }

  // What all tables share, such as the machine or the commit, may differ in the next report.
  std::string IdOf(const ComparedTable& table, const ComparedRow& row) const {
    const std::string label = row.Label();
    BenchmarkId benchmark{label};
    for (size_t field = 0; field < field_varies_.size(); ++field) {
      if (!field_varies_[field] || table.tuple[field].empty()) continue;
      benchmark.keys.emplace_back(comparison_.table_fields[field], table.tuple[field]);
    }
    // Rows of several fields may have the same label.
    for (size_t field = 0; row.tuple.size() > 1 && field < row.tuple.size(); ++field) {
      benchmark.keys.emplace_back(comparison_.row_fields[field], row.tuple[field]);
    }
    return CardIdOf(benchmark, table.unit);
  }

  // The most serious count is the page's verdict, and the other counts follow it.
  void AddTally(PageHead& head) const {
    struct Part {
      Change::Verdict verdict;
      std::string_view words;
      plot::Ink ink;
    };
    constexpr Part kParts[] = {
        {Change::Verdict::kWorse, " worse", plot::Ink::kWorse},
        {Change::Verdict::kChanged, " changed", plot::Ink::kWarning},
        {Change::Verdict::kBetter, " better", plot::Ink::kBetter},
        {Change::Verdict::kSame, " with no significant change", plot::Ink::kMuted}};
    std::vector<std::string> others;
    for (const Part& part : kParts) {
      const auto count = verdicts_.find(part.verdict);
      if (count == verdicts_.end()) continue;
      std::string words = Concat(std::to_string(count->second), part.words);
      if (head.verdict.empty() && part.verdict != Change::Verdict::kSame) {
        head.verdict = std::move(words);
        head.ink = part.ink;
      } else {
        others.push_back(std::move(words));
      }
    }
    head.headline = Join(others, ", ");
    if (!head.verdict.empty()) return;
    if (!changes_.empty() || comparison_.hidden_rows > 0) {
      head.verdict = "No significant change";
      head.headline = changes_.empty() ? "" : "in " + Counted(changes_.size(), "comparison");
    } else {
      head.verdict = cards_.empty() ? "No result matches" : Counted(cards_.size(), "result");
      head.headline = cards_.empty() ? "" : "with nothing to compare to";
    }
  }

  PageHead Head() const {
    PageHead head{.command = "compare", .style_sheets = {"changes"}};
    AddTally(head);
    for (const auto& [warning, count] : too_few_) {
      head.sentences.push_back(
          Concat("Too few samples in ", Counted(count, "comparison"), ": ", warning, '.'));
    }
    const CompareOptions& options = comparison_.options;
    const bool corrected = options.correction->adjust != nullptr;
    if (!corrected && static_cast<double>(tests_) * options.alpha >= 1) {
      head.sentences.push_back(absl::StrFormat(
          "Each comparison is tested alone, so chance marks up to %g%% of those that did not "
          "change. --correct and benchsieve gate allow for their number.",
          100 * options.alpha));
    }
    if (comparison_.hidden_rows > 0) {
      head.sentences.push_back(Concat("Not shown: ", Counted(comparison_.hidden_rows, "row"),
                                      " with no significant change."));
    }
    AddFacts(head);
    if (tests_ > 0) head.facts.emplace_back("alpha", absl::StrFormat("%g", options.alpha));
    if (corrected) head.facts.emplace_back("correction", options.correction->name);
    return head;
  }

  // What all tables have in common.
  void AddFacts(PageHead& head) const {
    if (comparison_.tables.empty()) return;
    const ComparedTable& first = comparison_.tables[0];
    const auto has_same_base = [&](const ComparedTable& table) {
      return std::ranges::equal(table.columns[0], first.columns[0]);
    };
    if (!changes_.empty() && std::ranges::all_of(comparison_.tables, has_same_base)) {
      head.facts.emplace_back("base", LabelOf(first.columns[0]));
    }
    for (size_t field = 0; field < field_varies_.size(); ++field) {
      if (field_varies_[field] || first.tuple[field].empty()) continue;
      head.facts.emplace_back(comparison_.table_fields[field], first.tuple[field]);
    }
  }

  std::vector<std::string> Geomeans() const {
    std::vector<std::string> lines;
    for (const ComparedTable& table : comparison_.tables) {
      if (!ShowsGeomean(table)) continue;
      std::vector<std::string> parts;
      for (size_t column = 0; column < table.columns.size(); ++column) {
        const ColumnGeomean& geomean = table.geomeans[column];
        std::string& part = parts.emplace_back(
            geomean.center ? FormatScaled(*geomean.center, table.unit, {}) : "?");
        if (table.columns.size() != 2) Append(part, " in ", LabelOf(table.columns[column]));
        if (geomean.ratio) Append(part, " (", GeomeanDeltaText(geomean), ')');
        if (!geomean.warnings.empty()) Append(part, " [", Join(geomean.warnings, "; "), ']');
      }
      lines.push_back(Concat(SubtitleOf(table), table.hidden_rows > 0 ? ", of all rows: " : ": ",
                             Join(parts, parts.size() == 2 ? " → " : ", ")));
    }
    return lines;
  }

  const Comparison& comparison_;
  std::vector<bool> field_varies_;  // Between tables.
  std::vector<CompareCard> cards_;
  std::vector<ChartedChange> changes_;
  std::map<Change::Verdict, size_t> verdicts_;
  std::map<std::string_view, size_t> too_few_;  // By warning.
  size_t tests_ = 0;
};

}  // namespace

void WriteCompareHtml(const Comparison& comparison, Canvas& canvas) {
  ComparePage(comparison).Write(canvas.out);
}

}  // namespace benchsieve
