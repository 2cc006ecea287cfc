#include "fit/model_selection.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace benchsieve::fit {
namespace {

constexpr size_t kLeastFreedom = 3;      // Points beyond the number of terms.
constexpr double kLargestExponent = 64;  // Nobody has waited for 2^n beyond it.
constexpr double kLeastShare = 0.3;      // Of the class's term in the model's value.
constexpr double kErrorFloor = 0.01;     // Errors well below it are as good as each other.
constexpr double kCostOfTerm = 1.5;      // A further term must cut the error by this factor.
constexpr double kRivalFactor = 1.5;
constexpr double kPoorError = 0.15;

std::vector<std::vector<Growth>> TermListsOf(const GrowthRow& row) {
  if (row.growth == Growth::kConstant) return {{row.growth}};
  std::vector<std::vector<Growth>> lists = {{row.growth}, {Growth::kConstant, row.growth}};
  if (row.lower) {
    lists.push_back({*row.lower, row.growth});
    lists.push_back({Growth::kConstant, *row.lower, row.growth});
  }
  return lists;
}

// Rejects a negative coefficient, since no work takes negative time. The class's own term must also
// matter at the second largest size, since the largest alone may be an accident.
bool IsPlausible(const Model& model, std::span<const Observation> observations) {
  if (std::ranges::min(model.coefficients()) <= 0) return false;
  const double n = observations[model.growth() == Growth::kInverse ? 1 : observations.size() - 2].n;
  const double own = model.coefficients().back() * RowOf(model.growth()).term(n);
  return own >= kLeastShare * model.ValueAt(n);
}

double ScoreOf(const Model& model) {
  return (model.error() + kErrorFloor) * std::pow(kCostOfTerm, model.terms().size() - 1);
}

}  // namespace

bool ModelSelection::IsPoor() const { return best.error() > kPoorError; }

std::vector<Growth> ModelSelection::OtherGrowths() const {
  std::vector<Growth> others;
  for (const Model& rival : rivals) {
    const Growth growth = rival.growth();
    if (growth != best.growth() && (others.empty() || others.back() != growth)) {
      others.push_back(growth);
    }
  }
  return others;
}

Prediction ModelSelection::Predict(double n, StudentT& student) const {
  Prediction hull = best.Predict(n, student);
  for (const Model& rival : rivals) {
    const Prediction other = rival.Predict(n, student);
    hull.low = std::min(hull.low, other.low);
    hull.high = std::max(hull.high, other.high);
  }
  return hull;
}

LimitVerdict ModelSelection::VerdictOn(Growth limit) const {
  if (best.growth() <= limit) return LimitVerdict::kWithin;
  const bool has_doubt = !rivals.empty() && rivals.front().growth() <= limit;
  return has_doubt ? LimitVerdict::kUndecided : LimitVerdict::kExceeds;
}

std::optional<ModelSelection> SelectModel(std::span<const Observation> observations) {
  std::vector<Model> models;
  for (const GrowthRow& row : AllGrowths()) {
    if (row.growth == Growth::kExponential && observations.back().n > kLargestExponent) continue;
    for (std::vector<Growth>& terms : TermListsOf(row)) {
      if (terms.size() + kLeastFreedom > observations.size()) continue;
      std::optional<Model> model = Model::Fit(std::move(terms), observations);
      if (model && IsPlausible(*model, observations)) models.push_back(*std::move(model));
    }
  }
  if (models.empty()) return std::nullopt;

  const auto best = std::ranges::min_element(models, {}, ScoreOf);
  ModelSelection selection = {.best = std::move(*best)};
  models.erase(best);
  const double most = kRivalFactor * ScoreOf(selection.best);
  std::erase_if(models, [&](const Model& model) { return ScoreOf(model) > most; });
  selection.rivals = std::move(models);
  return selection;
}

}  // namespace benchsieve::fit
