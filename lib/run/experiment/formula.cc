#include "run/experiment/formula.h"

#include <algorithm>
#include <cmath>

#include "expr/functions.h"
#include "expr/identifier.h"
#include "expr/operators.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

// Variables that each repeat the one before could otherwise fill the memory.
constexpr size_t kMaxTextBytes = size_t{16} << 20;

absl::Status CheckNames(std::span<const expr::Reference> references, const Variables& variables) {
  for (const expr::Reference& reference : references) {
    if (variables.Find(reference.name) != nullptr) continue;
    std::vector<std::string_view> known;
    for (const auto& [name, value] : variables) known.emplace_back(name);
    return Error("unknown variable %s%s", Quoted(reference.name),
                 DidYouMean(reference.name, known));
  }
  return absl::OkStatus();
}

// Rounds 0.1 + 0.2 to 0.3, since values go into the names of benchmarks.
expr::Value Rounded(double number) {
  if (number == std::floor(number) && std::abs(number) <= 0x1p53)
    return static_cast<int64_t>(number);
  return expr::Convert(absl::StrFormat("%.12g", number));
}

}  // namespace

absl::StatusOr<Formula> Formula::Parse(const YamlNode& node, const YamlPlace& place) {
  ASSIGN_OR_RETURN(const std::string text, place.TextOf(node));
  ASSIGN_OR_RETURN(expr::Expression expression,
                   place.Blame(expr::Expression::Parse(text, expr::ExperimentFunctions())));
  return Formula(std::move(expression), place);
}

absl::StatusOr<expr::Value> Formula::Evaluate(const Variables& variables) const {
  RETURN_IF_ERROR(place_.Blame(CheckNames(expression_.References(), variables)));
  return place_.Blame(expression_.Evaluate(expr::NamesIn(variables)));
}

absl::StatusOr<double> Formula::Number(const Variables& variables) const {
  ASSIGN_OR_RETURN(const expr::Value value, Evaluate(variables));
  ASSIGN_OR_RETURN(const expr::Value number, place_.Blame(expr::ToNumber(value)));
  return number.number();
}

absl::StatusOr<int64_t> Formula::Count(const Variables& variables, int64_t least,
                                       int64_t most) const {
  ASSIGN_OR_RETURN(const double number, Number(variables));
  if (number != std::floor(number) || number < static_cast<double>(least) ||
      number > static_cast<double>(most)) {
    return place_.Blame(Error("%g is not a whole number from %d to %d", number, least, most));
  }
  return static_cast<int64_t>(number);
}

std::string Formula::FirstUnknown(const Variables& variables) const {
  for (const expr::Reference& reference : expression_.References()) {
    if (variables.Find(reference.name) == nullptr) return reference.name;
  }
  return "";
}

bool Formula::Uses(std::string_view variable) const {
  return std::ranges::count(expression_.References(), variable, &expr::Reference::name) > 0;
}

absl::StatusOr<TextTemplate> TextTemplate::Parse(const YamlNode& node, const YamlPlace& place) {
  ASSIGN_OR_RETURN(const std::string source, place.TextOf(node));
  TextTemplate text;
  text.place_ = place;
  auto parsed =
      expr::Template::Parse(source, expr::Template::Braces::kDouble, expr::ExperimentFunctions());
  if (!parsed.ok())
    return place.Blame(
        Error("%s; write \\{{ for braces that are text", MessageOf(parsed.status())));
  text.template_ = *std::move(parsed);
  return text;
}

absl::StatusOr<std::string> TextTemplate::Render(const Variables& variables) const {
  RETURN_IF_ERROR(place_.Blame(CheckNames(template_.References(), variables)));
  std::string text;
  for (const auto& [before, expression, format] : template_.parts) {
    // A version `3.10` must not become 3.1 on its way into a command.
    const expr::Names names = expr::NamesIn(variables);
    ASSIGN_OR_RETURN(
        expr::Value value,
        place_.Blame(format ? expression.Evaluate(names) : expression.EvaluateKeepingText(names)));
    // `n / 2` is a size, and programs do not take `512.0`.
    if (!format && value.real() != nullptr && *value.real() == std::floor(*value.real()))
      value = Rounded(*value.real());
    ASSIGN_OR_RETURN(const std::string spelled,
                     place_.Blame(format.value_or(expr::Format()).Apply(value)));
    Append(text, before, spelled);
    if (text.size() > kMaxTextBytes)
      return place_.Blame(Error("the text grows past the limit of %d MiB", kMaxTextBytes >> 20));
  }
  return text + template_.text_after;
}

absl::StatusOr<Range> Range::Parse(const YamlNode& node, const YamlPlace& place) {
  RETURN_IF_ERROR(place.Blame(CheckVariableName(node.key)));
  Range range;
  range.variable_ = node.key;
  range.place_ = place;
  std::vector<std::string_view> parts = Split(node.text, ':');
  if (parts.size() == 1) {
    if (node.is_null()) return range;
    for (const YamlNode& item : ItemsOf(node)) {
      ASSIGN_OR_RETURN(range.listed_.emplace_back(), TextTemplate::Parse(item, place));
    }
    return range;
  }
  if (parts.size() > 3)
    return place.Blame(Error("%s is not a:b, a:step:b or a:*factor:b", Quoted(node.text)));
  if (parts.size() == 3) range.multiplies_ = ConsumePrefix(parts[1] = Trim(parts[1]), "*");
  for (const std::string_view part : parts) {
    ASSIGN_OR_RETURN(Formula bound, Formula::Parse(Scalar(std::string(part)), place));
    range.bounds_.push_back(std::move(bound));
  }
  return range;
}

absl::StatusOr<expr::List> Range::Values(const Variables& variables) const {
  expr::List values;
  if (!bounds_.empty()) {
    ASSIGN_OR_RETURN(const std::vector<double> steps, Steps(variables));
    for (const double step : steps) values.push_back(Rounded(step));
  }
  for (const TextTemplate& item : listed_) {
    ASSIGN_OR_RETURN(std::string text, item.Render(variables));
    values.emplace_back(std::move(text));
  }
  return values;
}

absl::StatusOr<size_t> Range::Size(const Variables& variables) const {
  if (bounds_.empty()) return listed_.size();
  ASSIGN_OR_RETURN(const std::vector<double> steps, Steps(variables));
  return steps.size();
}

absl::StatusOr<std::vector<double>> Range::Steps(const Variables& variables) const {
  ASSIGN_OR_RETURN(const double first, bounds_.front().Number(variables));
  ASSIGN_OR_RETURN(const double last, bounds_.back().Number(variables));
  double step = 1;
  if (bounds_.size() == 3) {
    ASSIGN_OR_RETURN(step, bounds_[1].Number(variables));
  }
  if (multiplies_ ? step <= 0 || step == 1 || first <= 0 : step == 0) {
    return place_.Blame(Error("this range never reaches its end"));
  }
  const double direction = step > (multiplies_ ? 1 : 0) ? 1 : -1;
  std::vector<double> values;
  while (true) {
    const auto count = static_cast<double>(values.size());
    const double value = multiplies_ ? first * std::pow(step, count) : first + step * count;
    const double slack = 1e-9 * std::abs(multiplies_ ? last * (step - 1) : step);
    if (direction * (value - last) > slack) return values;
    if (values.size() == kMaxPoints)
      return place_.Blame(Error("this range has more than %d values", kMaxPoints));
    values.push_back(value);
  }
}

absl::Status CheckVariableName(std::string_view name) {
  if (!expr::IsIdentifier(name)) {
    return Error("%s is no name of a variable; use letters, digits and _", Quoted(name));
  }
  if (name == "round" || name == "filter")
    return Error("the variable %s is benchsieve's own", name);
  return absl::OkStatus();
}

}  // namespace benchsieve::run
