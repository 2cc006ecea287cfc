#include "expr/expression.h"

#include <random>

#include "expr/operators.h"
#include "expr/pattern.h"
#include "expr/template.h"
#include "gmock/gmock.h"
#include "text/strings.h"

namespace benchsieve::expr {
namespace {

using testing::HasSubstr;
using Cases = std::initializer_list<std::pair<std::string_view, std::string_view>>;

Map MapOf(std::initializer_list<Map::Entry> entries) {
  Map map;
  for (const auto& [key, value] : entries) map.Set(key, value);
  return map;
}

const Map& Data() {
  using namespace std::string_literals;
  static const Map data = MapOf({
      {"n", "4"s},
      {"version", "3.10"s},
      {"nothing", Value()},
      {"ms", List{30.0, Value(), int64_t{10}, "25.5"s}},
      {"rows", MapOf({{"b", MapOf({{"t", int64_t{2}}})},
                      {"c", MapOf({{"u", int64_t{9}}})},
                      {"8", MapOf({{"t", 0.5}, {"p99.9", int64_t{7}}})}})},
      {"loads", MapOf({{"x", int64_t{1}}, {"y", Value()}, {"z", int64_t{5}}})},
  });
  return data;
}

// The value as messages spell it, or `! error`.
std::string Evaluated(std::string_view text) {
  const absl::StatusOr<Expression> expression = Expression::Parse(text);
  if (!expression.ok()) return "! " + MessageOf(expression.status());
  const absl::StatusOr<Value> value = expression->Evaluate(NamesIn(Data()));
  return value.ok() ? Describe(*value) : "! " + MessageOf(value.status());
}

void ExpectValues(Cases cases) {
  for (const auto& [text, value] : cases) EXPECT_EQ(Evaluated(text), value) << text;
}

void ExpectErrors(Cases cases) {
  for (const auto& [text, error] : cases) {
    EXPECT_THAT(Evaluated(text), testing::AllOf(testing::StartsWith("! "), HasSubstr(error)))
        << text;
  }
}

// clang-format off
TEST(ExpressionTest, Arithmetic) {
  ExpectValues({
      {"1 + 2 * 3", "7"}, {"(1 + 2) * 3", "9"}, {"10 - 4 - 3", "3"}, {"6 / 2", "3.0"},
      {"-7 // 2", "-4"}, {"7 // -2", "-4"}, {"-7 % 3", "2"}, {"7 % -3", "-2"}, {"-7.5 % 2", "0.5"},
      {"1 // 0.1", "9.0"}, {"2 ^ 10", "1024"}, {"2 ^ -1", "0.5"}, {"-2 ^ 2", "4"}, {"- -+3", "3"},
      {"True + True", "2"}, {"\"4\" * 2", "8"}, {"1e3 + .5 + 5.", "1005.5"}, {"1e16", "1e+16"},
  });
}

TEST(ExpressionTest, IntegersStayExactUntilTheyOverflow) {
  ExpectValues({
      {"9007199254740992 + 1", "9007199254740993"}, {"2 ^ 62", "4611686018427387904"},
      {"2 ^ 64", "1.8446744073709552e+19"}, {"9223372036854775807 + 1", "9.223372036854776e+18"},
      {"(-2) ^ 63 // -1", "9.223372036854776e+18"}, {"(-2) ^ 63 % -1", "0"},
      {"9007199254740993 > 9007199254740992.0", "True"}, {"2.0 ^ 53 < 2 ^ 53 + 1", "True"},
      {"9223372036854775807 < 2 ^ 63", "True"}, {"1 ^ 9223372036854775807", "1"},
  });
}

TEST(ExpressionTest, ComparisonsAndLogic) {
  ExpectValues({
      {"1 < 2 <= 2 != 3", "True"}, {"1 < 3 < 2", "False"}, {"2 >= 2 > 1", "True"},
      {"1 == 1.0 == True", "True"}, {"\"1\" == 1", "False"}, {"'abc' < 'abd'", "True"},
      {"not 1 == 2", "True"}, {"2 and \"x\"", "True"}, {"0 or \"\" or nothing", "False"},
      {"True or False and False", "True"}, {"nothing == nothing", "True"},
      {"rows == rows", "True"}, {"rows.b == rows.c", "False"}, {"not rows", "False"},
  });
}

TEST(ExpressionTest, OperatorsWorkItemByItem) {
  ExpectValues({
      {"ms * 2", "[60.0, 20, 51.0]"}, {"[1, 2] + [3, 4,]", "[4, 6]"}, {"-[1, [2]]", "[-1, [-2]]"},
      {"15 < ms < 28", "[False, False, True]"}, {"not [0, 1]", "[True, False]"},
      {"[1] .. [2]", "[1, 2]"}, {"['a', 'b'] .. 1", R"(["a1", "b1"])"},
      {"1..2.0..True", "\"12.0True\""}, {"1 .. 0 ^ 2", "100"},
  });
}

TEST(ExpressionTest, PathsAndSlices) {
  ExpectValues({
      {"n", "4"}, {"ms", "[30.0, 10, 25.5]"}, {"ms.1", "null"}, {"ms[-1]", "25.5"},
      {"ms[n - 2]", "10"}, {"ms[1:]", "[10, 25.5]"}, {"ms[:-3]", "[30.0]"}, {"ms[9:99]", "[]"},
      {"rows.*.t", "[0.5, 2]"}, {"rows[1:].t", "[2]"}, {"rows.8[\"p99.9\"]", "7"},
      {"rows[8].t", "0.5"}, {"keys(rows).0", "8"}, {"rows.b.t..'s'", "\"2s\""},
  });
}

TEST(ExpressionTest, Functions) {
  ExpectValues({
      {"sum([1, True])", "2"}, {"sum([])", "0"}, {"avg([1, 3])", "2.0"}, {"min(ms)", "10"},
      {"max(ms)", "30.0"}, {"all([1, 0])", "False"}, {"any([1, 0])", "True"},
      {"[len(ms), len(rows), len('né')]", "[3, 3, 2]"}, {"keys(rows)", R"([8, "b", "c"])"},
      {"range(2, 5.0)", "[2, 3, 4]"}, {"range(5, 2)", "[]"}, {"round([2.5, 3.5, 7])", "[2, 4, 7]"},
      {"[floor(-1.5), ceil(1.2), round(1e300)]", "[-2, 2, 1e+300]"},
      {"round_dig(2.675, 2)", "2.67"}, {"round_dig(1250, -2)", "1200.0"}, {"sqrt(9)", "3.0"},
      {"[log(1000, 10), log(8, 2)]", "[3.0, 3.0]"}, {"int(['ff', '-0x10', 10], 16)", "[255, -16, 16]"},
      {"0 <= random() < 1", "True"}, {"random() == random()", "False"},
      {R"x(re_search("v(\d+)", "rev v12"))x", "12"}, {"re_search('b+', 'abbc')", "\"bb\""},
      {"re_search('z', 'a')", "\"\""}, {"re_search('(a)(b)', 'ab')", "\"a\""},
      {"replace('1,200,3', ',', '')", "12003"}, {"lower('Triad')", "\"triad\""},
      {"high_pass_filter(loads, 1)", R"({"z": 5})"},
      {"keys(low_pass_filter(rows, 2, 't'))", "[8]"},
      {"outliers([0, 0, 0, 0, 5], ['a', 'b', 'c', 'd', 'e'], 1.5)", R"({"e": 2.0})"},
      {"outliers([0.1, 0.1, 0.1], [1, 2, 3], 0.5)", "{}"},
  });
}

TEST(ExpressionTest, Quantities) {
  ExpectValues({
      {"quantity(['3.84ms', '250 us', '7µs', '5nsec'])", "[0.00384, 0.00025, 7e-06, 5e-09]"},
      {"quantity(['1.5m', '2h', '1:02.5', '1:00:00', '1m1.5s'])", "[90.0, 7200.0, 62.5, 3600.0, 61.5]"},
      {"quantity(['3 seconds', '2 milliseconds', '500ps', '1 hour'])", "[3.0, 0.002, 5e-10, 3600.0]"},
      {"quantity(['12.5k', '2 MB', '4KiB/s', '3 B/sec', '1e3k'])", "[12500.0, 2000000.0, 4096.0, 3.0, 1000000.0]"},
      {"quantity(['-1,234,567.5', 7, nothing])", "[-1234567.5, 7, null]"},
  });
  for (const std::string_view text : {"1,5", "0,125", "12,34,567", "3 parsecs", "ms", "", "1e999k"}) {
    EXPECT_THAT(Evaluated(Concat("quantity('", text, "')")), HasSubstr("expected a quantity"));
  }
}

TEST(ExpressionTest, RefusesBadSyntax) {
  ExpectErrors({
      {"1 +* 2", "syntax error: expected a value at \"* 2\""}, {"", "a value at the end"},
      {"1 2", "expected an operator"}, {"(1", "expected )"}, {"[1 2]", "a comma or ]"},
      {"2 ^ 3 ^ 2", "does not chain"}, {"'a", "not closed"}, {"3ms", "expected a number"},
      {"ms.", "a key, an index or *"}, {"ms[1", "expected ]"}, {"rows.*.*", "only one slice"},
      {"1 + not", "expected a value"}, {"summ(ms)", "unknown function \"summ\"; did you mean sum?"},
      {"mean(ms)", "use sum, min, max, avg"}, {"log(2)", "log takes 2 arguments, not 1"},
      {"low_pass_filter(1)", "at least 2"}, {"re_search('(?=a)', 'a')", "lookaround"},
  });
}

TEST(ExpressionTest, FailsOnBadData) {
  ExpectErrors({
      {"1 / 0", "division by zero"}, {"1.5 % 0", "division by zero"}, {"0 and 1 // 0", "division"},
      {"nothing * 2", "null is no number"}, {"'a' + 1", "\"a\" is no number"},
      {"1e308 * 10", "not a finite"}, {"(-8) ^ 0.5", "not a finite"}, {"sqrt(-1)", "sqrt: "},
      {"'1' < 2", "cannot compare"}, {"nothing < 2", "null cannot"}, {"nothing .. 1", "null cannot"},
      {"rows .. 1", "a map cannot"}, {"[1] + [1, 2]", "differ in length"}, {"ms.4", "no item 4"},
      {"loads.zz", "did you mean z?"}, {"rows.*.v", "no item v"}, {"n.*", "no list or map"},
      {"ms[0.5:]", "must be integers"}, {"ms[nothing:]", "must be integers"}, {"sum(1)", "a list"},
      {"max([])", "empty"}, {"avg([])", "empty"}, {"len(1)", "a list, a map or text"},
      {"keys(ms)", "a map"}, {"range(0, 1.5)", "an integer"}, {"range(0, 2 ^ 62)", "limit"},
      {"log(2, 0)", "base"}, {"log(2, 1)", "finite"}, {"int('9', 8)", "in base 8"},
      {"int('1', 99)", "from 2 to 36"}, {"replace('a', '', 'b')", "empty"}, {"lower(rows)", "text"},
      {"high_pass_filter(loads, 1, 't')", "a map of maps"}, {"outliers([1], [], 1)", "1 names"},
      {"absent", "unknown name absent"},
  });
}
// clang-format on

TEST(ExpressionTest, DeepNestingIsRefusedAndLongChainsWork) {
  for (const char opener : {'(', '[', '-'}) {
    EXPECT_THAT(Evaluated(std::string(100000, opener)), HasSubstr("deeper than the limit of 200"));
  }
  std::string sum = "0";
  for (int i = 0; i < 3000; ++i) sum += "+1";
  EXPECT_EQ(Evaluated(sum), "3000");
}

TEST(ExpressionTest, AValueCannotDoubleWithoutEnd) {
  const Expression twice = *Expression::Parse("[x, x]");
  Map names = MapOf({{"x", 1.0}});
  absl::StatusOr<Value> value = Value();
  for (int i = 0; i < 64 && (value = twice.Evaluate(NamesIn(names))).ok(); ++i) {
    names.Set("x", *value);
  }
  EXPECT_THAT(MessageOf(value.status()), HasSubstr("past the limit"));
}

TEST(ExpressionTest, FloorDivisionAndRemainderRebuildTheDividend) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 300; ++i) {
    const int64_t a = static_cast<int64_t>(random() % 2001) - 1000;
    const int64_t b = (static_cast<int64_t>(random() % 30) + 1) * (i % 2 == 0 ? 1 : -1);
    const int64_t quotient = *Apply(Operator::kFloorDivide, a, b)->integer();
    const int64_t remainder = *Apply(Operator::kRemainder, a, b)->integer();
    EXPECT_EQ(quotient * b + remainder, a);
    EXPECT_TRUE(b > 0 ? 0 <= remainder && remainder < b : b < remainder && remainder <= 0);
    EXPECT_EQ(Apply(Operator::kFloorDivide, static_cast<double>(a), b)->number(), quotient);
  }
}

TEST(ExpressionTest, ACallerAddsFunctionsAndSeesTheNames) {
  const Function added[] = {
      {"if", 3, 3, [](Arguments x) -> absl::StatusOr<Value> { return x[IsTrue(x[0]) ? 1 : 2]; }}};
  const Expression expression = *Expression::Parse("if(n > 3, rows.b[version], 0)", added);
  const std::vector<Reference> references = expression.References();
  ASSERT_EQ(references.size(), 3);
  EXPECT_EQ(references[1].name, "rows");
  EXPECT_EQ(references[1].path.size(), 1);
  EXPECT_EQ(ToText(*Expression::Parse("if(n > 3, 1, 0)", added)->Evaluate(NamesIn(Data()))), "1");
  EXPECT_EQ(ToText(*Expression::OfName("version").EvaluateKeepingText(NamesIn(Data()))), "3.10");
}

TEST(ValueTest, ConvertsOnlyPlainDecimals) {
  for (const auto& [text, value] : Cases{{"+3", "3"},
                                         {"007", "7"},
                                         {"\u00A0.5 \n", "0.5"},
                                         {"5.", "5.0"},
                                         {"1E3", "1000.0"},
                                         {"True", "True"},
                                         {"9223372036854775808", "9.223372036854776e+18"}}) {
    EXPECT_EQ(Describe(Convert(std::string(text))), value);
  }
  for (const char* text : {"true", "1_000", "1,000", "0x10", "nan", "inf", "1e999", "", "-", "e"}) {
    EXPECT_NE(Convert(std::string(text)).text(), nullptr) << text;
  }
}

TEST(ValueTest, ALargeMapKeepsItsOrderAndIsDescribedInBrief) {
  Map map;
  for (int64_t i = 99; i >= 0; --i) map.Set(std::to_string(i), i);
  map.Set("99", true);
  EXPECT_EQ(map.size(), 100);
  EXPECT_EQ(*map.Find("3")->integer(), 3);
  EXPECT_EQ(map.Find("100"), nullptr);
  EXPECT_THAT(Describe(map), testing::MatchesRegex(R"(\{"99": True, "98": 98, .{20,60}\.\.\.\})"));
}

std::string Rendered(std::string_view text) {
  const auto parsed = Template::Parse(text, Template::Braces::kDouble);
  const auto rendered = parsed.ok() ? parsed->Render(NamesIn(Data())) : parsed.status();
  return rendered.value_or("! " + MessageOf(rendered.status()));
}

TEST(TemplateTest, FormatsAsPythonDoes) {
  EXPECT_EQ(Rendered(R"({{n}} {{ n / 3 :.2f}} \{{n}} \d{{{n}}} {{'}}'}})"),
            R"(4 1.33 {{n}} \d{4} }})");
  EXPECT_EQ(Rendered("{{n:03d}}|{{-n:04}}|{{n:+}}|{{n:3}}|{{n:<3}}|{{n:^4}}"),
            "004|-004|+4|  4|4  | 4  ");
  EXPECT_EQ(Rendered("{{1234.5:.1e}}|{{0.5:g}}|{{'éab':4.2s}}|{{'a':>2}}|{{True}}"),
            "1.2e+03|0.5|éa  | a|True");
  EXPECT_EQ(Rendered("{{1.5:d}}"), "! the format d needs an integer, not 1.5");
  EXPECT_EQ(Rendered("{{nothing}}"), "! null cannot be put into text");
  EXPECT_EQ(Rendered("{{n"), "! syntax error: expected }} at the end");
  EXPECT_THAT(Rendered("{{n:x}}"), HasSubstr("expected a format"));
}

std::string Captured(std::string_view pattern, std::string_view line) {
  const absl::StatusOr<Pattern> compiled = Pattern::Compile(pattern);
  return compiled.ok() ? Describe(compiled->Capture(line)) : MessageOf(compiled.status());
}

TEST(PatternTest, ReadsPythonsSyntax) {
  EXPECT_EQ(Captured(R"((\w+)$)", "a b\n"), "\"b\"");
  EXPECT_EQ(Captured(R"(^\s*$)", "a\n"), "null");
  EXPECT_EQ(Captured(R"(b\Z)", "b\n"), "null");
  EXPECT_EQ(Captured(R"(a{,2})", "aaa"), "\"aa\"");
  EXPECT_EQ(Captured(R"([]$(?=]+\$\Q$(\E)", "]$=$$("), "\"]$=$$(\"");
  EXPECT_EQ(Captured(R"([[:digit:]$]+\101)", "1$A"), "\"1$A\"");
  EXPECT_EQ(Captured("(?<n>a)(b)?()", "a"), R"(["a", null, ""])");
}

TEST(PatternTest, RefusesWhatCouldTakeExponentialTime) {
  for (const char* text : {"(?=a)", "(?!a)", "(?<=a)", "(?<!a)"}) {
    EXPECT_THAT(Captured(text, ""), HasSubstr("lookaround"));
  }
  for (const char* text : {R"((a)\1)", "(?P<n>a)(?P=n)"}) {
    EXPECT_THAT(Captured(text, ""), HasSubstr("backreference"));
  }
  EXPECT_EQ(Captured("(a$", ""), "bad pattern \"(a$\": missing )");
  EXPECT_EQ(Captured("(a+)+b", std::string(10000, 'a')), "null");
}

}  // namespace
}  // namespace benchsieve::expr
