#include "query/query_index.h"

#include <algorithm>
#include <random>

#include "gmock/gmock.h"
#include "query/matcher.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

std::string RandomQueryText(std::mt19937& random, int depth) {
  constexpr const char* kTests[] = {
      ".name:A", ".name:(B OR C)", "/n:1",      "/n:\"\"", ".fullname:B/n=2",
      "pkg:x",   "pkg:y",          ".name:/A/", ".unit:u", "*"};
  const auto operand = [&] { return RandomQueryText(random, depth - 1); };
  const auto kind = depth == 0 ? 0 : random() % 4;
  if (kind == 0) return kTests[random() % std::size(kTests)];
  if (kind == 1) return "-" + operand();
  const std::string first = operand();
  return Concat('(', first, kind == 2 ? " " : " OR ", operand(), ')');
}

TEST(QueryIndex, MissesNoQueryThatMatches) {
  std::mt19937 random(1);
  Catalog catalog;
  QueryIndex index;
  std::vector<Matcher> matchers, forgetful;
  for (int i = 0; i < 300; ++i) {
    const Query query = ParseQuery(RandomQueryText(random, 3)).value();
    index.Add(query);
    matchers.emplace_back(query, catalog);
    forgetful.emplace_back(query, catalog, Matcher::Keep::kLastAnswer);
  }
  const UnitId unit = catalog.units.Intern("u");
  for (const char* package : {"x", "y", "z"}) {
    const Setting setting = {catalog.texts.Intern("pkg"), catalog.texts.Intern(package)};
    const ConfigId config = catalog.configs.Intern({&setting, 1});
    for (const char* text : {"A", "A/n=1", "B/n=2", "C/n=1-8", "D"}) {
      const NameId name = catalog.names.Intern(text);
      const std::vector<size_t> candidates = index.Candidates(catalog, config, name);
      EXPECT_TRUE(std::ranges::adjacent_find(candidates, std::greater_equal()) == candidates.end());
      for (size_t i = 0; i < matchers.size(); ++i) {
        const bool matches = matchers[i].Matches(config, name, unit);
        EXPECT_EQ(forgetful[i].Matches(config, name, unit), matches) << i;
        EXPECT_TRUE(!matches || std::ranges::binary_search(candidates, i)) << i << ' ' << text;
      }
    }
  }
}

TEST(QueryIndex, LeavesOutTheQueriesForOtherNames) {
  Catalog catalog;
  QueryIndex index;
  for (const char* text :
       {".name:A", "pkg:x .name:B", ".name:/B/", ".name:(A OR C) .unit:u", "pkg:x"}) {
    index.Add(ParseQuery(text).value());
  }
  EXPECT_THAT(index.Candidates(catalog, catalog.configs.Intern({}), catalog.names.Intern("A")),
              testing::ElementsAre(0, 2, 3));
}

}  // namespace
}  // namespace benchsieve
