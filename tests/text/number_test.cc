#include <bit>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <random>

#include "gtest/gtest.h"
#include "text/number/commas.h"
#include "text/number/format.h"
#include "text/number/parse.h"

namespace benchsieve {
namespace {

using namespace std::chrono_literals;

TEST(ParseFloat, ReadsGoSpellings) {
  const std::pair<const char*, double> cases[] = {{"12", 12},
                                                  {"-.5", -0.5},
                                                  {"+5.", 5},
                                                  {"1E3", 1000},
                                                  {"1_000", 1000},
                                                  {"0x1p4", 16},
                                                  {"0X_1.8P1", 3},
                                                  {"1e-999", 0},
                                                  {"007", 7},
                                                  {"inf", INFINITY},
                                                  {"-Infinity", -INFINITY},
                                                  {"1e1_0", 1e10}};
  for (const auto& [text, value] : cases) {
    EXPECT_TRUE(ParseFloat(text).ok()) << text;
    EXPECT_EQ(ParseFloat(text).value, value) << text;
  }
  EXPECT_TRUE(std::isnan(ParseFloat("nAn").value));
}

TEST(ParseFloat, TellsBadSyntaxFromBadRange) {
  for (const char* text :
       {"",   ".",  "+",    "--1",  "+-1", "0x10", "0xp1", "0x1p", "1e",      "1e+",
        "_1", "1_", "1__0", "1_.5", "1,5", " 1",   "1 ",   "+nan", "infinit", "nan(1)"}) {
    EXPECT_EQ(ParseFloat(text).fault, NumberFault::kSyntax) << text;
  }
  for (const char* text : {"1e999", "-1.8e308", "0x1p1024"}) {
    EXPECT_EQ(ParseFloat(text).fault, NumberFault::kRange) << text;
  }
}

TEST(ParseInteger, TakesAllOfInt64AndNoMore) {
  EXPECT_EQ(ParseInteger("+007").value, 7);
  EXPECT_EQ(ParseInteger("-9223372036854775808").value, INT64_MIN);
  EXPECT_EQ(ParseInteger("9223372036854775808").fault, NumberFault::kRange);
  for (const char* text : {"", "-", "+-1", "1.0", "1_0", "0x1", "1e3"}) {
    EXPECT_EQ(ParseInteger(text).fault, NumberFault::kSyntax) << text;
  }
}

TEST(ParseDuration, ReadsGoSpellings) {
  EXPECT_EQ(ParseDuration("0"), 0ns);
  EXPECT_EQ(ParseDuration("1.5s"), 1500ms);
  EXPECT_EQ(ParseDuration("1h30m"), 90min);
  EXPECT_EQ(ParseDuration("-20µs"), -20us);
  EXPECT_EQ(ParseDuration("+.25h1.ns"), 15min + 1ns);
  EXPECT_EQ(ParseDuration("0.3333333333333333333333s"), 333333333ns);
  EXPECT_EQ(ParseDuration("-9223372036854775808ns"), std::chrono::nanoseconds::min());
  for (const char* text : {"", "1", "s", ".s", "1d", "1 s", "1s2", "inf", "9223372036854775808ns",
                           "99999999999999999999h"}) {
    EXPECT_EQ(ParseDuration(text), std::nullopt) << text;
  }
}

TEST(FormatNumber, SwitchesToAnExponentWhereGoDoes) {
  const std::pair<double, const char*> cases[] = {
      {100000, "100000"}, {1234567, "1.234567e+06"}, {0.0001, "0.0001"}, {0.00001, "1e-05"},
      {-0.0, "-0"},       {INFINITY, "+Inf"},        {NAN, "NaN"},       {1e100, "1e+100"}};
  for (const auto& [value, text] : cases) EXPECT_EQ(FormatShortest(value), text);
  EXPECT_EQ(FormatPlain(145492000), "145492000");
  EXPECT_EQ(FormatPlain(1e21), "1e+21");
  EXPECT_EQ(FormatChange(1.0482), "+4.82%");
  EXPECT_EQ(FormatChange(0.99999), "-0.00%");
  EXPECT_EQ(FormatFixed(-1.7e308, 10).size(), 321);
}

TEST(FormatNumber, ReadsBackAsTheSameDouble) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 5000; ++i) {
    const auto value = std::bit_cast<double>(random());
    if (std::isnan(value)) continue;
    ASSERT_EQ(ParseFloat(FormatShortest(value)).value, value);
    ASSERT_EQ(ParseFloat(FormatPlain(value)).value, value);
  }
}

std::optional<CommaMeaning> MeaningIn(std::initializer_list<std::string_view> values,
                                      std::string_view count = "1") {
  CommaSurvey survey;
  survey.AddCount(count);
  for (const std::string_view value : values) survey.AddValue(value);
  return survey.meaning();
}

TEST(CommaTest, AMeaningMustBeTheOnlyOneThatFits) {
  EXPECT_EQ(MeaningIn({"1,250", "12,5"}), CommaMeaning::kDecimal);
  EXPECT_EQ(MeaningIn({"0,250"}), CommaMeaning::kDecimal);
  EXPECT_EQ(MeaningIn({"-1,250E-03"}), CommaMeaning::kDecimal);
  EXPECT_EQ(MeaningIn({"1,250", "3.5"}), CommaMeaning::kGrouping);
  EXPECT_EQ(MeaningIn({"1,250,000"}), CommaMeaning::kGrouping);
  EXPECT_EQ(MeaningIn({"1,250"}, "2,000"), CommaMeaning::kGrouping);
  EXPECT_EQ(MeaningIn({"1,250", "7"}), std::nullopt);
  EXPECT_EQ(MeaningIn({"12,5", "3.5"}), std::nullopt);
  EXPECT_EQ(MeaningIn({"1.250,5"}), std::nullopt);
}

TEST(CommaTest, RewritesNumbers) {
  EXPECT_EQ(WithoutCommas("12,345.6", CommaMeaning::kGrouping), "12345.6");
  EXPECT_EQ(WithoutCommas("12,5", CommaMeaning::kDecimal), "12.5");
  EXPECT_TRUE(IsNumberWithComma("-1.234,5e3"));
  for (const char* text : {"", ",", "-,", "12", "1,", "a,1", "1, 2"}) {
    EXPECT_FALSE(IsNumberWithComma(text)) << text;
  }
}

// Values with few decimals, which fall on the ties of rounding, and their next neighbours.
std::vector<double> ShortDecimals() {
  std::mt19937_64 random(1);
  std::vector<double> values = {0, -0.0, 0.5, 1e9, 999'999'999'999.999, 1e12};
  while (values.size() < 20'000) {
    const double value =
        static_cast<double>(random() >> random() % 64) / std::pow(10, random() % 8);
    values.insert(values.end(),
                  {value, -value, std::nextafter(value, 0), std::nextafter(value, 1e99)});
  }
  return values;
}

TEST(FormatNumber, FixedRoundsAsPrintfDoes) {
  for (const double value : ShortDecimals()) {
    for (int decimals = 0; decimals < 8; ++decimals) {
      char expected[64];
      std::snprintf(expected, sizeof expected, "%.*f", decimals, value);
      ASSERT_EQ(FormatFixed(value, decimals), expected);
    }
  }
}

TEST(FormatNumber, PlainHasTheShortestDigits) {
  for (const double value : ShortDecimals()) {
    if (value != 0 && std::abs(value) < 1e-6) continue;
    char expected[64];
    char* const end =
        std::to_chars(expected, std::end(expected), value, std::chars_format::fixed).ptr;
    ASSERT_EQ(FormatPlain(value), std::string(expected, end));
  }
}

}  // namespace
}  // namespace benchsieve
