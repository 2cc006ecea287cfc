// What the pages say and draw. tests/browser tries how they behave.

#include <algorithm>

#include "re2/re2.h"
#include "tests/support/cli.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

// What the one group of `pattern` matches, each time.
std::vector<std::string> MatchesIn(const std::string& html, const std::string& pattern) {
  std::vector<std::string> matches;
  re2::StringPiece rest(html);
  const RE2 expression(pattern);
  for (std::string match; RE2::FindAndConsume(&rest, expression, &match);) matches.push_back(match);
  return matches;
}

// The heights of the dots of each side of a page's only card, from the top of its chart.
std::vector<std::vector<int>> DotDepths(const std::string& html) {
  std::vector<std::vector<int>> sides;
  const std::string chart = html.substr(html.find("<figure>"));
  for (const std::string& path : MatchesIn(chart, R"re(class="(?:dot|speck) \w+" d="([^"]*))re")) {
    std::vector<int>& depths = sides.emplace_back();
    for (const std::string& step : MatchesIn(path, R"(m\d+ ?(-?\d+)h0)")) {
      depths.push_back((depths.empty() ? 0 : depths.back()) + std::stoi(step));
    }
  }
  return sides;
}

class HtmlTest : public CliTest {
 protected:
  void WriteValues(const std::string& file, const std::vector<int>& values,
                   std::string_view unit = "ns/op") const {
    std::string text;
    for (const int value : values)
      Append(text, "BenchmarkA 1 ", std::to_string(value), ' ', unit, '\n');
    Write(file, text);
  }

  static std::string Heading(const std::string& html) {
    return MatchesIn(html, "<title>(.*) · benchsieve").at(0);
  }
};

TEST_F(HtmlTest, CompareLeadsWithItsTallyAndChartsTheWorstFirst) {
  const std::string html =
      Output({"-html", "--filter", ".unit:ns/op", "testdata/old.txt", "testdata/new.txt"});
  EXPECT_EQ(Heading(html), "2 worse: 1 better, 1 with no significant change");
  EXPECT_THAT(MatchesIn(html, R"(>([^<]*)</b></a>)"),
              testing::ElementsAre("+70.58%", "+18.02%", "~", "-68.36%"));
  EXPECT_THAT(
      MatchesIn(html, "<h3>(.*?)</h3>"),
      testing::ElementsAre("Count/words=10000-2", "Count/words=100-2", "Report-2", "Rank-2"));
}

TEST_F(HtmlTest, SamplesAreDrawnInTheOrderTaken) {
  WriteValues("a", {150, 100, 200});
  WriteValues("b", {200, 175, 125, 100});
  for (const char* command : {"compare", "gate"}) {
    // The chart has 104 pixels, and 4 are spare at each end.
    EXPECT_THAT(DotDepths(Run({command, "--format", "html", "a", "b"}).out),
                testing::ElementsAre(testing::ElementsAre(52, 100, 4),
                                     testing::ElementsAre(4, 28, 76, 100)))
        << command;
  }
}

TEST_F(HtmlTest, ManySamplesAreThinnedButKeepBothModesAndTheOutlier) {
  std::vector<int> values(10'000);
  for (size_t i = 0; i < values.size(); ++i) values[i] = i % 2 == 0 ? 100 : 150;
  values[777] = 200;
  WriteValues("a", values);
  const std::string html = Output({"-html", "a"});
  EXPECT_THAT(html, testing::HasSubstr("thinned to 250 samples a side"));
  EXPECT_THAT(html, testing::HasSubstr(">200n</text>"));
  const std::vector<int> depths = DotDepths(html).at(0);
  EXPECT_THAT(std::ranges::count(depths, 100), testing::AllOf(testing::Gt(90), testing::Lt(160)));
  EXPECT_THAT(std::ranges::count(depths, 52), testing::AllOf(testing::Gt(90), testing::Lt(160)));
}

TEST_F(HtmlTest, SaysPlainlyWhenNothingCanBeTold) {
  WriteValues("a", {100});
  WriteValues("b", {900});
  EXPECT_THAT(Output({"-html", "a", "b"}), testing::HasSubstr("Too few samples in 1 comparison"));
  EXPECT_EQ(Heading(Output({"-html", "a"})), "1 result: with nothing to compare to");
  EXPECT_EQ(Heading(Run({"-html", "--filter", ".name:B", "a", "b"}).out), "No result matches");
  EXPECT_THAT(Output({"-html", "--changed", "a", "b"}), testing::HasSubstr("Not shown: 1 row"));
}

TEST_F(HtmlTest, ARiseFromZeroIsCharted) {
  WriteValues("a", {0, 0, 0, 0, 0}, "allocs/op");
  WriteValues("b", {2, 2, 2, 2, 2}, "allocs/op");
  for (const char* command : {"compare", "gate"}) {
    EXPECT_THAT(Run({command, "--format", "html", "a", "b"}).out,
                testing::HasSubstr(R"(d="m1000 12h0"/></svg></svg><b class="worse">from 0</b>)"));
  }
}

TEST_F(HtmlTest, GateListsWhatHasNoSamplesAndKeepsItsStatus) {
  Write("a", "BenchmarkA 1 5 allocs/op\nBenchmarkOld 1 5 allocs/op\n");
  Write("b", "BenchmarkA 1 5 allocs/op\nBenchmarkYoung 1 5 allocs/op\n--- FAIL: BenchmarkBad\n");
  const CliResult gate = Run({"gate", "--format", "html", "a", "b"});
  EXPECT_EQ(gate.status, 1);
  EXPECT_EQ(Heading(gate.out), "FAIL: 1 failed (1 unchanged, 1 new, 1 gone)");
  EXPECT_THAT(
      MatchesIn(gate.out, "<h2>(.*?)</h2>"),
      testing::ElementsAre("Failed", "Changes", "New", "Gone", "Perhaps renamed", "Samples"));
}

TEST_F(HtmlTest, ASavedPageHasTheSamplesToo) {
  const CliResult saved =
      Shell("benchsieve gate --save html=page testdata/old.txt testdata/new.txt >text; cat page");
  EXPECT_EQ(saved.out,
            Run({"gate", "--format", "html", "testdata/old.txt", "testdata/new.txt"}).out);
  EXPECT_THAT(saved.out, testing::HasSubstr("<figure>"));
}

// Links into older reports must hold, so the ids may not change. The part after the name is the
// CRC-32 of "A\nsec/op", and that after the dot is the CRC-32 of "pkg\none\n".
TEST_F(HtmlTest, ACardsIdComesFromItsNameUnitAndKeys) {
  Write("alone", "pkg: one\nBenchmarkA 1 5 ns/op\n");
  Write("both", "pkg: one\nBenchmarkA 1 5 ns/op\npkg: two\nBenchmarkA 1 5 ns/op\n");
  for (const char* command : {"compare", "gate"}) {
    const auto ids = [&](const char* file) {
      return MatchesIn(Run({command, "--format", "html", file, file}).out, "<article id=.([^\"]*)");
    };
    EXPECT_THAT(ids("alone"), testing::ElementsAre("A-50e39a62")) << command;
    EXPECT_THAT(ids("both"), testing::Contains("A-50e39a62.c6d10626")) << command;
  }
}

TEST_F(HtmlTest, RunDrawsItsRounds) {
  const CliResult run = Run({"run", "--rounds", "5", "--format", "html", "true", "true "});
  EXPECT_THAT(run.out, testing::StartsWith("<!DOCTYPE html>")) << run.err;
  EXPECT_THAT(DotDepths(run.out).at(0), testing::SizeIs(5));
}

TEST_F(HtmlTest, UsersTextStaysText) {
  const std::string markup = "</script><img src=x>";
  const std::string row = Concat(R"({"name": ")", markup, R"(", "unit": "<img>/op", "value": )");
  Write("<img>a", "[" + row + "1}]");
  Write("<img>b", "[" + row + "2}]");
  Write("c", "pkg: <img>\nBenchmarkA<img>\x01\xff 1 1 ns/op\nBenchmarkB<img> 1 1 ns/op\n");
  Write("d", "pkg: <img>\nBenchmarkA<img>\x01\xff 1 2 ns/op\n--- FAIL: BenchmarkC<img>\n");
  for (const char* command : {"compare", "gate"}) {
    for (const auto& [base, next] : {std::pair("<img>a", "<img>b"), std::pair("c", "d")}) {
      const CliResult page = Run({command, "--format", "html", base, next});
      EXPECT_THAT(page.out, testing::HasSubstr("&lt;img")) << page.err;
      EXPECT_EQ(page.out.find("<img"), kNowhere);
      EXPECT_EQ(page.out.find_first_of("\x01\xff"), kNowhere);
    }
  }
}

}  // namespace
}  // namespace benchsieve
