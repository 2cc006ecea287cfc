#include "fit/fit.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "fit/magnitude.h"
#include "fit/peak.h"
#include "fit/scaling.h"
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

ScalingForecast ForecastOf(const Scaling& scaling, double n) {
  const std::optional<double> value = scaling.ValueAt(n);
  return {n, value, value ? std::optional(scaling.GainOf({n, *value})) : std::nullopt};
}

void StudyScaling(Series& series, const Study& study, const Options& options) {
  std::vector<Point*> usable;
  std::vector<Observation> observations;
  for (Point& point : series.points) {
    if (point.n < 1) continue;
    if (point.y > 0 && std::isfinite(point.y)) {
      usable.push_back(&point);
      observations.push_back({point.n, point.y});
    } else {
      series.has_unjudged_count = options.min_efficiency.has_value();
    }
  }
  series.usable_points = usable.size();
  series.state =
      usable.size() < kLeastScalingPoints ? Series::State::kTooFewPoints : Series::State::kScaled;
  if (usable.empty()) return;
  const Scaling& scaling =
      series.scaling.emplace(study, MeasureOf(series.id.unit, series.id.direction), observations);
  for (Point* point : usable) {
    const Gain gain = scaling.GainOf({point->n, point->y});
    point->gain = gain;
    point->modelled = scaling.ValueAt(point->n);
    if (!series.falls_at && IsUnder(gain.efficiency, options.min_efficiency.value_or(0))) {
      series.falls_at = point->n;
    }
  }
  if (series.state != Series::State::kScaled) return;
  for (const std::string& target : options.targets) {
    if (const std::optional<double> n = SizeOfTarget(target, series.id.parameter)) {
      series.scaling_forecasts.push_back(ForecastOf(scaling, *n));
    }
  }
  // Neither law knows of overhead that grows with the count, which shows first at the largest.
  constexpr double kMostHope = 1.1;
  const ScalingForecast last = ForecastOf(scaling, observations.back().n);
  if (last.gain && last.gain->speedup > kMostHope * scaling.GainOf(observations.back()).speedup) {
    series.too_hopeful = last;
  }
}

Series Analyse(SeriesSamples samples, const Options& options, StudentT& student) {
  Series series = {.id = std::move(samples.id)};
  series.peak = PeakIn(series.id.unit, options.peaks);
  for (auto& [n, values] : samples.by_n) {
    Point point = {.n = n, .statistics = Summarise(values)};
    point.y = point.statistics.*options.statistics.front()->member;
    if (series.peak) point.peak_share = point.y / *series.peak;
    point.samples = std::move(values);
    series.points.push_back(std::move(point));
  }
  if (options.study != nullptr) {
    series.valueless_counts = std::move(samples.valueless_sizes);
    series.has_unjudged_count = options.min_efficiency && !series.valueless_counts.empty();
    StudyScaling(series, *options.study, options);
    return series;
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

absl::Status CheckSeries(const SeriesId& id, const Options& options) {
  if (options.study != nullptr && id.parameter.is_duration) {
    return Error(
        "--scaling: the parameter of %s is a duration; name a count of nodes, ranks or threads "
        "with --param",
        id.name);
  }
  if (id.direction == Direction::kLower && PeakIn(id.unit, options.peaks)) {
    return Error("--peak: lower is better in %s; give the peak of a rate, such as Gflop/s",
                 Printable(id.unit));
  }
  return absl::OkStatus();
}

void Conclude(Report& report, bool skips_a_sweep) {
  const bool has_limit = report.options->has_limit();
  // The size at which a benchmark failed may be the very one that would break the limit.
  bool fails = has_limit && !report.failures.empty();
  bool is_undecided = has_limit && skips_a_sweep;
  bool any_is_judged = false;
  for (const Series& series : report.series) {
    if (series.state == Series::State::kHigherIsBetter) continue;
    any_is_judged = true;
    const LimitVerdict verdict = series.limit.value_or(LimitCheck()).verdict;
    const bool has_answer = series.selection || series.state == Series::State::kScaled;
    fails |= verdict == LimitVerdict::kExceeds || series.falls_at.has_value();
    is_undecided |= !has_answer || verdict == LimitVerdict::kUndecided || series.has_unjudged_count;
  }
  if (has_limit && !any_is_judged) {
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
  for (const SeriesSamples& samples : all) RETURN_IF_ERROR(CheckSeries(samples.id, options));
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
