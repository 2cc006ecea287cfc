#include "extract/patterns.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "record/written_unit.h"
#include "text/diagnostic.h"

namespace benchsieve::extract {
namespace {

using GroupList = std::vector<std::string>;

bool HasGroup(const GroupList& groups, std::string_view name) {
  return std::ranges::count(groups, name) > 0;
}

// One `-e`.
struct GivenPattern {
  expr::Pattern pattern;
  GroupList groups;  // The named ones.
  GroupList values;  // Those that do not go into the name. A heading has none.
  bool is_used = false;

  bool is_heading() const { return values.empty(); }
};

absl::Status NeedsValue(const GivenPattern& given) {
  return Error("-e: the pattern %s needs a named group for a value, such as (?P<ms>[\\d.]+)",
               Quoted(given.pattern.text()));
}

std::vector<UnitValue> ValuesOfGroups(const GroupList& groups) {
  const bool has_unit = HasGroup(groups, "value") && HasGroup(groups, "unit");
  std::vector<UnitValue> values;
  for (const std::string& group : groups) {
    if (has_unit && group == "unit") continue;
    values.push_back({UnitOfKey(group), expr::Expression::OfName(group)});
    if (has_unit && group == "value") values.back().written_unit = expr::Expression::OfName("unit");
  }
  return values;
}

// Adds the key and the entry of a pattern with values, under the headings that its name needs.
absl::Status AddPattern(const GivenPattern& given, const std::string& key, LinesEntry entry,
                        std::span<GivenPattern> all, Spec& spec) {
  GroupList known = given.groups;
  for (const expr::Reference& reference : entry.name.References()) {
    if (!HasGroup(given.groups, reference.name) && !HasGroup(entry.heading_fields, reference.name))
      entry.heading_fields.push_back(reference.name);
  }
  std::vector<expr::Pattern> headings;
  for (GivenPattern& other : all) {
    const auto is_given = [&](const std::string& field) { return HasGroup(other.groups, field); };
    if (!other.is_heading() || std::ranges::none_of(entry.heading_fields, is_given)) continue;
    other.is_used = true;
    headings.push_back(other.pattern);
    known.insert(known.end(), other.groups.begin(), other.groups.end());
  }
  for (const std::string& field : entry.heading_fields) {
    if (HasGroup(known, field)) continue;
    const std::vector<std::string_view> names(known.begin(), known.end());
    return Error("--name: the pattern %s has no group %s%s", Quoted(given.pattern.text()), field,
                 DidYouMean(field, names));
  }
  entry.each = expr::Expression::OfName(key);
  entry.values = ValuesOfGroups(given.values);
  spec.keys.push_back(KeyOfAllMatches(key, given.pattern, headings));
  spec.benchmarks.lines.push_back(std::move(entry));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Spec> SpecOfPatterns(std::span<const std::string> patterns,
                                    const std::optional<std::string>& name) {
  const auto parse = [](std::string_view text) {
    return expr::Template::Parse(text, expr::Template::Braces::kSingle);
  };
  const absl::StatusOr<expr::Template> named = parse(name.value_or("{name}"));
  if (!named.ok()) return Error("--name: %s", MessageOf(named.status()));

  std::vector<GivenPattern> all;
  for (const std::string& text : patterns) {
    const absl::StatusOr<expr::Pattern> pattern = expr::Pattern::Compile(text);
    if (!pattern.ok()) return Error("-e: %s", MessageOf(pattern.status()));
    GivenPattern given = {.pattern = *pattern, .groups = pattern->GroupNames()};
    std::erase(given.groups, "");
    if (given.groups.empty()) return NeedsValue(given);
    given.values = given.groups;
    for (const expr::Reference& used : named->References()) std::erase(given.values, used.name);
    all.push_back(std::move(given));
  }
  const bool has_heading = std::ranges::any_of(all, &GivenPattern::is_heading);

  Spec spec = {.name = "Log", .is_of_patterns = true};
  for (size_t i = 0; i < all.size(); ++i) {
    if (all[i].is_heading()) continue;
    const bool has_name = name || has_heading || HasGroup(all[i].groups, "name");
    RETURN_IF_ERROR(AddPattern(all[i], "e" + std::to_string(i + 1),
                               {.name = has_name ? *named : *parse(spec.name)}, all, spec));
  }
  for (const GivenPattern& given : all) {
    if (given.is_heading() && !given.is_used) return NeedsValue(given);
  }
  spec.evaluations.push_back({kResultKey, *expr::Expression::Parse("True")});
  spec.evaluation_order = {0};
  return spec;
}

}  // namespace benchsieve::extract
