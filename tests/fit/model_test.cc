#include "fit/model.h"

#include <cmath>
#include <functional>
#include <random>

#include "fit/least_squares.h"
#include "fit/model_selection.h"
#include "gmock/gmock.h"

namespace benchsieve::fit {
namespace {

using enum Growth;
using testing::DoubleNear;
using testing::ElementsAre;

std::vector<Observation> Doubling(double first, int count, const std::function<double(double)>& y) {
  std::vector<Observation> observations;
  for (int i = 0; i < count; ++i) {
    const double n = std::ldexp(first, i);
    observations.push_back({n, y(n)});
  }
  return observations;
}

TEST(LeastSquaresTest, MatchesTheClosedFormsOfAStraightLine) {
  // With x = 1...5: the mean of x is 3, Sxx is 10, Sxy is 6, and the mean of y is 4.
  const std::vector<double> columns = {1, 1, 1, 1, 1, 1, 2, 3, 4, 5};
  const std::vector<double> y = {2, 4, 5, 4, 5};
  const LeastSquares line = SolveLeastSquares(columns, y).value();
  EXPECT_THAT(line.coefficients, ElementsAre(DoubleNear(2.2, 1e-13), DoubleNear(0.6, 1e-13)));
  for (size_t i = 0; i < y.size(); ++i) {
    const double x = columns[5 + i];
    EXPECT_NEAR(line.residuals[i], y[i] - 2.2 - 0.6 * x, 1e-13);
    EXPECT_NEAR(line.leverages[i], 0.2 + (x - 3) * (x - 3) / 10, 1e-13);
  }
  EXPECT_NEAR(line.LeverageAt(std::vector<double>{1, 10}), 0.2 + 4.9, 1e-12);
}

TEST(LeastSquaresTest, RefusesWhatHasNoAnswer) {
  const std::vector<double> y = {1, 2, 3};
  EXPECT_FALSE(SolveLeastSquares(std::vector<double>{1, 2, 3, 2, 4, 6}, y));
  EXPECT_FALSE(SolveLeastSquares(std::vector<double>{0, 0, 0}, y));
  EXPECT_FALSE(SolveLeastSquares(std::vector<double>{1, INFINITY, 3}, y));
}

TEST(ModelTest, RecoversTermsOfVeryDifferentSize) {
  const auto cost = [](double n) { return 1e-3 + 2e-15 * n * n * n + 3e-21 * n * n * n * n; };
  const Model model = Model::Fit({kConstant, kCube, kFourth}, Doubling(1024, 16, cost)).value();
  EXPECT_THAT(model.coefficients(), ElementsAre(DoubleNear(1e-3, 1e-15), DoubleNear(2e-15, 1e-27),
                                                DoubleNear(3e-21, 1e-33)));
  EXPECT_LT(model.error(), 1e-12);
}

TEST(ModelTest, ErrorIsThatOfRefittingWithoutEachPoint) {
  std::mt19937_64 random(1);
  std::uniform_real_distribution<double> noise(0.8, 1.2);
  for (const std::vector<Growth>& terms : std::vector<std::vector<Growth>>{
           {kSqrt}, {kConstant, kInverse}, {kLinear, kLinearLog}, {kConstant, kSquare, kCube}}) {
    const auto all = Doubling(2, 9, [&](double n) { return (30 + n * n) * noise(random); });
    double errors = 0;
    for (size_t i = 0; i < all.size(); ++i) {
      std::vector<Observation> others = all;
      others.erase(others.begin() + static_cast<ptrdiff_t>(i));
      errors += std::abs(1 - Model::Fit(terms, others).value().ValueAt(all[i].n) / all[i].y);
    }
    EXPECT_NEAR(Model::Fit(terms, all).value().error(), errors / 9, 1e-10);
  }
}

TEST(ModelTest, IntervalOfOneTermMatchesItsClosedForm) {
  const std::vector<Observation> points = {{1, 2.1}, {2, 3.9}, {4, 8.4}, {8, 15.5}, {16, 33}};
  double sum = 0;
  double squares = 0;
  for (const auto& [n, y] : points) {
    sum += n / y;
    squares += (n / y) * (n / y);
  }
  const double slope = sum / squares;
  const double deviation = std::sqrt((5 - sum * sum / squares) / 4);
  const double tabled_t = 2.776445;
  const double margin = tabled_t * deviation * 100 * std::sqrt(1 / squares + slope * slope);
  StudentT student;
  const Prediction prediction = Model::Fit({kLinear}, points).value().Predict(100, student);
  EXPECT_NEAR(prediction.value, 100 * slope, 1e-10);
  EXPECT_NEAR(prediction.low, 100 * slope - margin, 1e-4);
  EXPECT_NEAR(prediction.high, 100 * slope + margin, 1e-4);
}

TEST(ModelTest, IntervalOfTheTrueModelHoldsANewValueAsOftenAsItSays) {
  std::mt19937_64 random(2);
  std::normal_distribution<double> noise(1, 0.03);
  const auto cost = [&](double n) { return (500 + 2 * n) * noise(random); };
  StudentT student;
  int held = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const Model model = Model::Fit({kConstant, kLinear}, Doubling(16, 6, cost)).value();
    const Prediction prediction = model.Predict(8192, student);
    const double fresh = cost(8192);
    held += prediction.low <= fresh && fresh <= prediction.high ? 1 : 0;
  }
  EXPECT_NEAR(held, 1900, 30);  // Three standard deviations.
}

TEST(ModelTest, PredictionsAreNeverNegativeOrUndefined) {
  StudentT student;
  const std::vector<Observation> wild = {{1, 1}, {2, 9}, {3, 1}, {4, 9}, {5, 1}};
  EXPECT_EQ(Model::Fit({kConstant}, wild).value().Predict(9, student).low, 0);

  const auto doubling = Doubling(2, 5, [](double n) { return 1 + std::exp2(n); });
  const Prediction far =
      Model::Fit({kConstant, kExponential}, doubling).value().Predict(1e6, student);
  EXPECT_EQ(far.low, INFINITY);
  EXPECT_EQ(far.high, INFINITY);
  EXPECT_EQ(Model::Zero().Predict(9, student).high, 0);
}

TEST(ModelSelectionTest, FindsEachClassInExactData) {
  for (const GrowthRow& row : AllGrowths()) {
    for (const double overhead : {0.0, row.term(4)}) {
      const auto cost = [&](double n) { return 1e-9 * (overhead + row.term(n)); };
      const ModelSelection selection = SelectModel(Doubling(2, 6, cost)).value();
      EXPECT_EQ(selection.best.growth(), row.growth) << row.name << " + " << overhead;
      EXPECT_NEAR(selection.best.ValueAt(50) / cost(50), 1, 1e-9) << row.name << " + " << overhead;
    }
  }
}

TEST(ModelSelectionTest, OneSlowSizeMakesNoFasterClass) {
  auto observations = Doubling(16, 8, [](double n) { return n; });
  observations.back().y *= 1.6;
  EXPECT_EQ(SelectModel(observations).value().best.growth(), kLinear);
}

TEST(ModelSelectionTest, FivePointsGetTwoTermsAtMost) {
  const auto cost = [](double n) { return 50 + 10 * n + n * n; };
  EXPECT_EQ(SelectModel(Doubling(4, 5, cost)).value().best.terms().size(), 2);
  EXPECT_EQ(SelectModel(Doubling(1, 9, cost)).value().best.terms().size(), 3);
}

TEST(ModelSelectionTest, RivalsLeaveALimitOpenAndWidenTheInterval) {
  // Over so narrow a range n and n log n are nearly proportional.
  std::vector<Observation> narrow;
  for (const double n : {1000, 1050, 1100, 1150, 1200}) narrow.push_back({n, n * std::log2(n)});
  narrow[2].y *= 1.03;
  const ModelSelection selection = SelectModel(narrow).value();
  ASSERT_EQ(selection.best.growth(), kLinearLog);
  EXPECT_THAT(selection.OtherGrowths(), ElementsAre(kLinear));
  EXPECT_EQ(selection.VerdictOn(kSqrt), LimitVerdict::kExceeds);
  EXPECT_EQ(selection.VerdictOn(kLinear), LimitVerdict::kUndecided);
  EXPECT_EQ(selection.VerdictOn(kLinearLog), LimitVerdict::kWithin);
  StudentT student;
  EXPECT_LT(selection.Predict(1e6, student).low, 0.6 * selection.best.Predict(1e6, student).low);
}

TEST(GrowthTest, ReadsUsualSpellings) {
  for (const GrowthRow& row : AllGrowths()) EXPECT_EQ(*ParseGrowth(BigO(row.growth)), row.growth);
  for (const char* text : {"nlogn", "O(N lg N)", "n*log2(n)", "oNLogN"}) {
    EXPECT_EQ(ParseGrowth(text).value_or(kConstant), kLinearLog) << text;
  }
  EXPECT_EQ(ParseGrowth("O(n\u00B2)").value_or(kConstant), kSquare);
  for (const char* text : {"", "O()", "O(n^5)", "2n"}) EXPECT_FALSE(ParseGrowth(text).ok()) << text;
}

}  // namespace
}  // namespace benchsieve::fit
