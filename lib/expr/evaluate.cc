#include <algorithm>

#include "expr/expression.h"
#include "expr/syntax.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::expr {
namespace {

using Kind = Node::Kind;
using Outcome = absl::StatusOr<Value>;

// Above the depth of any JSON that is read, and far below what would overflow the stack.
constexpr size_t kMaxValueDepth = 400;

Outcome WithinLimits(Value value) {
  const Value::Extent extent = value.extent();
  if (extent.bytes <= kMaxValueBytes && extent.depth <= kMaxValueDepth) return value;
  return Error("the outcome is past the limit of %d MiB or %d levels", kMaxValueBytes >> 20,
               kMaxValueDepth);
}

Outcome ItemOf(const Value& whole, const Value& key) {
  std::vector<std::string_view> keys;
  if (const List* list = whole.list()) {
    if (const std::optional<size_t> index = IndexIn(list->size(), key)) return (*list)[*index];
  } else if (const Map* map = whole.map()) {
    if (const Value* item = map->Find(ToText(key))) return *item;
    for (const auto& [name, item] : *map) keys.push_back(name);
  }
  return MissingValueError(Concat(Describe(whole), " has no item ", Printable(ToText(key)),
                                  DidYouMean(ToText(key), keys)));
}

Outcome Follow(Value value, Path path);

Outcome FollowSlice(const Value& whole, const Step& slice, Path rest) {
  List sorted;
  if (whole.map()) {
    for (const Map::Entry* entry : whole.map()->Sorted()) sorted.push_back(entry->second);
  } else if (!whole.list()) {
    const std::string message = Concat(Describe(whole), " is no list or map");
    return whole.is_null() ? MissingValueError(message) : Error("%s", message);
  }
  const List& items = whole.list() ? *whole.list() : sorted;
  const auto size = static_cast<int64_t>(items.size());
  const auto place = [&](int64_t index) {
    return std::clamp<int64_t>(index < 0 ? index + size : index, 0, size);
  };
  List found;
  absl::Status failure;
  for (int64_t i = place(slice.from.value_or(0)); i < place(slice.to.value_or(size)); ++i) {
    Outcome item = Follow(items[i], rest);
    failure.Update(item.status());
    if (item.ok()) found.push_back(*std::move(item));
  }
  if (found.empty() && !failure.ok()) return failure;
  return Value(std::move(found));
}

Outcome Follow(Value value, Path path) {
  for (; !path.empty(); path = path.subspan(1)) {
    if (path[0].is_slice) return FollowSlice(value, path[0], path.subspan(1));
    ASSIGN_OR_RETURN(value, ItemOf(value, path[0].key));
  }
  return value;
}

Value WithoutNulls(const Value& value) {
  if (!value.list() || std::ranges::none_of(*value.list(), &Value::is_null)) return value;
  List kept = *value.list();
  std::erase_if(kept, [](const Value& item) { return item.is_null(); });
  return kept;
}

Outcome Call(const Function& function, List arguments) {
  if (!function.item_by_item || !arguments[0].list()) {
    Outcome outcome = function.call(arguments);
    if (outcome.ok()) return outcome;
    return absl::Status(outcome.status().code(),
                        Concat(function.name, ": ", MessageOf(outcome.status())));
  }
  List outcomes = *arguments[0].list();
  for (Value& item : outcomes) {
    arguments[0] = item;
    ASSIGN_OR_RETURN(item, Call(function, arguments));
  }
  return Value(std::move(outcomes));
}

class Evaluator {
 public:
  explicit Evaluator(const Names& names) : names_(names) {}

  Outcome Evaluate(const Node& node) const {
    if (node.kind == Kind::kLiteral) return node.literal;
    if (node.kind == Kind::kName) {
      ASSIGN_OR_RETURN(const Value value, LookUp(node));
      return Convert(value);
    }
    ASSIGN_OR_RETURN(List operands, EvaluateOperands(node));
    switch (node.kind) {
      case Kind::kList:
        return WithinLimits(std::move(operands));
      case Kind::kUnary:
        return Apply(node.operators[0], operands[0]);
      case Kind::kCall:
        return EvaluateCall(node, std::move(operands));
      case Kind::kComparisons:
        return Compare(node.operators, operands);
      default:
        return Fold(node.operators, operands);
    }
  }

  Outcome LookUp(const Node& name) const {
    ASSIGN_OR_RETURN(const std::vector<Step> steps, EvaluatePath(name));
    Path path = steps;
    ASSIGN_OR_RETURN(Value value, names_(name.name, path));
    ASSIGN_OR_RETURN(value, Follow(std::move(value), path));
    return WithoutNulls(value);
  }

  absl::StatusOr<Step> EvaluateStep(const Node& node) const {
    ASSIGN_OR_RETURN(const List operands, EvaluateOperands(node));
    if (node.kind == Kind::kIndex) return Step{.key = operands[0]};
    Step slice = {.is_slice = true};
    for (size_t i = 0; i < 2; ++i) {
      if (operands[i].integer()) {
        (i == 0 ? slice.from : slice.to) = *operands[i].integer();
      } else if (!operands[i].is_null() || node.operands[i].kind != Kind::kLiteral) {
        return Error("the ends of a slice must be integers, not %s", Describe(operands[i]));
      }
    }
    return slice;
  }

 private:
  absl::StatusOr<List> EvaluateOperands(const Node& node) const {
    List values(node.operands.size());
    for (size_t i = 0; i < values.size(); ++i) {
      ASSIGN_OR_RETURN(values[i], Evaluate(node.operands[i]));
    }
    return values;
  }

  absl::StatusOr<std::vector<Step>> EvaluatePath(const Node& node) const {
    std::vector<Step> steps;
    for (const Node& step : node.path) {
      ASSIGN_OR_RETURN(steps.emplace_back(), EvaluateStep(step));
    }
    return steps;
  }

  Outcome EvaluateCall(const Node& call, List arguments) const {
    ASSIGN_OR_RETURN(const std::vector<Step> path, EvaluatePath(call));
    ASSIGN_OR_RETURN(Value value, Call(*call.function, std::move(arguments)));
    ASSIGN_OR_RETURN(value, Follow(std::move(value), path));
    return Convert(value);
  }

  static Outcome Fold(std::span<const Operator> operators, const List& operands) {
    Value value = operands[0];
    for (size_t i = 0; i < operators.size(); ++i) {
      ASSIGN_OR_RETURN(value, Apply(operators[i], value, operands[i + 1]));
      if (operators[i] == Operator::kJoin) RETURN_IF_ERROR(WithinLimits(value).status());
    }
    return value;
  }

  static Outcome Compare(std::span<const Operator> operators, const List& operands) {
    Value all = true;
    for (size_t i = 0; i < operators.size(); ++i) {
      ASSIGN_OR_RETURN(const Value holds, Apply(operators[i], operands[i], operands[i + 1]));
      ASSIGN_OR_RETURN(all, Apply(Operator::kAnd, all, holds));
    }
    return all;
  }

  const Names& names_;
};

void CollectReferences(const Node& node, std::vector<Reference>& references) {
  if (node.kind == Kind::kName) {
    Reference reference = {.name = node.name};
    const Map nothing;
    const Names no_names = NamesIn(nothing);
    for (const Node& step : node.path) {
      const absl::StatusOr<Step> constant = Evaluator(no_names).EvaluateStep(step);
      if (!constant.ok()) break;
      reference.path.push_back(*constant);
    }
    references.push_back(std::move(reference));
  }
  for (const Node& operand : node.operands) CollectReferences(operand, references);
  for (const Node& step : node.path) CollectReferences(step, references);
}

}  // namespace

Names NamesIn(const Map& map) {
  return [&map](std::string_view name, Path&) -> Outcome {
    if (const Value* value = map.Find(name)) return *value;
    return Error("unknown name %s", name);
  };
}

std::optional<size_t> IndexIn(size_t size, const Value& key) {
  const Value converted = Convert(key);
  if (!converted.integer()) return std::nullopt;
  const auto index =
      static_cast<size_t>(*converted.integer()) + (converted.number() < 0 ? size : 0);
  return index < size ? std::optional(index) : std::nullopt;
}

Outcome Expression::Evaluate(const Names& names) const { return Evaluator(names).Evaluate(*root_); }

Outcome Expression::EvaluateKeepingText(const Names& names) const {
  return root_->kind == Kind::kName ? Evaluator(names).LookUp(*root_) : Evaluate(names);
}

std::vector<Reference> Expression::References() const {
  std::vector<Reference> references;
  CollectReferences(*root_, references);
  return references;
}

bool Expression::IsName() const { return root_->kind == Kind::kName && root_->path.empty(); }

std::string_view Expression::FirstCondition() const {
  if (root_->kind != Kind::kChain || root_->operators[0] != Operator::kAnd) return "";
  const Node& first = root_->operands[0];
  return first.kind == Kind::kName && first.path.empty() ? first.name : std::string_view();
}

}  // namespace benchsieve::expr
