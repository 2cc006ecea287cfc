#include "run/plan/unused_variables.h"

#include <algorithm>
#include <set>

#include "expr/identifier.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

// Each kind of call reads its own expressions, so any word of any value counts as a use.
void CollectWords(const YamlNode& node, std::set<std::string_view>& words) {
  for (auto start = node.text.begin(); start != node.text.end();) {
    const auto end = std::find_if_not(start, node.text.end(), expr::IsWordCharacter);
    words.emplace(start, end);
    start = std::find_if(end, node.text.end(), expr::IsWordCharacter);
  }
  for (const YamlNode& item : node.items) CollectWords(item, words);
}

std::string WayToUse(const std::string& variable) {
  if (variable == "threads") return "; to set the number of threads by it, add --threads threads";
  return Concat("; write {{", variable, "}} where it belongs");
}

}  // namespace

void WarnOfUnusedVariables(const Experiment& experiment, Warnings& warnings) {
  std::set<std::string_view> known;
  CollectWords(experiment.document, known);
  const auto check = [&](const std::string& variable, const YamlPlace& place, std::string hint) {
    if (!known.insert(variable).second) return;
    if (hint.empty()) hint = WayToUse(variable);
    warnings.Add({.message = MessageOf(
                      place.Blame(Error("nothing uses the variable %s%s", variable, hint)))});
  };
  for (const Range& range : experiment.ranges) check(range.variable(), range.place(), "");
  constexpr std::string_view kVariantKeys[] = {"rev", "library", "env"};
  for (const Variant& variant : experiment.variants) {
    for (const auto& [name, text] : variant.variables) {
      check(name, text.place(), DidYouMean(name, kVariantKeys));
    }
  }
}

}  // namespace benchsieve::run
