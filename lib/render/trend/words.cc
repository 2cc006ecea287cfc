#include "render/trend/words.h"

#include <algorithm>
#include <cmath>

#include "render/common/percent.h"
#include "render/common/scale.h"
#include "text/escape/shell.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::trend {
namespace {

constexpr size_t kShortHashLength = 10;

// The observation that stands for those from `begin` to `end`: the middle one by value, among those
// after the last step, so that a step at the very end shows.
double TypicalOf(const Series& series, size_t begin, size_t end) {
  for (const Change& change : series.changes) {
    if (change.at < end && change.kind != Change::Kind::kCreep) begin = std::max(begin, change.at);
  }
  std::vector<double> values;
  for (size_t i = begin; i < end; ++i) values.push_back(series.observations[i].median);
  std::ranges::sort(values);
  return values[values.size() / 2];
}

std::string NoteOf(const Report& report, const Series& series, const Change& change,
                   const Style& style) {
  const auto name = [&](size_t observation) { return NameOf(report.PointOf(series, observation)); };
  std::vector<std::string> notes;
  if (change.earliest != change.latest) {
    notes.push_back(
        Concat("may be anywhere from ", name(change.earliest), " to ", name(change.latest)));
  }
  const bool follows_gap =
      series.observations[change.at].point > series.observations[change.at - 1].point + 1;
  if (follows_gap && change.earliest == change.at && change.kind == Change::Kind::kStep) {
    notes.push_back(Concat("not measured since ", name(change.at - 1)));
  }
  for (const auto& [key, before, after] : change.key_changes) {
    notes.push_back(Concat(key, ": ", before, style.Symbol(" → ", " -> "), after));
  }
  if (change.undone_at) {
    notes.push_back(Concat("undone at ", name(*change.undone_at)));
  }
  if (!change.accepted.empty()) notes.push_back(Concat("accepted: ", change.accepted));
  if (change.fails) notes.emplace_back("fails");
  return Join(notes, "; ");
}

}  // namespace

std::string_view NameOf(const Point& point) {
  const std::string_view label = point.label;
  const bool is_hash = (label.size() == 40 || label.size() == 64) &&
                       label.find_first_not_of("0123456789abcdef") == kNowhere;
  return is_hash ? label.substr(0, kShortHashLength) : label;
}

std::string_view ShortHash(const Report& report, const Commit& commit) {
  const Point& last = report.points.back();
  const bool is_hash = last.commit && last.commit->hash.starts_with(last.label);
  const size_t length = is_hash ? std::max<size_t>(NameOf(last).size(), 7) : kShortHashLength;
  return std::string_view(commit.hash).substr(0, length);
}

std::string RangeText(const Report& report, const CommitRange& range) {
  const auto hash = [&](size_t point) { return ShortHash(report, *report.points[point].commit); };
  return Concat(hash(range.from), "..", hash(range.to));
}

std::string BisectCommand(const Report& report, const Series& series, const Change& change) {
  if (!change.accepted.empty()) return "";
  if (!change.range || !change.IsRegression() || change.kind != Change::Kind::kStep) return "";
  const CommitRange& range = report.ranges[*change.range];
  if (range.count < 2) return "";
  // The ends must differ by clearly more than the threshold, or there is nothing to follow.
  const double half = std::abs(change.Ratio().value_or(2) - 1) / 2;
  return Concat("benchsieve bisect ", RangeText(report, range), " --only ",
                ShellWord(series.benchmark.name),
                half < AnalysisOptions().threshold ? " --threshold " + RoundPercent(half) : "");
}

std::string AcceptCommand(const Report& report) {
  if (!report.options->from_store) return "";
  for (const Series& series : report.series) {
    for (const Change& change : series.changes) {
      const std::optional<Commit>& commit = report.PointOf(series, change.at).commit;
      if (!change.fails || !commit) continue;
      return Concat("benchsieve history accept --commit ", ShortHash(report, *commit),
                    " --reason TEXT");
    }
  }
  return "";
}

std::string SizeOf(const PairedChange& change) {
  return change.ratio ? FormatChange(*change.ratio) : "from 0";
}

std::string PairText(const MeasuredPair& pair) {
  std::vector<std::string> counts;
  if (pair.failures > 0) counts.push_back(std::to_string(pair.failures) + " failed");
  for (const std::string_view verdict : {"regressed", "improved", "inconclusive", "unchanged"}) {
    const auto count = std::ranges::count(pair.changes, verdict, &PairedChange::verdict);
    if (count > 0) counts.push_back(Concat(std::to_string(count), ' ', verdict));
  }
  std::string text = counts.empty() ? "nothing was compared" : Join(counts, ", ");
  const auto worst = std::ranges::find(pair.changes, "regressed", &PairedChange::verdict);
  if (worst != pair.changes.end()) {
    Append(text, "; the worst is ", worst->benchmark, ' ', worst->unit, ", ", SizeOf(*worst));
    if (worst->interval)
      Append(text, ' ', FormatInterval(worst->interval->first, worst->interval->second));
  }
  return pair.is_dirty ? text + "; with uncommitted changes" : text;
}

std::string ValueText(double value, const Series& series, const Style& style) {
  const bool is_count = series.exact_unit && value == std::floor(value) && std::abs(value) < 1000;
  if (is_count) return FormatFixed(value, 0);
  return FormatScaled(value, series.unit, style);
}

ChangeWords WordsOf(const Report& report, const Series& series, const Change& change,
                    const Style& style) {
  constexpr const char* kEffects[] = {"worse", "better", "changed"};
  const std::optional<double> ratio = change.Ratio();
  const std::string_view at = NameOf(report.PointOf(series, change.at));
  return {.size = ratio                ? FormatChange(RisingRatio(*ratio, change.before), 1)
                  : change.before == 0 ? "from 0"
                                       : "sign flips",
          .effect = change.kind == Change::Kind::kMachine
                        ? "machine"
                        : kEffects[static_cast<size_t>(change.effect)],
          .values = Concat(ValueText(change.before, series, style), style.Symbol(" → ", " -> "),
                           ValueText(change.after, series, style)),
          .place = change.kind == Change::Kind::kCreep
                       ? Concat("creep from ", NameOf(report.PointOf(series, change.at - 1)),
                                " to ", NameOf(report.PointOf(series, change.end)))
                       : Concat("at ", at),
          .note = NoteOf(report, series, change, style)};
}

std::string Sparkline(const Report& report, const Series& series, const Style& style) {
  constexpr size_t kMostColumns = 30;
  constexpr std::string_view kBlocks[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  constexpr std::string_view kLetters = "_.,-=+*#";
  const size_t points = report.points.size();
  std::vector<std::optional<double>> columns(std::min(points, kMostColumns));
  const auto column_of = [&](size_t i) {
    return series.observations[i].point * columns.size() / points;
  };
  double low = INFINITY;
  double high = -low;
  for (size_t begin = 0, end = 0; begin < series.observations.size(); begin = end) {
    while (end < series.observations.size() && column_of(end) == column_of(begin)) ++end;
    // Halved, so that no difference overflows.
    const double value = TypicalOf(series, begin, end) / 2;
    columns[column_of(begin)] = value;
    low = std::min(low, value);
    high = std::max(high, value);
  }
  // Without a least range, the noise of a steady series would fill the whole height.
  const double span = std::max(high - low, 2 * series.threshold * std::abs(low));
  std::string line;
  for (const std::optional<double>& value : columns) {
    const size_t height = value && span > 0 ? std::lround(7 * ((*value - low) / span)) : 0;
    line += !value ? " " : style.Symbol(kBlocks[height], kLetters.substr(height, 1));
  }
  return line;
}

}  // namespace benchsieve::trend
