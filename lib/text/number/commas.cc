#include "text/number/commas.h"

#include <algorithm>
#include <vector>

#include "text/strings.h"

namespace benchsieve {
namespace {

bool Has(std::string_view text, char c) { return text.find(c) != std::string_view::npos; }

std::string_view WithoutSign(std::string_view number) {
  return number.substr(number.starts_with('-') || number.starts_with('+') ? 1 : 0);
}

// `1,5` of `-1,5E-03`.
std::string_view Mantissa(std::string_view number) {
  number = WithoutSign(number);
  const size_t e = number.find_first_of("eE");
  const bool has_exponent =
      e != std::string_view::npos && IsDigits(WithoutSign(number.substr(e + 1)));
  return has_exponent ? number.substr(0, e) : number;
}

bool IsGrouped(std::string_view number) {
  number = WithoutSign(number);
  const size_t dot = number.find('.');
  if (dot != std::string_view::npos && !IsDigits(number.substr(dot + 1))) return false;
  const std::vector<std::string_view> groups = Split(number.substr(0, dot), ',');
  // Nobody groups 250 as `0,250`.
  if (!IsDigits(groups[0]) || groups[0].size() > 3 || groups[0][0] == '0') return false;
  return std::all_of(groups.begin() + 1, groups.end(),
                     [](std::string_view group) { return group.size() == 3 && IsDigits(group); });
}

bool HasDecimalComma(std::string_view number) {
  const std::vector<std::string_view> halves = Split(Mantissa(number), ',');
  return halves.size() == 2 && IsDigits(halves[0]) && IsDigits(halves[1]);
}

}  // namespace

bool IsNumberWithComma(std::string_view text) {
  if (!Has(text, ',')) return false;
  text = Mantissa(text);
  return IsDigit(text.front()) && IsDigit(text.back()) &&
         text.find_first_not_of("0123456789,.") == std::string_view::npos;
}

void CommaSurvey::AddValue(std::string_view number, int64_t line) {
  if (Has(number, '.')) decimal_fits_ = false;
  if (!Has(number, ',')) return;
  if (!saw_comma()) {
    first_with_comma_ = number;
    first_comma_line_ = line;
  }
  grouping_fits_ = grouping_fits_ && IsGrouped(number);
  decimal_fits_ = decimal_fits_ && HasDecimalComma(number);
}

void CommaSurvey::AddCount(std::string_view number, int64_t line) {
  if (!Has(number, ',')) return;
  AddValue(number, line);
  decimal_fits_ = false;
}

std::optional<CommaMeaning> CommaSurvey::meaning() const {
  if (saw_comma() && grouping_fits_ == decimal_fits_) return std::nullopt;
  return grouping_fits_ ? CommaMeaning::kGrouping : CommaMeaning::kDecimal;
}

std::string WithoutCommas(std::string_view number, CommaMeaning meaning) {
  return Join(Split(number, ','), meaning == CommaMeaning::kDecimal ? "." : "");
}

}  // namespace benchsieve
