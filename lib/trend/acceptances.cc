#include "trend/acceptances.h"

#include <algorithm>
#include <deque>
#include <map>

#include "query/matcher.h"

namespace benchsieve::trend {
namespace {

bool MatchesSeries(Matcher& matcher, const Catalog& catalog, const Series& series,
                   const Observation& at) {
  // A filter may spell the unit as the results do.
  for (UnitId unit = 0; unit < catalog.units.size(); ++unit) {
    if (catalog.units[catalog.units.TidyOf(unit)] == series.unit &&
        matcher.Matches(at.config, at.name, unit))
      return true;
  }
  return false;
}

}  // namespace

std::pair<size_t, size_t> PointsAround(const Series& series, const Change& change) {
  return {series.observations[change.earliest - 1].point,
          series.observations[std::max(change.latest, change.end)].point};
}

void NoteAcceptances(const Catalog& catalog, const Timeline& timeline, Report& report) {
  const std::vector<history::Acceptance>& acceptances = report.options->acceptances;
  if (acceptances.empty()) return;
  const git::CommitGraph& graph = *timeline.repository();
  std::multimap<std::string_view, size_t> by_commit;
  std::deque<Matcher> matchers;
  for (const history::Acceptance& acceptance : acceptances) {
    by_commit.emplace(acceptance.commit, matchers.size());
    matchers.emplace_back(acceptance.filter, catalog);
  }
  for (Series& series : report.series) {
    for (Change& change : series.changes) {
      const auto [before, after] = PointsAround(series, change);
      const auto& from = timeline.points()[before].commit;
      const auto& to = timeline.points()[after].commit;
      if (!change.IsRegression() || !from || !to) continue;
      for (const git::CommitGraph::Place place : graph.Between(*from, *to)) {
        for (auto [entry, end] = by_commit.equal_range(graph.HashOf(place)); entry != end;
             ++entry) {
          if (MatchesSeries(matchers[entry->second], catalog, series,
                            series.observations[change.at]))
            change.accepted = acceptances[entry->second].reason;
        }
      }
    }
  }
}

}  // namespace benchsieve::trend
