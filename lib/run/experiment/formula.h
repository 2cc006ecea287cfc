// The parts of an experiment that depend on variables: expressions, text templates and ranges. Each
// remembers where it was written, so that its errors name the file, the line and the key.
#pragma once

#include <string>
#include <vector>

#include "expr/template.h"
#include "run/experiment/document.h"
#include "text/yaml/place.h"

namespace benchsieve::run {

using Variables = expr::Map;

// This limits both the values of a range and the points of an experiment.
constexpr size_t kMaxPoints = 100'000;

class Formula {
 public:
  static absl::StatusOr<Formula> Parse(const YamlNode& node, const YamlPlace& place);

  absl::StatusOr<expr::Value> Evaluate(const Variables& variables) const;
  absl::StatusOr<double> Number(const Variables& variables) const;
  // Fails unless the value is a whole number from `least` to `most`.
  absl::StatusOr<int64_t> Count(const Variables& variables, int64_t least, int64_t most) const;

  // Returns the first name that is not among `variables`, or an empty text.
  std::string FirstUnknown(const Variables& variables) const;
  bool Uses(std::string_view variable) const;

  const YamlPlace& place() const { return place_; }

 private:
  Formula(expr::Expression expression, YamlPlace place)
      : expression_(std::move(expression)), place_(std::move(place)) {}

  expr::Expression expression_;
  YamlPlace place_;
};

// Text with `{{expression}}` parts. The default is empty.
class TextTemplate {
 public:
  static absl::StatusOr<TextTemplate> Parse(const YamlNode& node, const YamlPlace& place);

  absl::StatusOr<std::string> Render(const Variables& variables) const;

  const std::string& source() const { return template_.source; }
  bool empty() const { return source().empty(); }
  const YamlPlace& place() const { return place_; }

 private:
  expr::Template template_;
  YamlPlace place_;
};

// A list of values, or `a:b`, `a:step:b` or `a:*factor:b` with both ends included.
class Range {
 public:
  static absl::StatusOr<Range> Parse(const YamlNode& node, const YamlPlace& place);

  absl::StatusOr<expr::List> Values(const Variables& variables) const;
  absl::StatusOr<size_t> Size(const Variables& variables) const;

  const std::string& variable() const { return variable_; }
  const YamlPlace& place() const { return place_; }

 private:
  absl::StatusOr<std::vector<double>> Steps(const Variables& variables) const;

  std::string variable_;
  std::vector<TextTemplate> listed_;
  std::vector<Formula> bounds_;  // The first value, an optional step, and the last.
  bool multiplies_ = false;
  YamlPlace place_;
};

absl::Status CheckVariableName(std::string_view name);

}  // namespace benchsieve::run
