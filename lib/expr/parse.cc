#include <algorithm>

#include "expr/expression.h"
#include "expr/identifier.h"
#include "expr/pattern.h"
#include "expr/syntax.h"
#include "text/diagnostic.h"
#include "text/strings.h"
#include "text/unknown_word.h"

namespace benchsieve::expr {
namespace {

using enum Operator;
using Kind = Node::Kind;

// Loosest first.
enum Level { kOrs, kAnds, kNots, kComparisons, kSums, kProducts, kPowers, kJoins, kSigns, kAtoms };

struct Spelling {
  Level level;
  std::string_view text;
  Operator op;
};

// Where one spelling starts another, the longer comes first.
// clang-format off
constexpr Spelling kSpellings[] = {
    {kOrs, "or", kOr}, {kAnds, "and", kAnd}, {kNots, "not", kNot},
    {kComparisons, "==", kEqual}, {kComparisons, "!=", kNotEqual},
    {kComparisons, "<=", kLessOrEqual}, {kComparisons, ">=", kGreaterOrEqual},
    {kComparisons, "<", kLess}, {kComparisons, ">", kGreater},
    {kSums, "+", kAdd}, {kSums, "-", kSubtract},
    {kProducts, "*", kMultiply}, {kProducts, "//", kFloorDivide}, {kProducts, "/", kDivide},
    {kProducts, "%", kRemainder},
    {kPowers, "^", kPower}, {kJoins, "..", kJoin}, {kSigns, "-", kNegate}, {kSigns, "+", kPlus},
};
// clang-format on

Node NodeOf(Kind kind, Node operand) {
  Node node = {.kind = kind};
  node.operands.push_back(std::move(operand));
  return node;
}

class Parser {
 public:
  Parser(std::string_view& rest, std::span<const Function> functions)
      : rest_(rest), functions_(functions) {}

  absl::StatusOr<Node> ParseNested(Level level = kOrs) {
    if (++depth_ > kMaxExpressionDepth) {
      return Error("the expression is nested deeper than the limit of %d", kMaxExpressionDepth);
    }
    absl::StatusOr<Node> node = ParseLevel(level);
    --depth_;
    return node;
  }

  absl::Status Expected(std::string_view what) {
    rest_ = TrimLeft(rest_);
    return Error("syntax error: expected %s at %s", what,
                 rest_.empty() ? "the end" : Quoted(rest_));
  }

 private:
  std::string_view NextWord() const {
    return {rest_.begin(), std::ranges::find_if_not(rest_, IsWordCharacter)};
  }

  bool Take(std::string_view token) {
    rest_ = TrimLeft(rest_);
    return (!IsWordCharacter(token[0]) || NextWord() == token) && ConsumePrefix(rest_, token);
  }

  const Spelling* TakeOperator(Level level) {
    for (const Spelling& spelling : kSpellings) {
      if (spelling.level == level && Take(spelling.text)) return &spelling;
    }
    return nullptr;
  }

  absl::StatusOr<Node> ParseLevel(Level level) {
    if (level == kAtoms) return ParseAtom();
    const auto tighter = static_cast<Level>(level + 1);
    if (level == kNots || level == kSigns) {
      const Spelling* const prefix = TakeOperator(level);
      if (prefix == nullptr) return ParseLevel(tighter);
      Node unary = {.kind = Kind::kUnary, .operators = {prefix->op}};
      ASSIGN_OR_RETURN(unary.operands.emplace_back(), ParseNested(level));
      return unary;
    }
    Node chain = {.kind = level == kComparisons ? Kind::kComparisons : Kind::kChain};
    while (true) {
      ASSIGN_OR_RETURN(chain.operands.emplace_back(), ParseLevel(tighter));
      const Spelling* const infix = TakeOperator(level);
      if (infix == nullptr) break;
      chain.operators.push_back(infix->op);
    }
    if (level == kPowers && chain.operators.size() > 1) {
      return Error("syntax error: ^ does not chain; write (a ^ b) ^ c or a ^ (b ^ c)");
    }
    return std::move(chain.operators.empty() ? chain.operands[0] : chain);
  }

  absl::StatusOr<Node> ParseAtom() {
    if (Take("(")) {
      ASSIGN_OR_RETURN(Node inner, ParseNested());
      if (!Take(")")) return Expected(")");
      return inner;
    }
    if (Take("[")) {
      Node list = {.kind = Kind::kList};
      RETURN_IF_ERROR(ParseItems("]", list));
      return list;
    }
    if (Take("True")) return Node{.literal = true};
    if (Take("False")) return Node{.literal = false};
    if (rest_.starts_with('"') || rest_.starts_with('\'')) return ParseText();
    if (DigitAt(0) || (rest_.starts_with('.') && DigitAt(1))) return ParseNumber();
    return ParseNameOrCall();
  }

  absl::Status ParseItems(std::string_view closer, Node& node) {
    while (!Take(closer)) {
      ASSIGN_OR_RETURN(node.operands.emplace_back(), ParseNested());
      if (!Take(",") && !rest_.starts_with(closer)) return Expected(Concat("a comma or ", closer));
    }
    return absl::OkStatus();
  }

  // Backslashes stay, for patterns. A quote after one does not end the text.
  absl::StatusOr<Node> ParseText() {
    size_t end = 1;
    while (end < rest_.size() && rest_[end] != rest_[0]) end += rest_[end] == '\\' ? 2 : 1;
    if (end >= rest_.size()) return Error("syntax error: the quote in %s is not closed", rest_);
    Node node = {.literal = std::string(rest_.substr(1, end - 1))};
    rest_.remove_prefix(end + 1);
    return node;
  }

  bool DigitAt(size_t index) const { return index < rest_.size() && IsDigit(rest_[index]); }

  absl::StatusOr<Node> ParseNumber() {
    size_t end = 0;
    const auto skip = [&](std::string_view any) {
      const bool found = end < rest_.size() && any.find(rest_[end]) != any.npos;
      end += found ? 1 : 0;
      return found;
    };
    while (DigitAt(end)) ++end;
    if (rest_.substr(end, 2) != "..") skip(".");
    while (DigitAt(end)) ++end;
    if (skip("eE")) skip("+-");
    while (end < rest_.size() && IsWordCharacter(rest_[end])) ++end;
    Node node = {.literal = Convert(std::string(rest_.substr(0, end)))};
    if (!node.literal.is_number()) return Expected("a number");
    rest_.remove_prefix(end);
    return node;
  }

  absl::StatusOr<Node> ParseNameOrCall() {
    Node node = {.kind = Kind::kName, .name = std::string(NextWord())};
    if (node.name.empty() || node.name == "and" || node.name == "or" || node.name == "not") {
      return Expected("a value");
    }
    rest_.remove_prefix(node.name.size());
    if (Take("(")) {
      node.kind = Kind::kCall;
      RETURN_IF_ERROR(ParseItems(")", node));
      RETURN_IF_ERROR(Bind(node));
    }
    RETURN_IF_ERROR(ParsePath(node.path));
    return node;
  }

  absl::Status Bind(Node& call) const {
    const Function* function = FindByName(functions_, call.name);
    if (function == nullptr) function = FindByName(BuiltInFunctions(), call.name);
    if (function == nullptr) {
      std::vector<std::string_view> names = NamesOf(BuiltInFunctions());
      for (const Function& added : functions_) names.push_back(added.name);
      return UnknownWord("function", call.name, names);
    }
    const size_t count = call.operands.size();
    const size_t nearest = std::clamp(count, function->least_arguments, function->most_arguments);
    if (count != nearest) {
      const bool fixed = function->least_arguments == function->most_arguments;
      const char* const bound = count < nearest ? "at least " : "at most ";
      return Error("%s takes %s%s, not %d", call.name, fixed ? "" : bound,
                   Counted(nearest, "argument"), count);
    }
    call.function = function;
    // A pattern that is written out is checked now, and not when the data comes.
    if (call.name != "re_search" || !call.operands[0].literal.text()) return absl::OkStatus();
    return Pattern::Compile(*call.operands[0].literal.text()).status();
  }

  absl::Status ParsePath(std::vector<Node>& path) {
    while (!TrimLeft(rest_).starts_with("..")) {
      if (Take("[")) {
        ASSIGN_OR_RETURN(path.emplace_back(), ParseBrackets());
      } else if (!Take(".")) {
        break;
      } else if (ConsumePrefix(rest_, "*")) {
        path.push_back({.kind = Kind::kSlice, .operands = std::vector<Node>(2)});
      } else if (const std::string_view key = NextWord(); !key.empty()) {
        path.push_back(NodeOf(Kind::kIndex, {.literal = std::string(key)}));
        rest_.remove_prefix(key.size());
      } else {
        return Expected("a key, an index or *");
      }
    }
    if (std::ranges::count(path, Kind::kSlice, &Node::kind) < 2) return absl::OkStatus();
    return Error("syntax error: a path takes only one slice or *");
  }

  absl::StatusOr<Node> ParseBrackets() {
    Node step = NodeOf(Kind::kIndex, {});
    if (!TrimLeft(rest_).starts_with(':')) {
      ASSIGN_OR_RETURN(step.operands[0], ParseNested());
    }
    if (Take(":")) {
      step.kind = Kind::kSlice;
      step.operands.emplace_back();
      if (Take("]")) return step;
      ASSIGN_OR_RETURN(step.operands[1], ParseNested());
    }
    if (!Take("]")) return Expected("]");
    return step;
  }

  std::string_view& rest_;
  std::span<const Function> functions_;
  size_t depth_ = 0;
};

}  // namespace

Expression::Expression(std::string_view text, Node root)
    : text_(Trim(text)), root_(std::make_shared<const Node>(std::move(root))) {}

absl::StatusOr<Expression> Expression::ParsePrefix(std::string_view& text,
                                                   std::span<const Function> functions) {
  const std::string_view whole = text;
  ASSIGN_OR_RETURN(Node root, Parser(text, functions).ParseNested());
  return Expression(whole.substr(0, whole.size() - text.size()), std::move(root));
}

absl::StatusOr<Expression> Expression::Parse(std::string_view text,
                                             std::span<const Function> functions) {
  ASSIGN_OR_RETURN(Expression expression, ParsePrefix(text, functions));
  if (!Trim(text).empty()) return Parser(text, functions).Expected("an operator");
  return expression;
}

Expression Expression::OfName(const std::string& name) {
  return {name, {.kind = Kind::kName, .name = name}};
}

}  // namespace benchsieve::expr
