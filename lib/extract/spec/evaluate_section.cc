#include <algorithm>
#include <map>

#include "extract/spec/sections.h"
#include "text/strings.h"

namespace benchsieve::extract {
namespace {

// For each evaluation, the others that it uses.
using Uses = std::vector<std::vector<size_t>>;

Uses UsesOf(std::span<const Evaluation> evaluations) {
  std::map<std::string, size_t> indexes;
  for (const Evaluation& evaluation : evaluations) indexes.emplace(evaluation.name, indexes.size());
  Uses uses;
  for (const Evaluation& evaluation : evaluations) {
    uses.emplace_back();
    for (const expr::Reference& reference : evaluation.expression.References()) {
      if (indexes.contains(reference.name)) uses.back().push_back(indexes[reference.name]);
    }
  }
  return uses;
}

// A depth-first walk with a stack of its own, since a chain of keys may be long. Returns the
// members of a loop, with the first again at the end, or nothing if `order` is complete.
std::vector<size_t> OrderByUse(Uses uses, std::vector<size_t>& order) {
  enum class State { kNew, kOpen, kDone };
  std::vector<State> states(uses.size(), State::kNew);
  for (size_t root = 0; root < uses.size(); ++root) {
    std::vector<size_t> open;
    if (states[root] == State::kNew) open.push_back(root);
    while (!open.empty()) {
      const size_t current = open.back();
      states[current] = uses[current].empty() ? State::kDone : State::kOpen;
      if (uses[current].empty()) {
        order.push_back(current);
        open.pop_back();
        continue;
      }
      const size_t used = uses[current].back();
      uses[current].pop_back();
      if (states[used] == State::kDone) continue;
      open.push_back(used);
      if (states[used] == State::kOpen) return {std::ranges::find(open, used), open.end()};
    }
  }
  return {};
}

}  // namespace

KnownNames::KnownNames(const Spec& spec)
    : variables_(*spec.variables), results_({kResultKey, kPerFileKey}) {
  for (const Key& key : spec.keys) {
    for (const std::string& name : key.names) {
      if (!key.drops(name)) (key.per_file->combine ? results_ : kept_per_file_).insert(name);
    }
  }
  for (const Evaluation& evaluation : spec.evaluations) Add(evaluation.name);
}

absl::Status KnownNames::Check(std::span<const expr::Reference> references, int line,
                               const YamlPlace& place) const {
  for (const auto& [name, steps] : references) {
    if (results_.contains(name)) continue;
    expr::Path path = steps;
    const absl::Status as_variable = variables_.LookUp(name, path).status();
    if (as_variable.ok()) continue;
    if (variables_.Has(name)) return place.Fault(line, MessageOf(as_variable));

    std::vector<std::string_view> known = variables_.names();
    known.insert(known.end(), results_.begin(), results_.end());
    std::string hint = DidYouMean(name, known);
    if (hint.empty()) hint = "; it is no result key, and " + MessageOf(as_variable);
    if (kept_per_file_.contains(name)) hint = "; with per_file: name it is per_file.*." + name;
    return place.Fault(line, Concat("unknown name ", Quoted(name), hint));
  }
  return absl::OkStatus();
}

absl::StatusOr<expr::Expression> KnownNames::ReadExpression(const YamlNode& node,
                                                            const KnownNames* names,
                                                            const YamlPlace& place) {
  ASSIGN_OR_RETURN(const std::string text, place.TextOf(node));
  ASSIGN_OR_RETURN(expr::Expression expression,
                   place.At(node.line).Blame(expr::Expression::Parse(text)));
  if (names) RETURN_IF_ERROR(names->Check(expression.References(), node.line, place));
  return expression;
}

absl::Status ReadEvaluations(const YamlNode& section, const YamlPlace& place, Spec& spec) {
  RETURN_IF_ERROR(place.ExpectMap(section));
  KnownNames names(spec);
  for (const YamlNode& node : section.items) names.Add(node.key);
  for (const YamlNode& node : section.items) {
    const YamlPlace here = place.In(node.key);
    RETURN_IF_ERROR(CheckKeyName(node.key, node.key_line, here));
    ASSIGN_OR_RETURN(expr::Expression expression, KnownNames::ReadExpression(node, &names, here));
    spec.evaluations.push_back({node.key, std::move(expression)});
  }
  if (!section.Find(kResultKey) && !spec.KeyOf(kResultKey)) {
    spec.evaluations.push_back({kResultKey, *expr::Expression::Parse("return_value == 0")});
  }

  const std::vector<size_t> loop = OrderByUse(UsesOf(spec.evaluations), spec.evaluation_order);
  if (loop.empty()) return absl::OkStatus();
  std::vector<std::string_view> members;
  members.reserve(loop.size());
  for (const size_t index : loop) members.push_back(spec.evaluations[index].name);
  return place.In(members[0])
      .Fault(section.items[loop[0]].line, "a loop: " + Join(members, " needs "));
}

}  // namespace benchsieve::extract
