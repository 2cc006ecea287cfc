// Turns each row of a comparison into a card and charted changes for the HTML page.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "compare/comparison.h"
#include "render/page/change_chart.h"
#include "render/page/html_page.h"

namespace benchsieve {

// It points into the comparison.
class CompareCard {
 public:
  // `subtitle` tells the table from the others. `number` counts rows from 1, through all tables.
  CompareCard(const ComparedTable& table, const ComparedRow& row, std::string id,
              std::string subtitle, size_t number);

  std::pair<int, double> Order() const;
  // One for each cell that is compared with a base.
  void AddChanges(std::vector<ChartedChange>& changes) const;
  // Its sort values are for kCompareCardSorts. See WorstFirstValues for `worst_first`.
  Card Make(const Tables& source, const std::map<std::string, double>& worst_first) const;

 private:
  Standing StandingIn(size_t column) const;
  double BadnessIn(size_t column) const;
  std::string FigureIn(size_t column) const;
  std::string Title() const;
  void AddFigures(Card& card) const;
  void AddWarnings(Card& card) const;
  void AddSamples(const Tables& source, Card& card) const;

  const ComparedTable* table_;
  const ComparedRow* row_;
  std::string id_;
  std::string subtitle_;
  size_t number_;
  size_t leading_ = 0;  // The column that speaks for the row, or 0 if none is compared.
};

inline constexpr const char* kCompareCardSorts[] = {"Worst first", "Noisiest first",
                                                    "As in the tables"};

}  // namespace benchsieve
