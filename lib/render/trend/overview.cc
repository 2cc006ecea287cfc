#include "render/trend/overview.h"

#include <algorithm>
#include <set>

#include "history/store.h"
#include "render/common/percent.h"
#include "render/trend/words.h"
#include "text/strings.h"

namespace benchsieve::trend {
namespace {

constexpr size_t kMostLesserRows = 10;

std::string Points(const Report& report, size_t count) {
  const std::string_view axis = report.axis;
  return Counted(count, axis == "commit" ? "commit" : axis == ".file" ? "file" : "point");
}

// `1 series has`, `2 series have`.
std::string SeriesThat(size_t count, std::string_view one, std::string_view many) {
  return Concat(std::to_string(count), " series ", count == 1 ? one : many);
}

size_t CountOf(const Report& report, SeriesStatus status) {
  return std::ranges::count(report.series, status, StatusOf);
}

std::string ChangesHeadline(const Report& report) {
  const size_t worse = CountOf(report, SeriesStatus::kWorse);
  const size_t accepted = CountOf(report, SeriesStatus::kAccepted);
  const size_t changed = worse + accepted + CountOf(report, SeriesStatus::kChanged);
  const size_t judged = report.series.size() - CountOf(report, SeriesStatus::kUnjudged);
  const std::string history = Points(report, report.points.size());
  if (judged == 0) return Concat("too few points to judge any series, in ", history);
  std::vector<std::string> parts;
  if (worse > 0) parts.push_back(std::to_string(worse) + " still worse");
  if (accepted > 0) parts.push_back(std::to_string(accepted) + " accepted");
  if (const size_t count = CountOf(report, SeriesStatus::kMachine); count > 0) {
    parts.push_back(std::to_string(count) + " blamed on the machine");
  }
  if (judged < report.series.size()) {
    parts.push_back(std::to_string(report.series.size() - judged) + " not judged");
  }
  return Concat(changed == 0 ? "no change found in " : std::to_string(changed) + " of ",
                std::to_string(judged), changed == 0 ? " series over " : " series changed over ",
                history, parts.empty() ? "" : Concat(" (", Join(parts, ", "), ")"));
}

std::string AsSentence(std::string text) {
  if (text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text + '.';
}

std::string VerdictHeadline(const Report& report) {
  const auto last = [&](size_t count) {
    return "the last " + (count == 1 ? Points(report, 1).substr(2) : Points(report, count));
  };
  if (report.outcome == Outcome::kUndecided) return "no series can be judged at " + last(1);
  const std::string lately = last(report.options->fail_within);
  size_t failing = 0;
  for (const Series& series : report.series) {
    failing += std::ranges::count_if(series.changes, &Change::fails);
  }
  std::vector<std::string> parts;
  if (const size_t broken = std::ranges::count_if(report.failures, &FailedBenchmark::fails)) {
    parts.push_back(Concat(Counted(broken, "failure"), " at ", last(1)));
  }
  if (failing > 0) {
    parts.push_back(Concat(Counted(failing, "regression"), " began in ", lately,
                           failing == 1 ? " and still holds" : " and still hold"));
  }
  return parts.empty() ? "found no lasting regression that began in " + lately : Join(parts, "; ");
}

void WriteHeadline(const Report& report, Overview& overview) {
  overview.headline = ChangesHeadline(report);
  const size_t within = report.options->fail_within;
  if (within == 0) return;
  overview.outcome = StyleOf(report.outcome).word;
  const bool any_judged = std::ranges::any_of(report.series, &Series::judged);
  if (!any_judged && report.outcome == Outcome::kUndecided) return;
  overview.summary.push_back(AsSentence(overview.headline));
  overview.headline = VerdictHeadline(report);
}

bool LacksOnlyOneMachine(const Series& series) {
  return !series.judged && series.observations.size() >= kLeastObservations;
}

void Summarise(const Report& report, std::vector<std::string>& summary) {
  if (const size_t count = CountOf(report, SeriesStatus::kUnjudged); count > 0) {
    summary.push_back(Concat(SeriesThat(count, "has", "have"), " too few points: it takes ",
                             std::to_string(kLeastObservations),
                             " on one machine, or 2 in an exact unit."));
    if (report.points.size() == 1) {
      summary.back() += Concat(" All results have the same ", report.axis,
                               "; --by chooses another key, such as .file or date.");
    } else if (report.points.size() < kLeastObservations) {
      summary.back() += " benchsieve gate compares two runs.";
    } else if (std::ranges::any_of(report.series, LacksOnlyOneMachine)) {
      summary.back() += " If the machines are alike, pass --same-machine.";
    }
  }
  if (const size_t count = std::ranges::count_if(report.series, &Series::fresh_machine)) {
    summary.push_back(Concat(SeriesThat(count, "has", "have"),
                             " too few points on the latest machine to be judged there. If the "
                             "machines are alike, pass --same-machine."));
  }
  if (const size_t count = std::ranges::count_if(report.series, &Series::suspect)) {
    summary.push_back(Concat(SeriesThat(count, "ends", "end"),
                             " on a value that is far off, as passing outliers were before. The "
                             "next points will tell."));
  }
  const auto young = std::ranges::find_if(report.series, &Series::allows_for_flicker);
  if (young != report.series.end()) {
    summary.push_back(Concat(young->unit,
                             " goes up and down by itself, so in series with fewer than ",
                             std::to_string(kLeastObservations), " points only a change above ",
                             RoundPercent(young->threshold), " counts."));
  }
  std::set<std::string_view> undirected;
  for (const Series& series : report.series) {
    if (series.direction == Direction::kUnknown && HasChanged(series))
      undirected.insert(series.unit);
  }
  if (!undirected.empty()) {
    summary.push_back(Concat("Which way is better is not known for ", Join(undirected, ", "),
                             "; add a line such as \"Unit ", *undirected.begin(),
                             " better=lower\" to the results."));
  }
  if (const std::string command = AcceptCommand(report); !command.empty())
    summary.push_back("If a regression is intended, record that as in: " + command);
  if (report.noise && report.detectable) {
    summary.push_back(Concat("A typical series has ", RoundPercent(*report.noise),
                             " noise, and would show a step of ", RoundPercent(*report.detectable),
                             " after five points."));
  }
}

void AddSeries(const Report& report, bool list_all, Overview& overview) {
  struct Kind {
    const char* title;
    size_t room;
  };
  // With `--fail-within`, the user also needs to know which last points are in doubt.
  const size_t suspects = report.options->fail_within > 0 ? kMostLesserRows : 0;
  const Kind kinds[] = {{"Worse", SIZE_MAX},
                        {"Worse, and accepted", SIZE_MAX},
                        {"Changed, and not worse now", SIZE_MAX},
                        {"Suspect: the last value is an outlier, or begins a step", suspects},
                        {"Blamed on the machine", kMostLesserRows},
                        {"Steady", 0},
                        {"Too few points", 0}};
  for (const Kind& kind : kinds) overview.series.push_back({kind.title});
  for (const Series& series : report.series) {
    const auto index = static_cast<size_t>(StatusOf(series));
    SeriesSection& section = overview.series[index];
    if (list_all || section.series.size() < kinds[index].room) {
      section.series.push_back(&series);
    } else {
      ++section.unlisted;
    }
  }
  std::erase_if(overview.series,
                [](const SeriesSection& section) { return section.series.empty(); });
}

NoteSection::Row FailureRow(const Report& report, const FailedBenchmark& failed) {
  const std::string_view name = failed.last.Name();
  const Failure& failure = *failed.last.failure;
  const std::vector<size_t>& points = failed.points;
  std::vector<std::string> parts;
  if (!points.empty()) {
    parts.push_back(Concat("at ",
                           points.size() > 1 ? Points(report, points.size()) + ", last at " : "",
                           NameOf(report.points[points.back()])));
  }
  // The path of a stored file is two long hashes, and the commit says more.
  if (points.empty() || !failed.last.path.starts_with(history::kRef)) {
    parts.push_back(
        Diagnostic{std::string(failed.last.path), failure.line, Quoted(failure.text)}.ToString());
  } else if (name.empty()) {
    parts.push_back(Quoted(failure.text));
  }
  return {name.empty() ? "the run" : std::string(name), Join(parts, "; ")};
}

void AddNotes(const Report& report, bool list_all, Overview& overview) {
  const auto add = [&](const char* title, const auto& items, const auto& row_of) {
    if (items.empty()) return;
    NoteSection& section = overview.notes.emplace_back(NoteSection{title});
    const size_t listed = list_all ? items.size() : std::min(items.size(), kMostLesserRows);
    for (size_t i = 0; i < listed; ++i) section.rows.push_back(row_of(items[i]));
    section.unlisted = items.size() - listed;
  };
  using Row = NoteSection::Row;
  const auto name = [&](size_t point) { return NameOf(report.points[point]); };
  add("Failed", report.failures,
      [&](const FailedBenchmark& item) { return FailureRow(report, item); });
  if (!overview.notes.empty()) overview.notes.back().kind = NoteSection::Kind::kFailures;
  add("Measured in pairs", report.pairs, [&](const MeasuredPair& pair) {
    return Row{Concat(ShortHash(report, pair.commit), " against ", ShortHash(report, pair.base)),
               PairText(pair)};
  });
  if (!report.pairs.empty()) overview.notes.back().kind = NoteSection::Kind::kPairs;
  add("No results at", report.empty_points,
      [&](size_t point) { return Row{std::string(name(point))}; });
  add("New", report.added, [&](const Presence& item) {
    return Row{item.benchmark.Label(), Concat("since ", name(item.first))};
  });
  add("Gone", report.gone, [&](const Presence& item) {
    return Row{item.benchmark.Label(), Concat("last measured at ", name(item.last))};
  });
  add("Gaps", report.patchy, [&](const Presence& item) {
    return Row{item.benchmark.Label(), Concat("missing at ", Points(report, item.gaps))};
  });
}

}  // namespace

SeriesStatus StatusOf(const Series& series) {
  if (std::ranges::any_of(series.changes, &Change::IsOpen)) return SeriesStatus::kWorse;
  if (std::ranges::any_of(series.changes, &Change::Holds)) return SeriesStatus::kAccepted;
  if (HasChanged(series)) return SeriesStatus::kChanged;
  if (series.suspect) return SeriesStatus::kSuspect;
  if (!series.changes.empty()) return SeriesStatus::kMachine;
  return series.judged ? SeriesStatus::kSteady : SeriesStatus::kUnjudged;
}

Overview OverviewOf(const Report& report, bool list_all) {
  Overview overview;
  WriteHeadline(report, overview);
  Summarise(report, overview.summary);
  AddSeries(report, list_all, overview);
  AddNotes(report, list_all, overview);
  return overview;
}

}  // namespace benchsieve::trend
