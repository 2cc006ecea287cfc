// Holds the manual to the product: its examples print what they show, and its links lead somewhere.
// tests/suites/manual_test.cc runs the pages that measure.

#include "tests/support/manual.h"

#include <filesystem>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "re2/re2.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using ExactPageTest = ManualPageTest;

TEST_P(ExactPageTest, ExamplesPrintWhatTheyShow) { CheckExamples(); }

INSTANTIATE_TEST_SUITE_P(Manual, ExactPageTest, testing::ValuesIn(ExactPages()), PageName);

TEST(ManualExampleTest, ABlockHoldsSeveralCommandsOfSeveralLines) {
  const std::vector<Example> examples = ParseExamples(
      "```sh\n$ not run\n```\n```console\n$ a \\\n  b\none\n$ cat <<'END'\n$ text\nEND\n$ "
      "c\n```\n");
  ASSERT_EQ(examples.size(), 3);
  EXPECT_EQ(examples[0].command, "a \\\n  b\n");
  EXPECT_EQ(examples[0].shown, "one\n");
  EXPECT_EQ(examples[1].command, "cat <<'END'\n$ text\nEND\n");
  EXPECT_EQ(examples[2].line, 11);
}

TEST(ManualExampleTest, DotsStandForAnyLinesAndTheRestIsExact) {
  const Example example = ParseExamples("```console\n$ a\none\n  ...\nfour\n```\n").at(0);
  EXPECT_EQ(Disagreement(example, "one\nfour\n", 0, false), "");
  EXPECT_EQ(Disagreement(example, "one\nfour\nthree\nfour\n", 0, false), "");
  for (const char* wrong : {"", "one\n", "one \nfour\n", "zero\none\nfour\n", "one\nfour\n5\n"}) {
    EXPECT_NE(Disagreement(example, wrong, 0, false), "") << wrong;
  }
}

TEST(ManualExampleTest, AMeasurementKeepsItsVerdictItsStatusAndItsStableWords) {
  const std::vector<Example> examples = ParseExamples(
      "```console varies Rank\n$ a\nFAIL: 1 regressed\n+9% Rank\n$ echo $?\n1\n```\n");
  const Example& run = examples.at(0);
  EXPECT_EQ(Disagreement(run, "building\nFAIL: 2 regressed\n+7% Rank\n", 1, false), "");
  EXPECT_EQ(Disagreement(run, "PASS: Rank\n", 1, false), "the verdict is not FAIL");
  EXPECT_EQ(Disagreement(run, "FAIL: Rank\n", 2, false), "the exit status is 2");
  EXPECT_EQ(Disagreement(run, "FAIL: Rank\n", 2, true), "");
  EXPECT_EQ(Disagreement(run, "FAIL: Count\n", 1, false), "the output lacks Rank");
  EXPECT_NE(Disagreement(examples.at(1), "2\n", 0, false), "");
}

std::string ProseOf(const std::string& page) {
  std::string text = FileText(page);
  RE2::GlobalReplace(&text, "(?ms)^ *```.*?^ *```$", "");
  return text;
}

// The anchors that GitHub gives to a page's headings.
std::set<std::string> AnchorsOf(const std::string& page) {
  const std::string text = ProseOf(page);
  std::set<std::string> anchors;
  std::map<std::string, int> uses;
  re2::StringPiece rest(text);
  for (std::string anchor; RE2::FindAndConsume(&rest, "(?m)^#+ (.+)$", &anchor);) {
    RE2::GlobalReplace(&anchor, R"(\]\([^)]*\)|[^\pL\pN_ -])", "");
    RE2::GlobalReplace(&anchor, " ", "-");
    absl::AsciiStrToLower(&anchor);
    const int earlier = uses[anchor]++;
    anchors.insert(earlier == 0 ? anchor : Concat(anchor, '-', std::to_string(earlier)));
  }
  return anchors;
}

TEST(ManualLinkTest, EveryRelativeLinkAndAnchorResolves) {
  int links = 0;
  for (const std::string& page : ManualPages()) {
    std::string text = ProseOf(page);
    RE2::GlobalReplace(&text, "`[^`\n]*`", "");
    re2::StringPiece rest(text);
    std::string path;
    std::string anchor;
    while (RE2::FindAndConsume(&rest, R"(\]\(([^)#:]*)(?:#([^)]*))?\))", &path, &anchor)) {
      ++links;
      std::filesystem::path target = page;
      if (!path.empty()) target.replace_filename(path);
      if (!std::filesystem::exists(target)) {
        ADD_FAILURE() << page << ": there is no " << path;
      } else if (!anchor.empty() && !AnchorsOf(target).contains(anchor)) {
        ADD_FAILURE() << page << ": there is no heading for " << path << '#' << anchor;
      }
    }
  }
  EXPECT_GT(links, 100);
}

}  // namespace
}  // namespace benchsieve
