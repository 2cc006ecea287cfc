// Decides whether the commas in a file's numbers group thousands or mark decimals. One number such
// as `1,250` cannot tell, so the decision rests on all numbers of the file.
//
//   CommaSurvey survey;
//   for (std::string_view value : values) survey.AddValue(value);
//   const std::optional<CommaMeaning> meaning = survey.meaning();
//   if (meaning) ParseFloat(WithoutCommas(values[0], *meaning));
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace benchsieve {

enum class CommaMeaning {
  kGrouping,  // `12,345.6`
  kDecimal,   // `12,5`
};

// True for digits with at least one comma among them, and perhaps a sign, dots and an exponent.
// Such a text is meant as a number, even if no meaning fits it.
bool IsNumberWithComma(std::string_view text);

class CommaSurvey {
 public:
  // Give it every number of the file, those without a comma too.
  void AddValue(std::string_view number, int64_t line = 0);
  // The same for a number that must be whole.
  void AddCount(std::string_view number, int64_t line = 0);

  bool saw_comma() const { return !first_with_comma_.empty(); }
  bool grouping_fits() const { return grouping_fits_; }
  bool decimal_fits() const { return decimal_fits_; }

  // An error can point at the first number that has a comma.
  const std::string& first_with_comma() const { return first_with_comma_; }
  int64_t first_comma_line() const { return first_comma_line_; }

  // Nothing if there are commas and both meanings fit them, or neither.
  std::optional<CommaMeaning> meaning() const;

 private:
  std::string first_with_comma_;
  int64_t first_comma_line_ = 0;
  bool grouping_fits_ = true;
  bool decimal_fits_ = true;
};

// `number` as ParseFloat takes it.
std::string WithoutCommas(std::string_view number, CommaMeaning meaning);

}  // namespace benchsieve
