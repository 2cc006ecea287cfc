#include "extract/spec/variables.h"

#include <algorithm>

#include "expr/template.h"
#include "extract/spec/pavilion_suite.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::extract {
namespace {

using expr::Value;
using Kind = YamlNode::Kind;

constexpr size_t kMaxVariableDepth = 40;

// Collects what a test and those that it inherits from say about one variable.
struct Definition {
  YamlNode value;
  YamlNode fallback;
  std::vector<YamlNode> appended;

  void Add(char mark, const YamlNode& node) {
    if (node.is_null()) return;
    if (mark == '+') {
      appended.insert(appended.end(), ItemsOf(node).begin(), ItemsOf(node).end());
      return;
    }
    if (mark != '?') appended.clear();
    MergeInto(mark == '?' ? fallback : value, node);
  }

  YamlNode ToList() const {
    YamlNode list = {.kind = Kind::kList};
    const YamlNode& base = value.is_null() ? fallback : value;
    if (!base.is_null()) list.items.assign(ItemsOf(base).begin(), ItemsOf(base).end());
    list.items.insert(list.items.end(), appended.begin(), appended.end());
    if (ItemsOf(fallback).empty() || !ItemsOf(fallback)[0].is_map()) return list;
    for (YamlNode& item : list.items) {
      YamlNode filled = ItemsOf(fallback)[0];
      MergeInto(filled, item);
      item = std::move(filled);
    }
    return list;
  }
};

// A field is set in every item of a list of maps.
void Assign(YamlNode& node, std::span<const std::string_view> path, std::string_view text) {
  if (path.empty()) {
    node = {.kind = Kind::kScalar, .text = std::string(text), .key = node.key};
  } else if (!node.is_list() || node.items.empty()) {
    if (!node.is_map()) node = {.kind = Kind::kMap, .key = node.key};
    auto field = std::ranges::find(node.items, path[0], &YamlNode::key);
    if (field == node.items.end()) field = node.items.insert(field, {.key = std::string(path[0])});
    Assign(*field, path.subspan(1), text);
  } else if (const auto index = expr::IndexIn(node.items.size(), std::string(path[0]))) {
    Assign(node.items[*index], path.subspan(1), text);
  } else {
    for (YamlNode& item : node.items) Assign(item, path, text);
  }
}

absl::Status NoValue(std::string name, expr::Path rest, std::span<const std::string_view> known) {
  const std::string hint = DidYouMean(Split(name, '.').back(), known);
  for (; !rest.empty() && !rest[0].is_slice; rest = rest.subspan(1)) {
    Append(name, '.', ToText(rest[0].key));
  }
  return Error("the variable %s has no value; give it one with --var %s=VALUE%s", name, name, hint);
}

// `[~ {{x}} ~]` or `[~{{x}}~,]`. Without a variable in it, `[~` starts a class in a pattern.
bool HasLoop(std::string_view text) {
  size_t at = 0;
  for (const std::string_view part : {"[~", "{{", "~", "]"}) at = text.find(part, at);
  return at != text.npos;
}

}  // namespace

absl::StatusOr<Variables> Variables::Load(std::span<const YamlNode> sections,
                                          const PavilionRun& run,
                                          std::span<const std::string> overrides,
                                          const YamlPlace& place) {
  std::map<std::string, Definition> definitions;
  definitions["return_value"].Add('?', {.kind = Kind::kScalar, .text = "0"});
  for (const YamlNode& section : sections) {
    RETURN_IF_ERROR(place.ExpectMap(section));
    // Within a test, `name+` appends to `name` whichever comes first.
    for (const bool appends : {false, true}) {
      for (const YamlNode& member : section.items) {
        if (member.key.ends_with('+') != appends) continue;
        const bool marked = appends || member.key.ends_with('?');
        definitions[member.key.substr(0, member.key.size() - (marked ? 1 : 0))].Add(
            marked ? member.key.back() : ' ', member);
      }
    }
  }
  Variables variables;
  for (const auto& [name, definition] : definitions) variables.lists_[name] = definition.ToList();
  for (const YamlNode& variable : run.variables) variables.lists_[variable.key] = variable;
  variables.facts_ = run.facts;
  for (const std::string& assignment : overrides) RETURN_IF_ERROR(variables.Override(assignment));
  return variables;
}

absl::Status Variables::Override(const std::string& assignment) {
  const size_t equals = assignment.find('=');
  std::string_view target = std::string_view(assignment).substr(0, equals);
  ConsumePrefix(target, "var.");
  const std::vector<std::string_view> path = Split(target, '.');
  if (equals == assignment.npos || std::ranges::count(path, "") > 0 || path.size() > 4) {
    return Error("--var: expected NAME=VALUE or NAME.FIELD=VALUE, not %s", Quoted(assignment));
  }
  if (!assignment.starts_with("var.")) facts_.erase(std::string(path[0]));
  YamlNode& list = lists_[std::string(path[0])];
  Assign(list, std::span(path).subspan(1), std::string_view(assignment).substr(equals + 1));
  if (!list.is_list()) list = {.kind = Kind::kList, .items = {list}};
  return absl::OkStatus();
}

const YamlNode* Variables::Find(std::string_view name) const {
  if (const auto found = lists_.find(name); found != lists_.end()) return &found->second;
  // Pavilion lets `nodes` stand for `sched.nodes`.
  for (const char* const set : {"sys", "pav", "sched"}) {
    const auto found = lists_.find(set);
    if (found == lists_.end() || found->second.items.empty()) continue;
    if (const YamlNode* field = found->second.items[0].Find(name)) return field;
  }
  return nullptr;
}

std::vector<std::string_view> Variables::names() const {
  std::vector<std::string_view> names;
  names.reserve(lists_.size());
  for (const auto& [name, list] : lists_) names.push_back(name);
  return names;
}

bool Variables::WasUsedAsList(std::string_view name) const {
  const YamlNode* const node = Find(name);
  return node != nullptr && node->items.size() > 1 && used_.contains(node);
}

absl::StatusOr<Value> Variables::LookUp(std::string_view name, expr::Path& path) const {
  const auto fact = facts_.find(name);
  if (fact == facts_.end()) return LookUpVariable(name, path);
  return Value(fact->second);
}

absl::StatusOr<Value> Variables::LookUpKeepingLists(std::string_view name, expr::Path& path) const {
  if (path.size() != 1 || path[0].is_slice) return LookUp(name, path);
  const std::string key = ToText(path[0].key);
  const YamlNode* list = nullptr;
  if (name == "var") {
    list = Find(key);
  } else if (const YamlNode* set = name == "sched" ? Find(name) : nullptr;
             set != nullptr && !set->items.empty()) {
    list = set->items[0].Find(key);
  }
  // Pavilion gives a list of one as its item, unless its name says that it is a list.
  if (list == nullptr || !list->is_list() || (list->items.size() < 2 && !key.ends_with("_list")))
    return LookUp(name, path);
  path = {};
  return ValueOf(*list, key);
}

absl::StatusOr<Value> Variables::LookUpVariable(std::string_view name, expr::Path& path) const {
  const auto take_step = [&] { return ToText(std::exchange(path, path.subspan(1))[0].key); };
  const auto has_key = [&] { return !path.empty() && !path[0].is_slice; };
  std::string spelled = name == "var" && has_key() ? take_step() : std::string(name);
  const YamlNode* node = Find(spelled);
  if (node == nullptr) return NoValue(spelled, path, names());
  used_.insert(node);

  // Following the path first means that the other fields need not be expanded.
  while (node->is_list() ? path.empty() || has_key() : node->is_map() && has_key()) {
    if (node->is_map()) {
      std::vector<std::string_view> fields;
      for (const YamlNode& field : node->items) fields.push_back(field.key);
      const std::string field = take_step();
      Append(spelled, '.', field);
      node = node->Find(field);
      if (node == nullptr) return NoValue(spelled, path, fields);
    } else if (node->items.empty()) {
      return NoValue(spelled, path, {});
    } else if (!has_key() || !Convert(path[0].key).integer()) {
      node = node->items.data();
    } else if (const auto index = expr::IndexIn(node->items.size(), path[0].key)) {
      Append(spelled, '.', take_step());
      node = &node->items[*index];
    } else {
      return Error("the variable %s has no item %s", spelled, take_step());
    }
  }
  return ValueOf(*node, spelled);
}

absl::StatusOr<Value> Variables::ValueOf(const YamlNode& node, const std::string& name) const {
  if (node.is_null()) return NoValue(name, {}, {});
  if (!node.is_scalar()) {
    expr::List list;
    expr::Map map;
    for (const YamlNode& item : node.items) {
      ASSIGN_OR_RETURN(list.emplace_back(),
                       ValueOf(item, node.is_map() ? Concat(name, '.', item.key) : name));
      if (node.is_map()) map.Set(item.key, list.back());
    }
    return node.is_map() ? Value(std::move(map)) : Value(std::move(list));
  }
  if (const auto found = expanded_.find(&node); found != expanded_.end()) {
    return Value(found->second);
  }
  if (std::ranges::count(expanding_, &node) > 0) {
    return Error("a loop: the variable %s needs itself", name);
  }
  if (expanding_.size() == kMaxVariableDepth) {
    return Error("variables are nested deeper than the limit of %d", kMaxVariableDepth);
  }
  expanding_.push_back(&node);
  const absl::StatusOr<std::string> text = Expand(node.text);
  expanding_.pop_back();
  if (text.ok()) return Value(expanded_[&node] = *text);
  if (!expanding_.empty()) return text.status();
  return Error("in the variable %s: %s", name, MessageOf(text.status()));
}

absl::StatusOr<std::string> Variables::Expand(std::string text) const {
  if (HasLoop(text)) return Error("Pavilion's [~ ... ~] loops are not supported: %s", Quoted(text));
  for (size_t at = 0; (at = text.find("\\~", at)) != text.npos;) text.erase(at, 1);
  if (text.find("{{") == text.npos) return text;
  ASSIGN_OR_RETURN(const auto parsed, expr::Template::Parse(text, expr::Template::Braces::kDouble));
  return parsed.Render(
      [&](std::string_view name, expr::Path& path) { return LookUpVariable(name, path); });
}

absl::Status Variables::ExpandAll(YamlNode& node, const YamlPlace& place) const {
  ASSIGN_OR_RETURN(node.text, place.At(node.line).Blame(Expand(node.text)));
  for (YamlNode& item : node.items) {
    RETURN_IF_ERROR(ExpandAll(item, node.is_map() ? place.In(item.key) : place));
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::extract
