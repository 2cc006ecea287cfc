// Shares the series out among panels, and names them. growth_panel.cc and scaling_panels.cc draw
// the panels.

#include "plot/plot.h"

#include <algorithm>
#include <map>
#include <vector>

#include "render/fit/formats.h"
#include "render/fit/panels.h"
#include "text/strings.h"

namespace benchsieve::fit {
namespace {

using SeriesList = std::vector<const Series*>;

constexpr size_t kColours = 7;

// Series of one name, as from several files, are there to be compared.
std::vector<SeriesList> Namesakes(const SeriesList& all) {
  std::vector<SeriesList> lists;
  std::map<std::string_view, size_t> indexes;
  for (const Series* series : all) {
    const auto [entry, is_new] = indexes.try_emplace(series->id.name, lists.size());
    (is_new ? lists.emplace_back() : lists[entry->second]).push_back(series);
  }
  return lists;
}

// As few panels as the colours allow, about equally full, with namesakes side by side.
void SplitIntoPanels(const SeriesList& all, size_t most, std::vector<SeriesList>& panels) {
  const size_t count = (all.size() + most - 1) / most;
  const size_t fair_share = (all.size() + count - 1) / count;
  panels.emplace_back();
  for (const SeriesList& namesakes : Namesakes(all)) {
    const size_t taken = panels.back().size();
    if (taken >= fair_share || (taken > 0 && taken + namesakes.size() > most)) {
      panels.emplace_back();
    }
    for (const Series* series : namesakes) {
      if (panels.back().size() == most) panels.emplace_back();
      panels.back().push_back(series);
    }
  }
}

std::vector<SeriesList> SeriesByPanel(const Report& report) {
  std::vector<SeriesList> by_unit;
  std::map<std::pair<std::string_view, bool>, size_t> indexes;
  for (const Series& series : report.series) {
    const auto [entry, is_new] =
        indexes.try_emplace({series.id.unit, series.id.parameter.is_duration}, by_unit.size());
    (is_new ? by_unit.emplace_back() : by_unit[entry->second]).push_back(&series);
  }
  std::vector<SeriesList> panels;
  const size_t most = kColours / report.options->statistics.size();
  for (const SeriesList& all : by_unit) SplitIntoPanels(all, most, panels);
  return panels;
}

// The length of the folders that all files' labels start with.
size_t SharedFolders(const Report& report) {
  std::string_view shared = report.series[0].id.file;
  for (const Series& series : report.series) {
    while (!series.id.file.starts_with(shared)) shared.remove_suffix(1);
  }
  return shared.rfind('/') + 1;
}

// The name, with the file and the keys that tell it from the others.
std::string LabelOf(const Series& series, const Report& report, size_t shared_folders) {
  std::vector<std::string_view> marks;
  if (report.has_several_files) marks.push_back(series.id.file.substr(shared_folders));
  for (const auto& [key, value] : series.id.keys) {
    if (!value.empty()) marks.push_back(value);
  }
  return marks.empty() ? series.id.name : Concat(series.id.name, " (", Join(marks, ", "), ')');
}

}  // namespace

std::string DrawPlot(const Report& report) {
  const Options& options = *report.options;
  const size_t shared_folders = SharedFolders(report);
  std::vector<plot::Panel> panels;
  for (const SeriesList& list : SeriesByPanel(report)) {
    std::vector<Trace> traces;
    traces.reserve(list.size());
    for (const Series* series : list) {
      traces.push_back(
          {series, LabelOf(*series, report, shared_folders), plot::SeriesInk(traces.size())});
    }
    if (options.study != nullptr) {
      panels.push_back(SpeedupPanel(traces, *options.study));
      panels.push_back(EfficiencyPanel(traces, *options.study, options.min_efficiency));
    }
    // A peak and further statistics are in the series' own unit, which speed-ups do not show.
    if (options.study == nullptr || list[0]->peak || options.statistics.size() > 1) {
      panels.push_back(GrowthPanel(traces, options));
    }
  }
  return plot::SvgDocument(options.study != nullptr ? "Scaling" : "Growth with size", panels);
}

}  // namespace benchsieve::fit
