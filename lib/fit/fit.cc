#include "fit/fit.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "fit/magnitude.h"
#include "stats/summary.h"

namespace benchsieve::fit {
namespace {

Statistics Summarise(std::vector<double>& samples) {
  std::ranges::sort(samples);
  Statistics statistics = {.samples = samples.size(),
                           .min = samples.front(),
                           .median = Median(samples),
                           .max = samples.back()};
  // The mean is summed as offsets from the median, so that equal samples give exactly their value.
  const auto count = static_cast<double>(samples.size());
  double offset = 0;
  for (const double sample : samples) offset += (sample - statistics.median) / count;
  statistics.mean = statistics.median + offset;
  double squares = 0;
  for (const double sample : samples) squares += std::pow(sample - statistics.mean, 2);
  if (samples.size() > 1) statistics.stddev = std::sqrt(squares / (count - 1));
  return statistics;
}

void FitAndJudge(Series& series, std::optional<Growth> limit) {
  // Relative errors mean nothing at 0, but a cost that is never anything else is plainly constant.
  const bool is_all_zero = std::ranges::all_of(
      series.points, [](const Point& point) { return point.n < 1 || point.y == 0; });
  const auto is_usable = [&](const Point& point) {
    return point.n >= 1 && (point.y > 0 || is_all_zero);
  };
  std::vector<Observation> observations;
  for (const Point& point : series.points) {
    if (is_usable(point)) observations.push_back({point.n, point.y});
  }
  series.usable_points = observations.size();
  if (observations.size() < kLeastPoints) {
    series.state = Series::State::kTooFewPoints;
    return;
  }
  series.selection = is_all_zero ? ModelSelection{Model::Zero()} : SelectModel(observations);
  if (!series.selection) {
    series.state = Series::State::kNoModel;
    return;
  }
  // Errors are relative to what was measured, so a model loses little by ignoring a blow-up at the
  // largest size. That is where a worse class would show first, so it is pointed out.
  constexpr double kMostFactor = 3;
  for (Point& point : series.points) {
    if (!is_usable(point)) continue;
    point.modelled = series.selection->best.ValueAt(point.n);
    const bool is_largest = point.n == observations.back().n;
    if (is_largest && point.y > kMostFactor * *point.modelled) series.outlier = point;
  }
  if (limit) series.limit = CheckLimit(observations, *series.selection, *limit);
}

// Nothing if the target is a duration and the parameter is not, or the other way round.
std::optional<double> SizeOfTarget(std::string_view target, const Parameter& parameter) {
  return parameter.is_duration ? ParseNanoseconds(target) : ParseSize(target);
}

Series Analyse(SeriesSamples samples, const Options& options, StudentT& student) {
  Series series = {.id = std::move(samples.id)};
  for (auto& [n, values] : samples.by_n) {
    const Statistics statistics = Summarise(values);
    series.points.push_back({n, statistics, statistics.*options.statistic->member});
  }
  if (series.id.direction == Direction::kHigher) {
    series.state = Series::State::kHigherIsBetter;
    return series;
  }
  FitAndJudge(series, options.limit);
  if (!series.selection) return series;
  for (const std::string& target : options.targets) {
    if (const std::optional<double> n = SizeOfTarget(target, series.id.parameter)) {
      series.forecasts.push_back({target, *n, series.selection->Predict(*n, student)});
    }
  }
  return series;
}

absl::Status CheckTargets(std::span<const SeriesSamples> all, const Options& options) {
  for (const std::string& target : options.targets) {
    const auto takes_it = [&](const SeriesSamples& series) {
      return SizeOfTarget(target, series.id.parameter).has_value();
    };
    if (std::ranges::any_of(all, takes_it)) continue;
    return Error("--at %s: the parameter of %s is %s", target, all[0].id.name,
                 all[0].id.parameter.is_duration ? "a duration, such as 10ms" : "no duration");
  }
  return absl::OkStatus();
}

void Conclude(Report& report, bool skips_a_sweep) {
  const bool has_limit = report.options->limit.has_value();
  // The size at which a benchmark failed may be the very one that would break the limit.
  bool fails = has_limit && !report.failures.empty();
  bool is_undecided = has_limit && skips_a_sweep;
  bool any_is_cost = false;
  for (const Series& series : report.series) {
    if (series.state == Series::State::kHigherIsBetter) continue;
    any_is_cost = true;
    const LimitVerdict verdict = series.limit.value_or(LimitCheck()).verdict;
    fails |= verdict == LimitVerdict::kExceeds;
    is_undecided |= !series.selection || verdict == LimitVerdict::kUndecided;
  }
  if (has_limit && !any_is_cost) {
    is_undecided = true;
    report.warnings.push_back({.message =
                                   "--max has nothing to judge, as higher is better in every unit; "
                                   "name a cost with --unit"});
  }
  report.outcome = OutcomeOf(fails, is_undecided);
}

}  // namespace

absl::StatusOr<Report> FitAll(const SampleStore& store, const Options& options) {
  Report report = {.options = &options};
  ASSIGN_OR_RETURN(CollectedSeries collected, CollectSeries(store, options, report.warnings));
  std::vector<SeriesSamples>& all = collected.series;
  RETURN_IF_ERROR(CheckTargets(all, options));
  StudentT student;
  for (SeriesSamples& samples : all) {
    report.series.push_back(Analyse(std::move(samples), options, student));
  }
  for (const InputSamples& input : store.inputs()) {
    report.has_several_files |= input.input.label != store.inputs()[0].input.label;
  }
  report.failures = FailedRunsOf(store.inputs());
  Conclude(report, collected.skips_a_sweep);
  return report;
}

}  // namespace benchsieve::fit
