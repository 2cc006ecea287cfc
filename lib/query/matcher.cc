#include "query/matcher.h"

#include <algorithm>

namespace benchsieve {

Matcher::Matcher(const Query& query, const Catalog& catalog, Keep keep)
    : catalog_(catalog), keep_(keep), root_(Compile(query)), label_(labels_.Intern("")) {}

Matcher::Node Matcher::Compile(const Query& query) {
  if (query.kind != Query::Kind::kNot && query.operands.size() == 1) {
    return Compile(query.operands[0]);
  }
  Node node = {.kind = query.kind, .key = query.key, .accepts = query.accepts};
  for (const Query& operand : query.operands) node.operands.push_back(Compile(operand));
  return node;
}

bool Matcher::Evaluate(Node& node, MeasurementIds ids) {
  const auto holds = [&](Node& operand) { return Evaluate(operand, ids); };
  switch (node.kind) {
    case Query::Kind::kAll:
      return std::ranges::all_of(node.operands, holds);
    case Query::Kind::kAny:
      return std::ranges::any_of(node.operands, holds);
    case Query::Kind::kNot:
      return !holds(node.operands[0]);
    case Query::Kind::kTest:
      break;
  }
  const uint32_t id = IdFor(node.key, ids);
  if (keep_ == Keep::kLastAnswer && id != node.first_id) {
    node.first_id = id;
    node.answers.clear();
  }
  const size_t index = id - node.first_id;
  if (index >= node.answers.size()) node.answers.resize(index + 1, Answer::kUnknown);
  Answer& answer = node.answers[index];
  if (answer == Answer::kUnknown) answer = Test(node, ids) ? Answer::kYes : Answer::kNo;
  return answer == Answer::kYes;
}

uint32_t Matcher::IdFor(const Key& key, MeasurementIds ids) const {
  if (key.IsOfName()) return ids.name;
  if (key.kind == Key::Kind::kUnit) return ids.unit;
  return key.kind == Key::Kind::kFile ? label_ : ids.config;
}

bool Matcher::Test(const Node& node, MeasurementIds ids) const {
  const Key& key = node.key;
  if (key.IsOfName()) return node.accepts(key.ValueIn(catalog_.names[ids.name]));
  if (key.kind == Key::Kind::kUnit) {
    const UnitTable& units = catalog_.units;
    return node.accepts(units[ids.unit]) || node.accepts(units[units.TidyOf(ids.unit)]);
  }
  if (key.kind == Key::Kind::kFile) return node.accepts(labels_[label_]);
  return node.accepts(catalog_.ConfigValue(ids.config, key.text));
}

}  // namespace benchsieve
