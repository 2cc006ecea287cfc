#include "outliers/settings.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "stats/prefix_sums.h"
#include "text/strings.h"

namespace benchsieve::outliers {
namespace {

// The logs of a series' peers, by key and value. Those that lack a key have an empty value.
using PeersByKey = std::map<std::string_view, std::map<std::string_view, std::vector<double>>>;

PeersByKey GroupPeers(const Catalog& catalog, const Series& series, const Key& by) {
  PeersByKey groups;
  for (const NodeValue& value : series.values) {
    for (const Setting setting : catalog.configs[value.config]) {
      const std::string_view key = catalog.texts[setting.key];
      if (key != by.text && !catalog.IsRound(setting)) groups[key];
    }
  }
  for (const NodeValue& value : series.values) {
    if (!value.is_peer) continue;
    for (auto& [key, by_value] : groups)
      by_value[Trim(catalog.ConfigValue(value.config, key))].push_back(
          std::log(series.Ratio(value)));
  }
  return groups;
}

}  // namespace

void NoteOddSettings(const Catalog& catalog, Report& report) {
  constexpr double kNearlyAll = 0.85;
  std::map<size_t, KeyValues> usual_by_series;
  for (Finding& finding : report.findings) {
    const Series& series = report.SeriesOf(finding);
    const auto [usual, is_new] = usual_by_series.try_emplace(finding.series);
    for (const auto& [key, by_value] :
         is_new ? GroupPeers(catalog, series, report.options->by) : PeersByKey()) {
      for (const auto& [value, peers] : by_value) {
        if (static_cast<double>(peers.size()) >= kNearlyAll * static_cast<double>(series.peers))
          usual->second.emplace_back(key, value);
      }
    }
    for (const auto& [key, value] : usual->second) {
      const std::string_view own = Trim(catalog.ConfigValue(report.ValueOf(finding).config, key));
      if (own != value) finding.odd_settings.push_back({key, own, value});
    }
  }
}

std::vector<std::string_view> KeysThatExplainNoise(const Catalog& catalog, const Report& report) {
  std::set<std::string_view> keys;
  for (const Series& series : report.series) {
    if (series.status != Series::Status::kJudged || series.noise <= series.threshold) continue;
    for (const auto& [key, by_value] : GroupPeers(catalog, series, report.options->by)) {
      // A job's number explains everything, and leaves no peers.
      if (by_value.size() < 2 || by_value.size() * 3 > series.peers) continue;
      double squared_error = 0;
      for (const auto& [value, logs] : by_value)
        squared_error += PrefixSums(logs).SquaredError({0, logs.size()});
      const double noise =
          std::sqrt(squared_error / static_cast<double>(series.peers - by_value.size()));
      if (noise <= std::log1p(series.noise) / 2) keys.insert(key);
    }
  }
  return {keys.begin(), keys.end()};
}

}  // namespace benchsieve::outliers
