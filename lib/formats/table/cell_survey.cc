#include "formats/table/cell_survey.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <optional>

#include "formats/common/lines.h"
#include "formats/table/header_unit.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

constexpr size_t kMostDistinctKept = 4096;

// The significant digits of a number above zero.
std::string SignificantDigits(double number) {
  char text[32];
  const char* const end =
      std::to_chars(text, std::end(text), number, std::chars_format::scientific).ptr;
  std::string digits(static_cast<const char*>(text), end);
  digits.resize(digits.find('e'));
  std::erase(digits, '.');
  return digits;
}

bool IsPowerOfTwo(double number) {
  int exponent = 0;
  return std::frexp(number, &exponent) == 0.5;
}

}  // namespace

void CellSurvey::Add(std::string_view cell, CommaMeaning commas) {
  const bool is_first = rows_++ == 0;
  if (cell.empty()) return;
  ++filled_;
  starts_with_digits_ &= IsDigit(cell[0]);
  const std::optional<Quantity> quantity = QuantityIn(cell);
  if (is_first) starts_with_text_ = !quantity || quantity->number != cell;
  if (!quantity) return AddText(cell);
  ++numbers_;
  has_units_ |= !quantity->unit.empty();
  const bool has_comma = quantity->number.find(',') != kNowhere;
  has_commas_ |= has_comma;
  const double number = (has_comma ? ParseFloat(WithoutCommas(quantity->number, commas))
                                   : ParseFloat(quantity->number))
                            .value;
  if (std::isfinite(number)) AddNumber(number);
}

void CellSurvey::AddNumber(double number) {
  is_whole_ &= number == std::floor(number);
  ascends_ &= number >= most_;
  least_ = std::min(least_, number);
  most_ = std::max(most_, number);
  if (distinct_.contains(number)) return;
  if (distinct_.size() < kMostDistinctKept) distinct_.insert(number);
  const double size = std::abs(number);
  if (!is_short_ || size == 0 || IsPowerOfTwo(size) || IsPowerOfTwo(size / 3)) return;
  const std::string digits = SignificantDigits(size);
  const bool is_round = digits.size() == 1 || digits == "25" || digits == "75" || digits == "125" ||
                        (digits == "15" && size >= 15);
  is_round_ &= is_round;
  is_short_ = is_round || digits.size() == 2;
}

void CellSurvey::AddText(std::string_view cell) {
  const bool is_first = filled_ == numbers_ + 1;
  if (!has_text_after_fraction_ && IsDigit(cell[0])) {
    static const Pattern fraction(R"(\d+\.\d+ +[^\d.]+)");
    has_text_after_fraction_ = !fraction.Match(cell).empty();
  }
  if (is_first) first_text_ = cell;
  has_several_texts_ |= cell != first_text_;
  if (dates_ + 1 == filled_) {
    static const Pattern date(
        R"((?:\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]\d{4})(?:[T ].*)?)");
    dates_ += date.Match(cell).empty() ? 0 : 1;
  }
  if (!has_one_stem_) return;
  std::string stem(cell);
  std::erase_if(stem, IsDigit);
  if (is_first) stem_ = stem;
  has_one_stem_ = stem == stem_;
}

size_t CellSurvey::Distinct() const {
  return distinct_.size() < kMostDistinctKept ? distinct_.size() : numbers_;
}

bool CellSurvey::CountsUp() const {
  if (!HasNumbers()) return has_one_stem_;
  return numbers_ == filled_ && is_whole_ && most_ - least_ < 2 * static_cast<double>(Distinct());
}

bool CellSurvey::MayBeClock() const {
  const auto fits = [&](double second) {
    return least_ >= 1.2e9 * second && most_ <= 2.5e9 * second;
  };
  return HasNumbers() && ascends_ && (fits(1) || fits(1e3));
}

}  // namespace benchsieve::formats
