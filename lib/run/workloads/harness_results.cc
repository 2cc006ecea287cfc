#include "run/workloads/harness_results.h"

#include <algorithm>
#include <map>

#include "benchfmt/writer.h"
#include "os/machine.h"
#include "record/name.h"
#include "record/setting_changes.h"
#include "text/strings.h"

namespace benchsieve::run {

void HarnessResults::OnResult(const Result& result) {
  results_.push_back({result.name,
                      result.config,
                      result.iterations,
                      {result.measurements.begin(), result.measurements.end()},
                      earlier_.first});
}

void HarnessResults::RestartInput() {
  results_.resize(earlier_.first);
  failures_.resize(earlier_.second);
}

std::set<std::string> HarnessResults::Names() const {
  std::set<std::string> names;
  for (const Line& line : results_) names.emplace(catalog_.names[line.name]);
  return names;
}

void HarnessResults::Sum() {
  std::map<std::tuple<size_t, NameId, ConfigId, UnitId>, double> repetitions;
  for (const Line& line : results_) {
    for (const auto& [unit, value] : line.measurements)
      ++repetitions[{line.input, line.name, line.config, unit}];
  }
  std::map<std::pair<NameId, ConfigId>, size_t> indexes;
  for (const Line& line : std::exchange(results_, {})) {
    for (const auto& [unit, value] : line.measurements) {
      if (!catalog_.units[unit].ends_with("/op")) continue;
      const auto [entry, is_new] = indexes.try_emplace({line.name, line.config}, results_.size());
      if (is_new) results_.push_back({line.name, line.config, 1});
      std::vector<Measurement>& totals = results_[entry->second].measurements;
      const auto found = std::ranges::find(totals, unit, &Measurement::unit);
      (found != totals.end() ? *found : totals.emplace_back(Measurement{unit})).value +=
          value / repetitions[{line.input, line.name, line.config, unit}];
    }
  }
}

std::string HarnessResults::Write(std::string_view name_parts,
                                  const std::set<std::string>& wanted) {
  static const Machine kMachine = ThisMachine();
  std::vector<Setting> usual;
  for (const auto& [key, value] : kMachine.Settings()) {
    usual.push_back({catalog_.texts.Intern(key), catalog_.texts.Intern(value)});
  }
  std::vector<Setting> written = usual;
  std::string text;
  const auto change_to = [&](ConfigView own) {
    std::vector<Setting> settings = usual;
    for (const Setting setting : own) {
      if (catalog_.texts[setting.key] == "round") continue;
      const auto found = std::ranges::find(settings, setting.key, &Setting::key);
      (found != settings.end() ? *found : settings.emplace_back()) = setting;
    }
    text += ConfigLines(ChangeSettings(catalog_, catalog_.configs.Intern(settings), written));
  };
  for (const UnitProperty& property : catalog_.units.properties())
    text += UnitLine(catalog_, property);
  for (const Line& line : results_) {
    const std::string name(catalog_.names[line.name]);
    if (!wanted.empty() && !wanted.contains(name)) continue;
    change_to(catalog_.configs[line.config]);
    AppendResultLine(text, catalog_,
                     {catalog_.names.Intern(WithNameParts(name, name_parts)), 0, line.iterations,
                      line.measurements});
  }
  change_to({});
  return text;
}

std::string WithNameParts(std::string_view name, std::string_view name_parts) {
  const std::string_view stem = WithoutGomaxprocs(name);
  return Concat(stem, name_parts, name.substr(stem.size()));
}

std::string WithoutNameParts(std::string_view name, std::string_view name_parts) {
  const std::string_view stem = WithoutGomaxprocs(name);
  if (!stem.ends_with(name_parts)) return std::string(name);
  return Concat(stem.substr(0, stem.size() - name_parts.size()), name.substr(stem.size()));
}

}  // namespace benchsieve::run
