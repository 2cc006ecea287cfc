#include "extract/results/headings.h"

#include <optional>

namespace benchsieve::extract {

Headings::Headings(const LineParser& parser) : parser_(&parser), latest_(parser.headings.size()) {
  if (parser.headings.empty()) return;
  names_ = parser.GroupNames();
  for (const expr::Pattern& heading : parser.headings) {
    starts_.push_back(groups_.size());
    groups_.resize(groups_.size() + heading.GroupNames().size());
  }
}

void Headings::Pass(std::string_view line) {
  for (size_t i = 0; i < starts_.size(); ++i) {
    const expr::Pattern& heading = parser_->headings[i];
    // Most lines are no heading, and a search without groups is much faster.
    if (!heading.IsFoundIn(line)) continue;
    const expr::List found = heading.Groups(line).value_or(expr::List());
    Set(starts_[i], found, groups_);
    latest_[i] = &passed_.try_emplace({i, expr::ToText(found)}, Passed{groups_}).first->second;
    has_passed_any_ = true;
  }
}

expr::Value Headings::Parse(std::string_view line) {
  if (is_waiting()) return {};
  if (groups_.empty() || !parser_->needs) return parser_->parse(line);
  const std::optional<expr::List> own = parser_->needs->Groups(line);
  if (!own) return {};
  for (Passed* heading : latest_) {
    if (heading != nullptr) heading->is_used = true;
  }
  expr::List groups = groups_;
  groups.resize(names_.size());
  Set(groups_.size(), *own, groups);
  if (own->empty()) groups.push_back(parser_->parse(line));
  return groups;
}

std::vector<expr::List> Headings::Unused() const {
  std::vector<expr::List> unused;
  for (const auto& [key, heading] : passed_) {
    if (!heading.is_used) unused.push_back(heading.groups);
  }
  return unused;
}

void Headings::Set(size_t first, const expr::List& found, expr::List& groups) const {
  for (size_t i = 0; i < found.size(); ++i) {
    groups[first + i] = found[i];
    const std::string& name = names_[first + i];
    for (size_t other = 0; !name.empty() && other < groups_.size(); ++other) {
      if (names_[other] == name) groups[other] = found[i];
    }
  }
}

}  // namespace benchsieve::extract
