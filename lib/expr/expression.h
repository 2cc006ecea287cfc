// The expression language. docs/reference/extract-expressions.md is its manual.
//
//   ASSIGN_OR_RETURN(const Expression rate, Expression::Parse("sum(runs.*.bytes) / seconds"));
//   ASSIGN_OR_RETURN(const Value value, rate.Evaluate(NamesIn(map)));
//
// The caller supplies the names, and may add functions.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "expr/functions.h"
#include "expr/value.h"
#include "text/status.h"

namespace benchsieve::expr {

constexpr size_t kMaxExpressionDepth = 200;

// One step of the path after a name: `.key`, `[-1]`, or a slice such as `[1:]` and `.*`.
struct Step {
  Value key;
  bool is_slice = false;
  std::optional<int64_t> from;
  std::optional<int64_t> to;
};
using Path = std::span<const Step>;

// Gives the value of a name. It may follow steps of the path itself, and then removes them from it.
using Names = std::function<absl::StatusOr<Value>(std::string_view name, Path& path)>;

// Looks names up in `map`, which must outlive the result.
Names NamesIn(const Map& map);

// Returns the index that `key` names in a list of `size` items. A negative key counts from the end.
std::optional<size_t> IndexIn(size_t size, const Value& key);

// A use of a name, with as much of its path as is known before evaluation.
struct Reference {
  std::string name;
  std::vector<Step> path;
};

struct Node;

// A parsed expression. It is immutable, and cheap to copy.
class Expression {
 public:
  // `functions` hide built-in ones of the same name, and must outlive the expression.
  static absl::StatusOr<Expression> Parse(std::string_view text,
                                          std::span<const Function> functions = {});

  // Parses as much as it can, and removes that from `text`.
  static absl::StatusOr<Expression> ParsePrefix(std::string_view& text,
                                                std::span<const Function> functions = {});

  // Returns the expression that is only this name, even if the name could not be parsed as one.
  static Expression OfName(const std::string& name);

  absl::StatusOr<Value> Evaluate(const Names& names) const;

  // The same, except that a name and its path, if they are the whole expression, give their text
  // unconverted: a version `3.10` does not become 3.1.
  absl::StatusOr<Value> EvaluateKeepingText(const Names& names) const;

  std::vector<Reference> References() const;

  // True if it is one name, with no path.
  bool IsName() const;

  // Returns NAME if the expression is `NAME and ...`, and else an empty text.
  std::string_view FirstCondition() const;

  const std::string& text() const { return text_; }

 private:
  Expression(std::string_view text, Node root);

  std::string text_;
  std::shared_ptr<const Node> root_;
};

}  // namespace benchsieve::expr
