#include "render/compare/cards.h"

#include <algorithm>
#include <cmath>

#include "render/compare/words.h"
#include "render/page/sample_plot.h"
#include "text/strings.h"

namespace benchsieve {

CompareCard::CompareCard(const ComparedTable& table, const ComparedRow& row, std::string id,
                         std::string subtitle, size_t number)
    : table_(&table),
      row_(&row),
      id_(std::move(id)),
      subtitle_(std::move(subtitle)),
      number_(number) {
  for (size_t column = 1; column < row.cells.size(); ++column) {
    if (!row.cells[column].change) continue;
    if (leading_ == 0 || CardOrder(StandingIn(column), BadnessIn(column)) < Order())
      leading_ = column;
  }
}

std::pair<int, double> CompareCard::Order() const {
  return CardOrder(StandingIn(leading_), BadnessIn(leading_));
}

Standing CompareCard::StandingIn(size_t column) const {
  // By verdict.
  constexpr Standing kStandings[] = {{"not significant"},
                                     {"better", plot::Ink::kBetter, -1},
                                     {"worse", plot::Ink::kWorse, 2},
                                     {"changed", plot::Ink::kWarning, 1}};
  const Change* change = row_->cells[column].change.get();
  if (change) return kStandings[static_cast<size_t>(change->verdict)];
  return {row_->cells.size() > 1 ? "not compared" : ""};
}

// On a log scale where it can be, so that times and rates weigh alike.
double CompareCard::BadnessIn(size_t column) const {
  if (!row_->cells[column].change) return 0;
  const double base = row_->cells[0].summary.center, next = row_->cells[column].summary.center;
  if (next == base) return 0;
  const double rise =
      base > 0 && next >= 0 ? std::log(next / base) : (next - base) / std::abs(base);
  if (table_->direction == Direction::kUnknown) return std::abs(rise);
  return table_->direction == Direction::kHigher ? -rise : rise;
}

std::string CompareCard::FigureIn(size_t column) const {
  const Change* change = row_->cells[column].change.get();
  if (!change) return "";
  return change->significant && !change->ratio ? "from 0" : DeltaText(*change);
}

std::string CompareCard::Title() const {
  const std::string label = row_->Label();
  return label.empty() ? "(no name)" : label;
}

void CompareCard::AddChanges(std::vector<ChartedChange>& changes) const {
  for (size_t column = 1; column < row_->cells.size(); ++column) {
    const Change* change = row_->cells[column].change.get();
    if (!change) continue;
    ChartedChange& charted = changes.emplace_back(
        ChartedChange{Title(), subtitle_, id_, StandingIn(column), BadnessIn(column),
                      FigureIn(column), IntervalText(*change, {}), change->ratio});
    if (row_->cells.size() > 2) Append(charted.subtitle, " · ", LabelOf(table_->columns[column]));
    if (!change->ratio && row_->cells[column].summary.center > 0) charted.ratio = INFINITY;
    if (change->estimate) charted.interval = {change->estimate->low, change->estimate->high};
  }
}

void CompareCard::AddFigures(Card& card) const {
  const Scale scale = ScaleOf(*row_, PrefixesFor(table_->unit));
  const bool many = row_->cells.size() > 2;
  for (size_t column = 0; column < row_->cells.size(); ++column) {
    const ComparedCell& cell = row_->cells[column];
    std::vector<std::string>& line = card.table.emplace_back();
    line.push_back(LabelOf(table_->columns[column]));
    if (!cell.present()) {
      line.emplace_back("no results");
      continue;
    }
    line.push_back(
        Concat(scale.Format(cell.summary.center, {}), " ± ", SpreadText(cell.summary, {})));
    if (!cell.change) {
      if (leading_ == 0) line.push_back("n=" + std::to_string(cell.summary.size));
      continue;
    }
    const std::string test = TestText(row_->cells[0].summary, cell.summary, *cell.change);
    if (many) line.push_back(Concat(FigureIn(column), " (", test, ')'));
    if (column != leading_) continue;
    card.figure = FigureIn(column);
    card.detail = Concat(IntervalText(*cell.change, {}), ' ',
                         many ? "in " + LabelOf(table_->columns[column]) : test);
  }
}

void CompareCard::AddWarnings(Card& card) const {
  const auto add = [&](const std::vector<std::string>& warnings, std::string_view prefix) {
    for (const std::string& warning : warnings) {
      std::string note = Concat(prefix, warning);
      if (std::ranges::count(card.notes, note) == 0) card.notes.push_back(std::move(note));
    }
  };
  for (size_t column = 0; column < row_->cells.size(); ++column) {
    const ComparedCell& cell = row_->cells[column];
    add(cell.summary.warnings, "");
    if (!cell.change) continue;
    add(cell.change->warnings,
        row_->cells.size() > 2 ? LabelOf(table_->columns[column]) + ": " : "");
  }
}

void CompareCard::AddSamples(const Tables& source, Card& card) const {
  std::vector<std::vector<double>> samples(row_->cells.size());
  std::vector<PlottedSide> sides;
  for (size_t column = 0; column < row_->cells.size(); ++column) {
    const ComparedCell& cell = row_->cells[column];
    if (cell.present()) source.GetSample(cell.id, samples[column]);
    const Standing standing = StandingIn(column);
    const bool is_base = column == 0 && row_->cells.size() > 1;
    const plot::Ink ink = standing.gravity != 0 || is_base ? standing.ink : plot::Ink::kPlain;
    PlottedSide& side = sides.emplace_back(
        PlottedSide{LabelOf(table_->columns[column]), ink, samples[column], cell.summary.center});
    if (std::isfinite(cell.summary.high) && !table_->exact) {
      side.interval = {cell.summary.low, cell.summary.high};
    }
  }
  AddSamplePlot(sides, table_->unit, card);
}

Card CompareCard::Make(const Tables& source,
                       const std::map<std::string, double>& worst_first) const {
  double noise = NAN;
  for (const ComparedCell& cell : row_->cells) {
    if (cell.present()) noise = std::fmax(noise, cell.summary.Spread().value_or(NAN));
  }
  const Standing standing = StandingIn(leading_);
  Card card{.id = id_,
            .title = Title(),
            .subtitle = subtitle_,
            .badge = std::string(standing.word),
            .ink = standing.ink,
            .sort_values = {leading_ == 0 ? NAN : worst_first.at(id_), noise,
                            -static_cast<double>(number_)}};
  AddFigures(card);
  AddWarnings(card);
  AddSamples(source, card);
  return card;
}

}  // namespace benchsieve
