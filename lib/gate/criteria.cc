#include "gate/criteria.h"

#include <algorithm>
#include <numeric>

#include "text/strings.h"

namespace benchsieve {

CriteriaFinder::CriteriaFinder(const GateOptions& options, const Catalog& catalog,
                               std::string_view label)
    : options_(options),
      catalog_(catalog),
      spellings_(catalog.units.size()),
      defaults_(catalog.units.size()) {
  rules_.reserve(options.policy.rules.size());
  for (const PolicyRule& rule : options.policy.rules) {
    rule_index_.Add(rule.query);
    rules_.push_back({&rule, Matcher(rule.query, catalog, Matcher::Keep::kLastAnswer)});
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

bool CriteriaFinder::HasLapsed(const PolicyRule& rule) const {
  return !rule.expires.empty() && rule.expires <= options_.today;
}

absl::StatusOr<Criteria> CriteriaFinder::For(const MatchedBenchmark& benchmark, UnitId unit) {
  const UnitTable& units = catalog_.units;
  std::optional<Criteria>& usual = defaults_[unit];
  if (!usual) usual = {HowToJudge(units, unit, options_)};
  Criteria criteria = *usual;
  Rule* last = nullptr;
  Rule* last_with_limit = nullptr;
  for (const size_t index : rule_index_.Candidates(catalog_, benchmark.config, benchmark.name)) {
    Rule& candidate = rules_[index];
    const PolicyRule& rule = *candidate.rule;
    if (HasLapsed(rule) || (rule.limit && !candidate.limits[unit]) ||
        !candidate.matcher.Matches(benchmark.config, benchmark.name, spellings_[unit])) {
      continue;
    }
    candidate.matched = true;
    last = &candidate;
    if (rule.limit) last_with_limit = &candidate;
    if (rule.better == Direction::kUnknown) continue;
    criteria.direction = rule.better;
    candidate.applied = true;
  }
  if (last == nullptr) return criteria;

  last->applied = true;
  const PolicyRule& rule = *last->rule;
  criteria.rule = &rule;
  criteria.threshold = rule.threshold.value_or(criteria.threshold);
  criteria.action = rule.action;
  if (!rule.limit) {
    // A rule that only warns or ignores is meant as an exception.
    if (last_with_limit != nullptr && rule.action == Action::kFail)
      last_with_limit->lifted_by = &rule;
    return criteria;
  }
  if (rule.limit->unit.empty() && spellings_[unit] != unit && rule.limit->value != 0) {
    return Error("%s:%d: the limit could be in %s or in %s; write the unit after the number",
                 options_.policy.path, rule.line, Spelling(unit), units[unit]);
  }
  criteria.limit = last->limits[unit];
  return criteria;
}

std::vector<Diagnostic> CriteriaFinder::Warnings() const {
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
  const auto is_used = [&](std::string_view unit) {
    return std::ranges::any_of(defaults_,
                               [&](const auto& usual) { return usual && usual->name == unit; });
  };
  std::ranges::move(IdleThresholdWarnings(options_, is_used), std::back_inserter(warnings));
  return warnings;
}

}  // namespace benchsieve
