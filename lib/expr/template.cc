#include "expr/template.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "expr/operators.h"
#include "text/diagnostic.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::expr {
namespace {

constexpr size_t kMaxRenderedBytes = size_t{16} << 20;

char TakeOneOf(std::string_view& text, std::string_view choices) {
  if (text.empty() || choices.find(text[0]) == choices.npos) return 0;
  return std::exchange(text, text.substr(1))[0];
}

// Of at most three digits.
int TakeCount(std::string_view& text) {
  int count = 0;
  for (int i = 0; i < 3 && !text.empty() && IsDigit(text[0]); ++i) {
    count = count * 10 + (TakeOneOf(text, "0123456789") - '0');
  }
  return count;
}

Format TakeFormat(std::string_view& text) {
  Format format;
  format.align = TakeOneOf(text, "<>^");
  format.sign = TakeOneOf(text, "+- ");
  format.zeros = ConsumePrefix(text, "0");
  format.width = TakeCount(text);
  if (ConsumePrefix(text, ".")) format.precision = TakeCount(text);
  format.type = TakeOneOf(text, "dfegs");
  return format;
}

absl::StatusOr<std::string> SpellNumber(const Format& format, const Value& value) {
  ASSIGN_OR_RETURN(const Value number, ToNumber(value));
  if (format.type == 'd' && !number.integer()) {
    return Error("the format d needs an integer, not %s", Describe(value));
  }
  const int precision = format.precision < 0 ? 6 : format.precision;
  std::string text = ToText(number);
  if (format.type == 'f') text = absl::StrFormat("%.*f", precision, number.number());
  if (format.type == 'e') text = absl::StrFormat("%.*e", precision, number.number());
  if (format.type == 'g' || (format.type == 0 && format.precision >= 0)) {
    text = absl::StrFormat("%.*g", precision, number.number());
  }
  if (text[0] != '-' && (format.sign == '+' || format.sign == ' ')) text.insert(0, 1, format.sign);
  return text;
}

std::string FirstCodePoints(std::string_view text, size_t count) {
  size_t end = 0;
  for (; count > 0 && end < text.size(); --count) end += FirstCodePoint(text.substr(end)).size;
  return std::string(text.substr(0, end));
}

}  // namespace

absl::StatusOr<std::string> Format::Apply(const Value& value) const {
  if (value.is_null() || value.list() || value.map()) {
    return Error("%s cannot be put into text", Describe(value));
  }
  const bool numeric = type == 0 ? value.is_number() : type != 's';
  std::string text;
  if (numeric) {
    ASSIGN_OR_RETURN(text, SpellNumber(*this, value));
  } else {
    text = ToText(value);
    if (precision >= 0) text = std::string(FirstCodePoints(text, precision));
  }
  if (width == 0) return text;
  const size_t gap = width - std::min<size_t>(width, CountCodePoints(text));
  const char fill = zeros ? '0' : ' ';
  if (numeric && zeros && align == 0) return text.insert(IsDigit(text[0]) ? 0 : 1, gap, fill);
  const bool right = align == '>' || (align == 0 && numeric);
  const size_t before = right ? gap : align == '^' ? gap / 2 : 0;
  return text.insert(0, before, fill).append(gap - before, fill);
}

absl::StatusOr<Template> Template::Parse(std::string_view text, Braces braces,
                                         std::span<const Function> functions) {
  const std::string_view opener = braces == Braces::kDouble ? "{{" : "{";
  const std::string_view closer = braces == Braces::kDouble ? "}}" : "}";
  Template parsed = {.source = std::string(text)};
  std::string& pending = parsed.text_after;
  while (!text.empty()) {
    if (ConsumePrefix(text, Concat("\\", opener))) {
      pending += opener;
    } else if (text.starts_with("{{{") || !ConsumePrefix(text, opener)) {  // As in `\d{{{n}}}`.
      pending += text[0];
      text.remove_prefix(1);
    } else {
      ASSIGN_OR_RETURN(Expression expression, Expression::ParsePrefix(text, functions));
      text = TrimLeft(text);
      std::optional<Format> format;
      if (ConsumePrefix(text, ":")) format = TakeFormat(text);
      text = TrimLeft(text);
      if (!ConsumePrefix(text, closer)) {
        return Error("syntax error: expected %s%s at %s", format ? "a format such as .2f and " : "",
                     closer, text.empty() ? "the end" : Quoted(text));
      }
      parsed.parts.push_back({std::exchange(pending, ""), std::move(expression), format});
    }
  }
  return parsed;
}

absl::StatusOr<std::string> Template::Render(const Names& names) const {
  std::string text;
  for (const Part& part : parts) {
    ASSIGN_OR_RETURN(const Value value, part.expression.Evaluate(names));
    ASSIGN_OR_RETURN(const std::string spelled, part.format.value_or(Format()).Apply(value));
    Append(text, part.text_before, spelled);
    if (text.size() > kMaxRenderedBytes) {
      return Error("the text grows past the limit of %d MiB", kMaxRenderedBytes >> 20);
    }
  }
  return text + text_after;
}

std::vector<Reference> Template::References() const {
  std::vector<Reference> references;
  for (const Part& part : parts) {
    std::ranges::move(part.expression.References(), std::back_inserter(references));
  }
  return references;
}

}  // namespace benchsieve::expr
