#include "gate/unmeasured.h"

#include <algorithm>
#include <functional>
#include <memory>
#include <set>
#include <utility>

#include "record/exit_code.h"
#include "record/name.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

void DropNewSide(MatchedBenchmark& benchmark) {
  for (MatchedUnit& unit : benchmark.units) unit.sides[kNew] = {};
  std::erase_if(benchmark.units, [](const MatchedUnit& unit) { return !unit.IsOn(kBase); });
}

// Ten is the fewest samples that Criterion takes.
bool HasCopiedSamples(const MatchedBenchmark& benchmark) {
  return !benchmark.units.empty() &&
         std::ranges::all_of(benchmark.units, [](const MatchedUnit& unit) {
           const std::vector<double>& values = unit.sides[kNew].values;
           return values.size() >= 10 && values == unit.sides[kBase].values &&
                  std::ranges::adjacent_find(values, std::not_equal_to()) != values.end();
         });
}

}  // namespace

void FailBrokenCommands(const Sided<std::span<const InputSamples>>& sides, const Catalog& catalog,
                        Matching& matching, GateReport& report) {
  if (!catalog.texts.Find(kExitCodeKey) ||
      std::ranges::count(report.options->ignored_keys, kExitCodeKey) > 0) {
    return;
  }
  std::set<NameId> in_base;
  std::set<std::pair<NameId, std::string_view>> known_codes;
  for (const InputSamples& input : sides[kBase]) {
    for (const Stretch& stretch : input.stretches) {
      in_base.insert(stretch.name);
      known_codes.emplace(stretch.name, catalog.ConfigValue(stretch.config, kExitCodeKey));
    }
  }
  std::set<NameId> broken;
  for (const InputSamples& input : sides[kNew]) {
    for (const Stretch& stretch : input.stretches) {
      const std::string_view code = catalog.ConfigValue(stretch.config, kExitCodeKey);
      if (code.empty() || !in_base.contains(stretch.name) ||
          known_codes.contains({stretch.name, code}) || !broken.insert(stretch.name).second) {
        continue;
      }
      const auto failure = std::make_shared<const Failure>(Failure{
          Concat(kNamePrefix, catalog.names[stretch.name]),
          Concat("it now always exits with ", code, "; if it should, pass --ignore ", kExitCodeKey),
          stretch.config});
      report.failures.push_back({input.input.path, failure.get(), failure});
    }
  }
  for (MatchedBenchmark& benchmark : matching.benchmarks) {
    if (broken.contains(benchmark.name)) DropNewSide(benchmark);
  }
}

void DropLeftovers(const Catalog& catalog, Matching& matching, GateReport& report) {
  if (catalog.harness != "criterion") return;
  const bool ran_again = std::ranges::any_of(matching.benchmarks, [](const MatchedBenchmark& one) {
    return std::ranges::any_of(one.units, [](const MatchedUnit& unit) {
      return unit.IsOn(kNew) && unit.sides[kNew].values != unit.sides[kBase].values;
    });
  });
  std::vector<std::string_view> copied;
  for (MatchedBenchmark& benchmark : matching.benchmarks) {
    if (!HasCopiedSamples(benchmark)) continue;
    copied.push_back(catalog.names[benchmark.name]);
    if (ran_again) DropNewSide(benchmark);
  }
  if (copied.empty()) return;
  const std::string subject =
      copied.size() == 1 ? Concat(copied[0], " has")
                         : Concat(copied[0], " and ", Counted(copied.size() - 1, "other"), " have");
  report.warnings.push_back(
      {.path = std::string(report.labels[kNew]),
       .message = Concat(subject, " the very samples of the base, and so did not run again; ",
                         "remove target/criterion before each run")});
}

}  // namespace benchsieve
