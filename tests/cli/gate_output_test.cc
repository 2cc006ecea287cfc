#include "pugixml.hpp"
#include "tests/support/cli.h"
#include "tests/support/samples.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class GateOutputTest : public CliTest {
 protected:
  GateOutputTest() {
    const std::string odd = "::error::<b>|`&##[x]%\xff";
    Write("base", SteadyLines("Same", 100) + SteadyLines(odd, 100) + SteadyLines("Worst", 100) +
                      SteadyLines("Doubt", 100) + SteadyLines("Gone", 1));
    Write("new", SteadyLines("Same", 100) + SteadyLines(odd, 130) + SteadyLines("Worst", 200) +
                     SteadyLines("Doubt", 105.5));
  }

  void WriteLargeSuite() const {
    Shell(
        "for n in 1 2; do seq 3000 | sed \"s/.*/BenchmarkWithAVeryLongName& 1 $n allocs\\/op/\" > "
        "$n; done; "
        "echo 'BenchmarkAdded 1 1 u' >> 2");
  }
};

TEST_F(GateOutputTest, TextHasTheWorstFirstAndCountsTheUnchanged) {
  const std::string text = Run({"gate", "base", "new"}).out;
  EXPECT_THAT(text, StartsWith("FAIL: 2 regressed (1 suspect, 1 unchanged, 1 gone)\n"));
  EXPECT_THAT(text, ContainsRegex("Regressed\n  \\+100.00%.*Worst\n   \\+30.00%.*Suspect\n.*Doubt "
                                  "+take about [0-9]+ repetitions"));
  EXPECT_THAT(text, AllOf(Not(HasSubstr("Same")), Not(HasSubstr("##["))));
  EXPECT_THAT(text, HasSubstr("  benchsieve run --rev main --only Worst --only "
                              "'::error::<b>|`&##\\[x]%\\xff' --only Doubt --harness COMMAND\n"));
  EXPECT_THAT(Run({"gate", "--all", "base", "new"}).out, HasSubstr("Same"));
}

TEST_F(GateOutputTest, JsonHasEveryComparison) {
  const std::string json = Shell("benchsieve gate --format json base new | tr -d ' \\n'").out;
  EXPECT_THAT(json, StartsWith(R"({"version":1,"command":"gate","outcome":"fail",)"));
  EXPECT_THAT(
      json,
      HasSubstr(
          R"("counts":{"regressed":2,"improved":0,"unchanged":1,"inconclusive":1,"suspect":1,)"));
  EXPECT_THAT(json, HasSubstr(R"("gone":[{"name":"Gone","keys":{},"units":null,"fails":false}])"));
  EXPECT_THAT(json,
              AllOf(HasSubstr(R"("advice":{"kind":"repeat",)"), HasSubstr(R"("name":"Same")")));
}

TEST_F(GateOutputTest, JunitIsWellFormedAndCountsItsCases) {
  EXPECT_EQ(Run({"gate", "--save", "junit=gate.xml", "--strict", "base", "new"}).status, 1);
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(folder().Read("gate.xml").c_str()));
  const pugi::xml_node suite = document.child("testsuites").child("testsuite");
  EXPECT_EQ(suite.attribute("tests").as_int(), 5);
  EXPECT_EQ(suite.attribute("failures").as_int(), 3);
  EXPECT_EQ(document.select_nodes("//testcase/failure").size(), 3);
  EXPECT_TRUE(suite.find_child_by_attribute("name", "::error::<b>|`&##[x]%\\xff sec/op"));

  EXPECT_THAT(Run({"gate", "--save", "json=no/such", "base", "new"}).err,
              HasSubstr("no/such: cannot write"));
  EXPECT_THAT(Refusal({"gate", "--save", "gate.xml", "base", "new"}),
              HasSubstr("is not FORMAT=PATH"));
}

TEST_F(GateOutputTest, MarkdownKeepsTextAsTextAndFitsInAComment) {
  EXPECT_THAT(Run({"gate", "--format", "markdown", "base", "new"}).out,
              AllOf(StartsWith("### ❌ FAIL: 2 regressed"),
                    HasSubstr("| `` ::error::<b>\\|`&##[x]%\\xff `` |")));
  WriteLargeSuite();
  const std::string large = Run({"gate", "--format", "markdown", "--all", "1", "2"}).out;
  EXPECT_LT(large.size(), 65536);
  EXPECT_THAT(large, AllOf(ContainsRegex("And 2[0-9]{3} more"), HasSubstr("- `Added`")));
}

TEST_F(GateOutputTest, TellsGithubActions) {
  const std::string gate = "GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=summary benchsieve gate ";
  Write("summary", "earlier\n");
  EXPECT_THAT(Shell(gate + "base new").out,
              AllOf(HasSubstr("\n::error title=benchsieve%3A Regressed::Worst: +100.00%25 ["),
                    HasSubstr("\n::warning title=benchsieve%3A Suspect::Doubt: ")));
  EXPECT_THAT(folder().Read("summary"), StartsWith("earlier\n\n### ❌ FAIL"));
  EXPECT_THAT(Shell(gate + "--github=false base new").out, Not(HasSubstr("title=")));

  WriteLargeSuite();
  const CliResult json = Shell(gate + "--format json 1 2");
  EXPECT_THAT(json.out, testing::EndsWith("}\n"));
  EXPECT_EQ(Split(Trim(json.err), '\n').size(), 10);
  EXPECT_THAT(json.err, HasSubstr("::error title=benchsieve::And 2991 more"));
}

}  // namespace
}  // namespace benchsieve
