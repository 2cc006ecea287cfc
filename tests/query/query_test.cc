#include "gmock/gmock.h"
#include "query/matcher.h"
#include "query/projection.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using testing::HasSubstr;

// Tries a query on `BenchmarkSort/size=64/dir=a/b-8` in ns/op, of the file `old`, on linux.
bool Matches(std::string_view text) {
  const absl::StatusOr<Query> query = ParseQuery(text);
  EXPECT_TRUE(query.ok()) << query.status();
  Catalog catalog;
  const Setting goos[] = {{catalog.texts.Intern("goos"), catalog.texts.Intern("linux")}};
  Matcher matcher(query.value_or(Query()), catalog);
  matcher.SetLabel("old");
  return matcher.Matches(catalog.configs.Intern(goos),
                         catalog.names.Intern("Sort/size=64/dir=a/b-8"),
                         catalog.units.Intern("ns/op"));
}

TEST(Query, Matches) {
  for (const char* query : {"*", ".name:Sort", "/size:64 AND goos:linux", "/gomaxprocs:(4 OR 8)",
                            ".file:old", ".unit:ns/op .unit:sec/op", "absent:\"\"", "--goos:linux",
                            "goos:x OR goos:/^l/ *", R"(".name":"\x53\157\u0072t")",
                            R"(.fullname:(/a\/b/) .fullname:/a[/]b/ .fullname:/(a/b)/)"}) {
    EXPECT_TRUE(Matches(query)) << query;
  }
  for (const char* query :
       {"-*", ".name:Sor", "/size:6", "-(goos:x OR goos:linux)", "* goos:x OR -*"}) {
    EXPECT_FALSE(Matches(query)) << query;
  }
}

TEST(Query, ErrorsPointAtThePlace) {
  EXPECT_EQ(MessageOf(ParseQuery("µ:1 goos:(a b)").status()),
            "syntax error: expected OR or \")\"\n    µ:1 goos:(a b)\n                ^");
  const std::pair<std::string, const char*> cases[] = {
      {"", "expected key:value"},     {"goos", "expected key:value"},
      {"(a:b", "is not closed"},      {"a:b)", "unexpected \")\""},
      {"a:", "expected a word"},      {"a:\"b", "missing end quote"},
      {R"(a:"\q")", "bad escape"},    {R"(a:"\ud800")", "bad escape"},
      {"a:/b", "missing \"/\""},      {"a:/b/c/", "text follows the regexp"},
      {"a:/b{2,1}/", "bad regexp"},   {".config:x", "only for projections"},
      {"\"\":x", "the key is empty"}, {std::string(100000, '('), "nested deeper than 200"}};
  for (const auto& [query, cause] : cases) {
    EXPECT_THAT(MessageOf(ParseQuery(query).status()), HasSubstr(cause));
  }
}

std::string Sorted(std::string_view projection, std::string_view values) {
  std::vector<std::string_view> list = Split(values, ' ');
  ParseProjection(projection).value().at(0).Sort(list);
  return Join(list, " ");
}

TEST(Projection, Orders) {
  EXPECT_EQ(Sorted("k", "b a 10 9"), "b a 10 9");
  EXPECT_EQ(Sorted("k@alpha", "b a 9 10"), "10 9 a b");
  EXPECT_EQ(Sorted("k@(c a b)", "a b c"), "c a b");
  EXPECT_EQ(Sorted("k@num", "big NaN 1Ki 1k 1000 x86 -2k 1.2.3 -3"),
            "-2k -3 x86 1000 1k 1Ki NaN 1.2.3 big");
  EXPECT_EQ(Sorted("k@num", "500ms 1s"), "1s 500ms");
  EXPECT_EQ(Sorted("k@value", "1s 500ms  0 1m"), " 0 500ms 1s 1m");
  EXPECT_EQ(Sorted("k@value", "NaN 10 9.5 -Inf"), "-Inf 9.5 10 NaN");
  EXPECT_EQ(Sorted("k@value", "9007199254740993 9007199254740992 +9007199254740994"),
            "9007199254740992 9007199254740993 +9007199254740994");
  EXPECT_EQ(Sorted("k@value", "9 10 1s"), "10 1s 9");
}

TEST(Projection, Errors) {
  const std::pair<const char*, const char*> cases[] = {{"a@size", "use first, alpha, num or value"},
                                                       {".unit", "only for queries"},
                                                       {".config@(a)", "no list of values"},
                                                       {"a@()", "expected a value"},
                                                       {"a@(x,y)", "spaces separate values"},
                                                       {",a", "expected a key"},
                                                       {"a,", "expected a key"}};
  for (const auto& [projection, cause] : cases) {
    EXPECT_THAT(MessageOf(ParseProjection(projection).status()), HasSubstr(cause));
  }
  EXPECT_EQ(ParseProjection("a, b@num /c").value().size(), 3);
}

TEST(NaturalLess, ComparesDigitsAsNumbers) {
  EXPECT_TRUE(NaturalLess("n=9", "n=10"));
  EXPECT_TRUE(NaturalLess("n=010/a", "n=10/b"));
  EXPECT_TRUE(NaturalLess("A", "A/b"));
  EXPECT_FALSE(NaturalLess("B1", "A2"));
}

}  // namespace
}  // namespace benchsieve
