// Sums up the cells of one column of a generic table, to see whether they fit its header.
#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_set.h"
#include "text/number/commas.h"

namespace benchsieve::formats {

class CellSurvey {
 public:
  // `commas` is a guess, which is good enough to tell what kind of numbers these are.
  void Add(std::string_view cell, CommaMeaning commas);

  bool IsEmpty() const { return filled_ == 0; }
  // Numbers may have units.
  bool HasNumbers() const { return numbers_ > 0; }
  bool IsMostlyNumbers() const { return HasNumbers() && 2 * numbers_ >= filled_; }
  bool HasUnits() const { return has_units_; }
  bool HasCommas() const { return has_commas_; }
  bool IsDates() const { return dates_ > 0 && dates_ == filled_; }
  // True for texts such as `0:01:23` and `1 234`, which may be meant as numbers.
  bool StartsWithDigits() const { return filled_ > 0 && starts_with_digits_; }
  // True if the first row has a text here, and no plain number.
  bool StartsWithText() const { return starts_with_text_; }

  // True if some text, such as `3.5 gigs`, starts with a fraction.
  bool HasTextAfterFraction() const { return has_text_after_fraction_; }
  bool HasSeveralTexts() const { return has_several_texts_; }

  // The rest is about the numbers.
  bool IsWhole() const { return is_whole_; }
  // Such numbers as people choose: 3, 50, 250, 0.1, 768, 4096.
  bool IsRound() const { return is_round_; }
  // Round, or of two digits.
  bool IsShort() const { return is_short_; }
  double least() const { return least_; }
  double most() const { return most_; }
  // On average, each comes twice or more.
  bool Repeats() const { return 2 * Distinct() <= numbers_; }
  // There are three values or more, and none is below the one before it.
  bool Ascends() const { return ascends_ && Distinct() >= 3; }
  // True for 1, 2, 3, perhaps with gaps and again and again, and for `run1`, `run2`.
  bool CountsUp() const;
  // True for the seconds or milliseconds since 1970.
  bool MayBeClock() const;

 private:
  void AddNumber(double number);
  void AddText(std::string_view cell);
  size_t Distinct() const;

  size_t rows_ = 0;
  size_t filled_ = 0;
  size_t numbers_ = 0;
  size_t dates_ = 0;
  bool has_units_ = false;
  bool has_commas_ = false;
  bool starts_with_digits_ = true;
  bool starts_with_text_ = false;
  std::string first_text_;
  bool has_text_after_fraction_ = false;
  bool has_several_texts_ = false;
  std::string stem_;  // The first text without its digits.
  bool has_one_stem_ = true;

  bool is_whole_ = true;
  bool is_round_ = true;
  bool is_short_ = true;
  bool ascends_ = true;
  double least_ = std::numeric_limits<double>::infinity();
  double most_ = -std::numeric_limits<double>::infinity();
  absl::flat_hash_set<double> distinct_;  // The first few.
};

}  // namespace benchsieve::formats
