// Expressions, templates with either kind of braces, and quantities.

#include <algorithm>
#include <cmath>

#include "expr/expression.h"
#include "expr/functions.h"
#include "expr/quantity.h"
#include "expr/template.h"
#include "tests/fuzz/seeds.h"

namespace benchsieve::fuzz {
namespace {

// Every name has a value, chosen by its first letter, so that evaluation goes deep.
absl::StatusOr<expr::Value> AnyName(std::string_view name, expr::Path&) {
  static const expr::List kValues = [] {
    const expr::List numbers = {int64_t{3}, 2.5, int64_t{-1}};
    expr::Map row, rows;
    row.Set("a", int64_t{1});
    row.Set("b", std::string("2ms"));
    rows.Set("a", row);
    rows.Set("b", row);
    return expr::List{
        int64_t{7}, INT64_MIN, 1e308, std::string("3.10"),  std::string("é b"), true, {},
        numbers,    row,       rows,  expr::List{row, row}, expr::List()};
  }();
  return kValues[(name.empty() ? 0 : static_cast<unsigned char>(name[0])) % kValues.size()];
}

bool IsFinite(const expr::Value& value) {
  if (value.list()) return std::ranges::all_of(*value.list(), IsFinite);
  if (!value.map()) return !value.real() || std::isfinite(*value.real());
  return std::ranges::all_of(*value.map(), [](auto& entry) { return IsFinite(entry.second); });
}

absl::StatusOr<Reply> CheckExpression(std::string_view text) {
  const auto functions =
      text.size() % 2 == 0 ? expr::ExperimentFunctions() : expr::BuiltInFunctions();
  Reply reply = expr::ParseQuantity(text) ? Reply::kAccepted : Reply::kRefused;
  for (const auto braces : {expr::Template::Braces::kSingle, expr::Template::Braces::kDouble}) {
    const auto parsed = expr::Template::Parse(text, braces, functions);
    if (parsed.ok() && !parsed->References().empty() && parsed->Render(AnyName).ok()) {
      reply = Reply::kAccepted;
    }
  }
  const auto expression = expr::Expression::Parse(text, functions);
  if (!expression.ok()) return reply;
  const absl::StatusOr<expr::Value> value = expression->Evaluate(AnyName);
  if (!value.ok()) return reply;
  if (!IsFinite(*value)) return Error("a float is always finite, but %s", expr::Describe(*value));
  return expr::Describe(*value).empty() ? Reply::kRefused : Reply::kAccepted;
}

Seeds ExpressionSeeds() { return LiteralsIn({"tests/expr/*.cc"}); }

}  // namespace

Target ExpressionTarget() { return {"expression", CheckExpression, ExpressionSeeds}; }

}  // namespace benchsieve::fuzz
