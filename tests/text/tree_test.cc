#include <random>

// The YAML and JSON trees.
#include <cmath>

#include "gmock/gmock.h"
#include "text/json/value.h"
#include "text/strings.h"
#include "text/yaml/node.h"

namespace benchsieve {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

// `{key@LINE=value ...}`, with quoted scalars in quotes.
std::string Sketch(const YamlNode& node) {
  if (node.is_null()) return "~";
  if (node.is_scalar()) return node.quoted ? Concat("'", node.text, "'") : node.text;
  std::vector<std::string> items;
  items.reserve(node.items.size());
  for (const YamlNode& item : node.items) {
    const std::string key = Concat(item.key, "@", std::to_string(item.key_line), "=");
    items.push_back((node.is_map() ? key : "") + Sketch(item));
  }
  return Concat(node.is_map() ? "{" : "[", Join(items, " "), node.is_map() ? "}" : "]");
}

std::string Yaml(std::string_view text) {
  const absl::StatusOr<YamlNode> root = ParseYaml(text, "a.yaml");
  return root.ok() ? Sketch(*root) : MessageOf(root.status());
}

TEST(YamlTest, KeepsOrderSpellingAndLines) {
  EXPECT_EQ(Yaml("z: 007\n\n# note\na: ['true', true, ~, 'null']\nm:\nb: |\n  x\n"),
            "{z@1=007 a@4=['true' true ~ 'null'] m@5=~ b@6='x\n'}");
  EXPECT_EQ(Yaml(""), "~");
  EXPECT_EQ(Yaml("---\na: 1\n---\n"), "{a@2=1}");

  const YamlNode root = *ParseYaml("a:\n\nb:\n  - x\n", "");
  EXPECT_EQ(root.Find("a")->line, 1);
  EXPECT_EQ(root.Find("b")->line, 4);
  EXPECT_EQ(root.Find("c"), nullptr);
  EXPECT_EQ(root.Find("b")->Find(""), nullptr);
  EXPECT_EQ(root.Find("b")->Describe(), "a list");
}

TEST(YamlTest, ReadsMarksAndAnyLineEnd) {
  const std::string clean = Yaml("a: 1\nb: |\n  x\n  y\n");
  EXPECT_EQ(Yaml("\xEF\xBB\xBF"
                 "a: 1\r\nb: |\r\n  x\r\n  y\r\n"),
            clean);
  EXPECT_EQ(Yaml("a: 1\rb: |\r  x\r  y\r"), clean);
  EXPECT_EQ(Yaml(std::string_view("\xFF\xFE"
                                  "a\0:\0 \0x\0",
                                  10)),
            "{a@1=x}");
}

TEST(YamlTest, ExpandsAliasesAndMerges) {
  EXPECT_EQ(Yaml("a: &m {x: 1, y: 2}\nb: {y: 3, <<: *m}\nc: *m"),
            "{a@1={x@1=1 y@1=2} b@2={y@2=3 x@1=1} c@3={x@1=1 y@1=2}}");
  EXPECT_EQ(Yaml("<<: [{x: 1}, {x: 2, y: 2}]"), "{x@1=1 y@1=2}");
  EXPECT_EQ(Yaml("<<: x"), "a.yaml:1: << takes a map, or a list of maps");
}

TEST(YamlTest, ErrorsGiveTheLineAndTheWayOut) {
  EXPECT_EQ(Yaml("a: 1\nb: 2\na: 3"), "a.yaml:3: the key \"a\" is repeated; it is on line 1 too");
  EXPECT_THAT(Yaml("a:\n  b: \"\\d\""), HasSubstr(":2: unknown escape character: d; put text"));
  EXPECT_THAT(Yaml("a:\n  b: c: d"), StartsWith("a.yaml:2: illegal map value; check"));
  EXPECT_THAT(Yaml("a: 'open\nb: 1\n"), HasSubstr("a quote is not closed"));
  EXPECT_THAT(Yaml("a: {{x}}"), HasSubstr(":1: a key must be text, but this is a map"));
  EXPECT_THAT(Yaml("a:\n\u00A0 b: 1"), HasSubstr(":2: a no-break space"));
  EXPECT_THAT(Yaml("```yaml\na: 1"), HasSubstr("remove the Markdown fence"));
  EXPECT_THAT(Yaml("a: !ok then"), HasSubstr("as a tag"));
  EXPECT_EQ(Yaml("a: 1\n---\nb: 2"), "a.yaml:3: more follows the end of the document");
  EXPECT_THAT(Yaml(","), StartsWith("a.yaml:1: "));
  EXPECT_EQ(Yaml("a: &a [*a]"), "a.yaml:1: an alias refers to what holds it");
}

TEST(YamlTest, RefusesDeepNestingAndAliasBombs) {
  EXPECT_EQ(Yaml(std::string(5000, '[')), "a.yaml:1: nested deeper than the limit of 100");
  std::string bomb = Concat("a0: &a0 ", std::string(100000, 'x'), "\n");
  std::string tower = "a0: &a0 x\n";
  for (int i = 1; i < 200; ++i) {
    bomb += absl::StrFormat("a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    tower += absl::StrFormat("a%d: &a%d [*a%d]\n", i, i, i - 1);
  }
  EXPECT_THAT(Yaml(bomb), HasSubstr("aliases expand past the limit of 32 MiB"));
  EXPECT_THAT(Yaml(tower), HasSubstr("nested deeper"));
}

TEST(JsonTest, KeepsOrderSpellingAndPrecision) {
  const std::string text =
      "\xEF\xBB\xBF{\"z\": 1.50, \"a\": [true, null, \"\\u00e9\"],\n"
      "\"big\": 9007199254740993, \"z\": 1e3, \"huge\": 9223372036854775808}";
  const JsonValue root = *ParseJson(text, "a.json");
  ASSERT_EQ(root.items().size(), 5);
  EXPECT_EQ(root.items()[0].key(), "z");
  EXPECT_EQ(root.items()[0].text(), "1.50");
  EXPECT_EQ(root.items()[0].AsInteger(), std::nullopt);
  EXPECT_EQ(root["z"].AsInteger(), 1000);
  EXPECT_EQ(root["big"].AsInteger(), 9007199254740993);
  EXPECT_EQ(root["huge"].AsInteger(), std::nullopt);
  EXPECT_EQ(root["huge"].AsNumber(), 0x1p63);
  EXPECT_EQ(root["a"].items()[0].AsBool(), true);
  EXPECT_EQ(root["a"].items()[0].key(), "");
  EXPECT_TRUE(root["a"].items()[1].is_null());
  EXPECT_EQ(root["a"].items()[2].AsString(), "é");
  EXPECT_EQ(LineAtOffset(text, root["a"].offset()), 1);
  EXPECT_EQ(LineAtOffset(text, root["big"].offset()), 2);
}

TEST(JsonTest, TakesNumbersThatAreNotFinite) {
  const JsonValue root = *ParseJson(R"({"a": NaN, "b": -Infinity, "c": -NaN})", "");
  EXPECT_TRUE(std::isnan(*root.NumberAt("a")));
  EXPECT_EQ(*root.NumberAt("b"), -INFINITY);
  EXPECT_TRUE(std::isnan(*root.NumberAt("c")));
  EXPECT_EQ(root["a"].AsInteger(), std::nullopt);
}

TEST(JsonTest, AccessorsCheckTheKind) {
  const JsonValue root = *ParseJson(R"({"s": "1", "list": [1]})", "");
  EXPECT_FALSE(root["list"]["x"]["y"].exists());
  EXPECT_EQ(root["s"].AsNumber(), std::nullopt);
  EXPECT_EQ(*root.StringAt("s"), "1");
  EXPECT_EQ(root.ArrayAt("list")->size(), 1);
  EXPECT_EQ(root.NumberAt("s").status().message(), "\"s\" should be a number, but is a string");
  EXPECT_EQ(root.ArrayAt("t").status().message(), "\"t\" should be an array, but is missing");
}

TEST(JsonTest, ReadsOneValueFromAnOffset) {
  const JsonPrefix first = ParseJsonPrefix("log: {\"a\": 1} [2,]", 4);
  EXPECT_EQ(first.value["a"].AsInteger(), 1);
  EXPECT_EQ(first.end, 13);
  const JsonPrefix second = ParseJsonPrefix("log: {\"a\": 1} [2,]", first.end);
  EXPECT_EQ(second.error, "expected a value");
  EXPECT_EQ(second.end, 17);
}

TEST(JsonTest, ErrorsGiveTheLine) {
  const auto error = [](std::string_view text) { return MessageOf(ParseJson(text, "a").status()); };
  EXPECT_EQ(error("{\n\"a\" 1}"), "a:2: invalid JSON: expected a colon");
  EXPECT_EQ(error("[1,\n2\n"), "a:2: invalid JSON: the text ends too soon");
  EXPECT_EQ(error("1\n\n2"), "a:3: invalid JSON: more follows the end of the document");
  EXPECT_EQ(error("[9e308]"), "a:1: invalid JSON: a number is malformed or too large");
  EXPECT_EQ(error(""), "a:1: invalid JSON: the text ends too soon");
  EXPECT_EQ(error(std::string(100000, '[')),
            "a:1: invalid JSON: nested deeper than the limit of 200");
}

std::string Outline(const JsonValue& value, std::string_view text) {
  std::string outline = absl::StrFormat("%s=%d:%s@%d(", value.key(), static_cast<int>(value.kind()),
                                        value.text(), LineAtOffset(text, value.offset()));
  for (const JsonValue& item : value.items()) outline += Outline(item, text);
  return outline + ")";
}

TEST(Json, StreamedRowsEqualThoseOfTheTreeWhateverTheDamage) {
  std::mt19937 random(1);
  constexpr std::string_view kBytes = "\"\\{}[],: \n\x01-+.e09a\xc3";
  int valid = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    std::string row = "{\n \"name\": \"a/1\",\n \"n\": 10, \"t\": -1.25e+02,\"z\":0\n}";
    row.replace(random() % row.size(), random() % 2, 1, kBytes[random() % kBytes.size()]);
    const std::string text = "{\"rows\": [{\"a\": 1}, " + row + ", {\"b\": \"\"}]}";
    std::string streamed, whole;
    const auto take = [&](const JsonValue& item) { streamed += Outline(item, text); };
    const JsonPrefix quick = ParseJsonPrefix(text, 0, {"rows", take});
    const JsonPrefix plain = ParseJsonPrefix(text);
    ASSERT_EQ(quick.error, plain.error) << text;
    ASSERT_EQ(quick.end, plain.end) << text;
    if (!plain.ok()) continue;
    for (const JsonValue& item : plain.value["rows"].items()) whole += Outline(item, text);
    ASSERT_EQ(streamed, whole) << text;
    ++valid;
  }
  EXPECT_GT(valid, 1000);
}

}  // namespace
}  // namespace benchsieve
