#include "gate/policy.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "text/diagnostic.h"
#include "text/number/parse.h"
#include "text/strings.h"
#include "text/unicode.h"
#include "text/yaml/node.h"
#include "text/yaml/place.h"

namespace benchsieve {
namespace {

absl::Status SetQuery(std::string_view text, PolicyRule& rule) {
  ASSIGN_OR_RETURN(rule.query, ParseQuery(text));
  return absl::OkStatus();
}

absl::Status SetThreshold(std::string_view text, PolicyRule& rule) {
  ASSIGN_OR_RETURN(rule.threshold, ParsePercent(text));
  return absl::OkStatus();
}

absl::Status SetDirection(std::string_view text, PolicyRule& rule) {
  if (text != "lower" && text != "higher") return Error("%s is not lower or higher", Quoted(text));
  rule.better = text == "lower" ? Direction::kLower : Direction::kHigher;
  return absl::OkStatus();
}

absl::Status SetLimit(std::string_view text, PolicyRule& rule) {
  std::string_view rest = text;
  const ParsedNumber<double> number = ParseFloat(TakeField(rest));
  const TidyUnit unit = Tidy(TakeField(rest));
  const auto duration =
      unit.text.empty() && number.ok() ? std::nullopt : ParseDuration(Join(Split(text, ' '), ""));
  if (duration) {
    const TidyUnit time = Tidy("ns/op");
    rule.limit = {static_cast<double>(duration->count()) * time.factor, time.text};
  } else if (number.ok() && std::isfinite(number.value) && rest.empty()) {
    rule.limit = {number.value * unit.factor, unit.text};
  } else {
    return Error("%s is neither a number and a unit, such as 0 allocs/op, nor a time, such as 2ms",
                 Quoted(text));
  }
  return absl::OkStatus();
}

absl::Status SetAction(std::string_view text, PolicyRule& rule) {
  const auto found = std::ranges::find(kActionNames, text);
  if (found == std::end(kActionNames)) {
    return Error("%s is not %s", Quoted(text), ListAlternatives(kActionNames));
  }
  rule.action = static_cast<Action>(found - std::begin(kActionNames));
  return absl::OkStatus();
}

absl::Status SetReason(std::string_view text, PolicyRule& rule) {
  rule.reason = Join(Split(text, '\n'), " ");
  return absl::OkStatus();
}

bool IsDate(std::string_view text) {
  const std::vector<std::string_view> parts = Split(text, '-');
  if (text.size() != 10 || parts.size() != 3 || parts[0].size() != 4 || parts[1].size() != 2 ||
      !std::ranges::all_of(parts, IsDigits)) {
    return false;
  }
  const auto part = [&](size_t index) {
    return static_cast<int>(ParseInteger(parts[index]).value);
  };
  return (std::chrono::year(part(0)) / part(1) / part(2)).ok();
}

absl::Status SetExpiry(std::string_view text, PolicyRule& rule) {
  if (!IsDate(text)) return Error("%s is no date of the form YYYY-MM-DD", Quoted(text));
  rule.expires = text;
  return absl::OkStatus();
}

struct RuleKey {
  std::string_view name;
  absl::Status (*set)(std::string_view text, PolicyRule& rule);
};

constexpr RuleKey kRuleKeys[] = {{"match", SetQuery},      {"threshold", SetThreshold},
                                 {"better", SetDirection}, {"limit", SetLimit},
                                 {"action", SetAction},    {"reason", SetReason},
                                 {"expires", SetExpiry}};

absl::StatusOr<PolicyRule> ParseRule(const YamlNode& node, std::string_view path) {
  PolicyRule rule = {.line = node.line};
  if (!node.is_map())
    return Error("%s:%d: a rule is a map, not %s", path, node.line, node.Describe());
  const YamlPlace top = {std::string(path)};
  RETURN_IF_ERROR(top.ExpectKeys(node, NamesOf(kRuleKeys)));
  for (const YamlNode& member : node.items) {
    const YamlPlace place = top.Of(member);
    ASSIGN_OR_RETURN(const std::string_view text, place.TrimmedTextOf(member));
    RETURN_IF_ERROR(place.Blame(FindByName(kRuleKeys, member.key)->set(text, rule)));
  }
  if (node.Find("match") == nullptr) {
    return Error("%s:%d: the rule needs a query, such as match: '*'", path, node.line);
  }
  if (rule.limit && rule.limit->unit.empty() && !Mentions(rule.query, ".unit")) {
    return Error("%s:%d: limit: give the number a unit, as in 0 allocs/op", path,
                 node.Find("limit")->key_line);
  }
  return rule;
}

}  // namespace

std::optional<double> Limit::In(std::string_view result_unit) const {
  const std::optional<double> factor = unit.empty() ? 1 : ConversionFactor(unit, result_unit);
  return factor ? std::optional(value * *factor) : std::nullopt;
}

absl::StatusOr<Policy> ParsePolicy(std::string_view text, std::string_view path) {
  ASSIGN_OR_RETURN(const YamlNode root, ParseYaml(text, path));
  constexpr std::string_view kTopKeys[] = {"rules"};
  if (root.is_map()) RETURN_IF_ERROR(YamlPlace{std::string(path)}.ExpectKeys(root, kTopKeys));
  const YamlNode* rules = root.Find("rules");
  if (rules == nullptr || !(rules->is_list() || rules->is_null())) {
    return Error("%s:%d: expected \"rules:\" and a list under it", path,
                 std::max(rules == nullptr ? root.line : rules->key_line, 1));
  }
  Policy policy = {.path = std::string(path)};
  for (const YamlNode& node : rules->items) {
    ASSIGN_OR_RETURN(policy.rules.emplace_back(), ParseRule(node, path));
  }
  return policy;
}

absl::StatusOr<double> ParsePercent(std::string_view text) {
  const bool has_sign = text.ends_with('%');
  const ParsedNumber<double> number =
      ParseFloat(Trim(text.substr(0, text.size() - (has_sign ? 1 : 0))));
  if (!number.ok() || !std::isfinite(number.value) || number.value < 0) {
    return Error("%s is no percentage, such as 5%%", Quoted(text));
  }
  if (!has_sign && number.value > 0 && number.value < 1) {
    return Error("%s is ambiguous; write %g%% or %g%%", Quoted(text), 100 * number.value,
                 number.value);
  }
  return number.value / 100;
}

}  // namespace benchsieve
