#include "gate/treatment.h"

#include <numeric>

#include "text/strings.h"

namespace benchsieve {

Treatments::Treatments(const GateOptions& options, const Catalog& catalog, std::string_view label)
    : options_(options),
      catalog_(catalog),
      spellings_(catalog.units.size()),
      defaults_(catalog.units.size()) {
  for (const PolicyRule& rule : options.policy.rules) {
    rules_.push_back({&rule, Matcher(rule.query, catalog)});
    rules_.back().matcher.SetLabel(label);
    if (!rule.limit) continue;
    for (UnitId unit = 0; unit < catalog.units.size(); ++unit) {
      rules_.back().limits.push_back(rule.limit->In(catalog.units[unit]));
    }
  }
  std::iota(spellings_.begin(), spellings_.end(), 0U);
  for (UnitId unit = 0; unit < spellings_.size(); ++unit) {
    const UnitId tidy = catalog.units.TidyOf(unit);
    if (tidy != unit) spellings_[tidy] = unit;
  }
}

bool Treatments::HasLapsed(const PolicyRule& rule) const {
  return !rule.expires.empty() && rule.expires <= options_.today;
}

absl::StatusOr<Treatment> Treatments::For(const MatchedBenchmark& benchmark, UnitId unit) {
  const UnitTable& units = catalog_.units;
  std::optional<Treatment>& usual = defaults_[unit];
  if (!usual) {
    const auto own = options_.unit_thresholds.find(std::string(units[unit]));
    const bool has_own = own != options_.unit_thresholds.end();
    usual = {.threshold = has_own ? own->second : options_.threshold,
             .direction = units.DirectionOf(unit),
             .unit_has_threshold = has_own};
  }
  Treatment treatment = *usual;
  Rule* last = nullptr;
  Rule* last_with_limit = nullptr;
  for (Rule& candidate : rules_) {
    const PolicyRule& rule = *candidate.rule;
    if (HasLapsed(rule) || (rule.limit && !candidate.limits[unit]) ||
        !candidate.matcher.Matches(benchmark.config, benchmark.name, spellings_[unit])) {
      continue;
    }
    candidate.matched = true;
    last = &candidate;
    if (rule.limit) last_with_limit = &candidate;
    if (rule.better == Direction::kUnknown) continue;
    treatment.direction = rule.better;
    candidate.applied = true;
  }
  if (last == nullptr) return treatment;

  last->applied = true;
  const PolicyRule& rule = *last->rule;
  treatment.rule = &rule;
  treatment.threshold = rule.threshold.value_or(treatment.threshold);
  treatment.action = rule.action;
  if (!rule.limit) {
    // A rule that only warns or ignores is meant as an exception.
    if (last_with_limit != nullptr && rule.action == Action::kFail)
      last_with_limit->lifted_by = &rule;
    return treatment;
  }
  if (rule.limit->unit.empty() && spellings_[unit] != unit && rule.limit->value != 0) {
    return Error("%s:%d: the limit could be in %s or in %s; write the unit after the number",
                 options_.policy.path, rule.line, Spelling(unit), units[unit]);
  }
  treatment.limit = last->limits[unit];
  return treatment;
}

std::vector<Diagnostic> Treatments::Warnings() const {
  std::vector<Diagnostic> warnings;
  for (const auto& [rule, matcher, limits, matched, applied, lifted_by] : rules_) {
    if (applied && lifted_by != nullptr) {
      warnings.push_back(
          {options_.policy.path, rule->line,
           absl::StrFormat(
               "this limit does not hold where the rule of line %d applies; repeat it there",
               lifted_by->line)});
    }
    if (applied) continue;
    const std::string message =
        HasLapsed(*rule) ? Concat("this rule lapsed on ", rule->expires, ", and no longer applies")
        : matched        ? "this rule never applies: a later one matches all that it does"
                         : "this rule matches nothing";
    const bool names_unit =
        !matched && !HasLapsed(*rule) && rule->limit && !rule->limit->unit.empty();
    warnings.push_back(
        {options_.policy.path, rule->line,
         names_unit ? Concat(message, " in the unit of its limit, ", rule->limit->unit) : message});
  }
  for (UnitId unit = 0; unit < defaults_.size(); ++unit) {
    if (!defaults_[unit] || !IsTime(catalog_.units[unit]) ||
        catalog_.units.DirectionOf(unit) != Direction::kHigher)
      continue;
    warnings.push_back(
        {.message = Concat("a Unit line says that more ", Spelling(unit),
                           " is better, so a longer time counts as an improvement")});
  }
  for (const auto& [name, threshold] : options_.unit_thresholds) {
    bool used = false;
    for (UnitId unit = 0; unit < defaults_.size(); ++unit) {
      used |= defaults_[unit] && catalog_.units[unit] == name;
    }
    if (!used)
      warnings.push_back({.message = Concat("--threshold: no result has the unit ", name)});
  }
  return warnings;
}

}  // namespace benchsieve
