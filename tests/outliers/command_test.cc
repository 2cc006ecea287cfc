#include <cmath>
#include <functional>

#include "absl/strings/str_format.h"
#include "outliers/host_list.h"
#include "tests/support/cli.h"

namespace benchsieve::outliers {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// A value near `level`, with about 0.7% of repeatable noise.
double Near(double level, int node) { return level * (1 + 0.01 * std::sin(2.4 * node)); }

class OutliersTest : public CliTest {
 protected:
  // Joins the lines of the nodes 1 to `count`, each after `node: cn01` and so on.
  static std::string Nodes(int count, const std::function<std::string(int)>& lines) {
    std::string text;
    for (int node = 1; node <= count; ++node)
      absl::StrAppendFormat(&text, "node: cn%02d\n%s", node, lines(node));
    return text;
  }
  static std::string Triad(double rate) {
    return absl::StrFormat("BenchmarkTriad 1 %.1f MB/s\n", rate);
  }

  std::string Check(const std::string& results, const std::string& flags = "--by node") const {
    const CliResult result = Shell("benchsieve outliers " + flags + " - 2>&1", results);
    return std::to_string(result.status) + ' ' + result.out;
  }
};

TEST_F(OutliersTest, NamesTheSlowNodesAsAHostListWithWhatIsOddAboutThem) {
  const std::string results = Nodes(16, [](int node) {
    const bool is_slow = node == 7 || (node >= 12 && node <= 14);
    return absl::StrFormat("bios: %s\njob: %d\n%s", node == 7 ? "1.1" : "2.0", node,
                           Triad(Near(is_slow ? 8000 : 10000, node)));
  });
  EXPECT_THAT(
      Check(results),
      AllOf(StartsWith("1 FAIL: 4 of 16 nodes are slow\n"), HasSubstr("(12 peers, noise 0."),
            HasSubstr("its bios is 1.1, and theirs 2.0\n"), Not(HasSubstr("its job")),
            HasSubstr("\nSlow nodes: cn[07,12-14]\n")));
  EXPECT_THAT(Check(results, "--by node --threshold 30%"),
              StartsWith("0 PASS: none of 16 nodes is slow\n"));
  EXPECT_THAT(Check(results, "--by node --format markdown"), HasSubstr("| `cn07` | `Triad` | -2"));
}

TEST_F(OutliersTest, ANodeThatGaveNoValueIsNotOverlooked) {
  const std::string sound = Nodes(8, [](int node) { return Triad(Near(10000, node)); });
  const auto names_cn09 =
      AllOf(StartsWith("3 "), HasSubstr("1 of 9 nodes cannot be judged"), HasSubstr("cn09"));
  EXPECT_THAT(Check(sound + "node: cn09\nSegmentation fault\n"), names_cn09);
  EXPECT_THAT(Check(sound + "node: cn09\nBenchmarkTriad 1 NaN MB/s\n"), names_cn09);
  EXPECT_THAT(Check(sound + "node: cn09\n", "--by node --filter -node:cn01"),
              HasSubstr("1 of 8 nodes cannot be judged"));

  std::string table = "node,MB/s\n", log;
  for (int node = 1; node <= 8; ++node) {
    absl::StrAppendFormat(&table, "cn%02d,%.1f\n", node, Near(10000, node));
    absl::StrAppendFormat(&log, "on cn%02d\nTriad %.1f\non cn%02d done\n", node, Near(10000, node),
                          node);
  }
  EXPECT_THAT(Check(table + "cn09,\n", "--csv-param node --by /node"), names_cn09);
  const std::string patterns =
      R"(--by /node -e 'on (?P<node>\w+)' -e '(?P<name>\w+) (?P<MB_per_s>[0-9.]+)' )"
      "--name '{name}/node={node}'";
  EXPECT_THAT(Check(log, patterns), StartsWith("0 PASS"));
  EXPECT_THAT(Check("on cn09\nKilled\n" + log, patterns), names_cn09);
  EXPECT_THAT(Check(log + "on cn09\n", patterns), names_cn09);

  std::string runs;
  for (int node = 1; node <= 9; ++node) {
    const std::string rate = node == 9 ? "null" : std::to_string(Near(10000, node));
    Write(absl::StrFormat("logs/cn%02d.log", node), node == 9 ? "" : Triad(Near(10000, node)));
    absl::StrAppendFormat(
        &runs,
        R"({"name":"a.b","pav_version":"2.4","result":"PASS","file":"cn%02d","gflops":%s}%s)", node,
        rate, "\n");
  }
  EXPECT_THAT(Check(runs, "--by /file"), names_cn09);
  for (const std::string flags : {"--filter .unit:MB/s", "-e '1 (?P<MB_per_s>[0-9.]+)'"}) {
    const CliResult result = Shell("benchsieve outliers --by .file " + flags + " 'logs/*'");
    EXPECT_THAT(std::to_string(result.status) + ' ' + result.out, names_cn09) << result.err;
  }
  EXPECT_EQ(Shell("benchsieve outliers --by .file -e 'x(?P<y>z)' 'logs/*'").status, 2);
}

TEST_F(OutliersTest, HalfOfTheNodesBeingSlowIsNoPass) {
  EXPECT_THAT(Check(Nodes(10, [](int node) { return Triad(Near(node % 2 ? 5000 : 10000, node)); })),
              StartsWith("0 UNDECIDED: the nodes differ too much"));
}

TEST_F(OutliersTest, TheNumberOfAJobIsNoHost) {
  for (int node = 1; node <= 8; ++node)
    Write(absl::StrFormat("slurm-10%d.out", node), Triad(Near(node == 3 ? 5000 : 10000, node)));
  EXPECT_THAT(Shell("benchsieve outliers --by .file 'slurm-*'").out,
              AllOf(HasSubstr("slurm-103.out"), Not(HasSubstr("Slow nodes:"))));
}

TEST_F(OutliersTest, AFastNodeIsNotNamed) {
  EXPECT_THAT(
      Check(Nodes(10, [](int node) { return Triad(Near(node == 3 ? 20000 : 10000, node)); })),
      StartsWith("0 PASS"));
}

TEST_F(OutliersTest, OneDisturbedSampleOfTwoBlamesNoNode) {
  EXPECT_THAT(Check(Nodes(10,
                          [](int node) {
                            return Triad(Near(10000, node)) +
                                   Triad(node == 3 ? 5000 : Near(10000, node));
                          })),
              StartsWith("0 PASS"));
}

TEST_F(OutliersTest, RoundingIsNoFault) {
  const auto with_fifth = [](int seconds) {
    return Nodes(10, [=](int node) {
      return absl::StrFormat("BenchmarkBoot 1 %d sec/op\n", node == 5 ? seconds : 3);
    });
  };
  EXPECT_THAT(Check(with_fifth(4)), StartsWith("0 "));
  EXPECT_THAT(Check(with_fifth(9)), StartsWith("1 "));
}

TEST_F(OutliersTest, KindsOfNodeGetAHintAndTheirOwnPeers) {
  const std::string results = Nodes(20, [](int node) {
    return absl::StrFormat("rack: %s\n%s", node > 10 ? "new" : "old",
                           Triad(Near(node > 10 && node != 15 ? 14000 : 10000, node)));
  });
  EXPECT_THAT(Check(results), HasSubstr("--table rack"));
  EXPECT_THAT(Check(results, "--by node --table rack"),
              AllOf(HasSubstr("cn15  Triad (rack: new)"), HasSubstr("Slow nodes: cn15\n")));
}

TEST_F(OutliersTest, TheNodeMayBeAPartOfTheName) {
  std::string results;
  for (int node = 1; node <= 9; ++node)
    absl::StrAppendFormat(&results, "BenchmarkPing/host=n%d/size=8 1 %.1f ns/op\n", node,
                          Near(node == 9 ? 1500 : 1000, node));
  EXPECT_THAT(Check(results, "--by /host"), HasSubstr("n9  Ping/size=8  +"));
}

TEST_F(OutliersTest, WhatCannotBeJudgedIsNoPass) {
  const auto sound = [](int node) { return Triad(Near(10000, node)); };
  EXPECT_THAT(Check(Nodes(4, sound)),
              AllOf(StartsWith("3 UNDECIDED"), HasSubstr("it has 4 nodes, and takes 5")));
  EXPECT_THAT(Check(Nodes(6, sound) + "node: odd\ncpu: other\n" + sound(7)),
              AllOf(StartsWith("3 "), HasSubstr("1 of 7 nodes cannot be judged")));
  EXPECT_THAT(Check(Nodes(6, sound) + "node: dead\n--- FAIL: BenchmarkTriad\n"),
              AllOf(StartsWith("1 "), HasSubstr("dead  Triad")));
  EXPECT_THAT(Check(Nodes(6,
                          [&](int node) {
                            return "BenchmarkBoot 1 3 sec/op\n" +
                                   (node == 2 ? Triad(0) : sound(node));
                          })),
              AllOf(StartsWith("0 UNDECIDED"), HasSubstr("not above 0 on cn02")));
  EXPECT_THAT(Check(Nodes(6, sound), "--by host"),
              StartsWith("2 benchsieve: --by: no result has the key host; they have node."));
  EXPECT_THAT(Check("BenchmarkTriad/node=cn01 1 5 MB/s\n"), HasSubstr("node; they have /node."));
  EXPECT_THAT(Check("node,MB/s\ncn01,5\n"), HasSubstr("pass --csv-param host --by /host"));
  EXPECT_THAT(Check(Nodes(6, sound), ""), StartsWith("2 benchsieve: outliers needs --by"));
}

TEST_F(OutliersTest, EachFileOfAPatternIsANodeAndAnEmptyOneIsNotJudged) {
  for (int node = 1; node <= 8; ++node)
    Write(absl::StrFormat("logs/cn%d.txt", node), node == 2 ? "" : Triad(Near(10000, node)));
  EXPECT_EQ(Run({"outliers", "--by", ".file", "logs/*.txt"}).status, 3);
  Write("logs/cn2.txt", Triad(5000));
  EXPECT_THAT(Run({"outliers", "--by", ".file", "logs/*.txt"}).out, HasSubstr("Slow nodes: cn2\n"));
}

TEST_F(OutliersTest, NamesStayTextOnThePage) {
  const std::string results = Nodes(8, [](int node) { return Triad(Near(10000, node)); }) +
                              "node: <img src=x>\n" + Triad(5000);
  EXPECT_THAT(Check(results, "--by node --format html"),
              AllOf(HasSubstr("&lt;img src=x&gt;"), Not(HasSubstr("<img src=x")),
                    Not(HasSubstr("--exclude")), HasSubstr("cn08 <b>")));
}

TEST(HostList, FoldsNumbersOfOneWidth) {
  const auto list = [](std::vector<std::string_view> hosts) { return HostList(hosts); };
  EXPECT_EQ(list({"cn13", "cn07", "cn12", "cn14"}), "cn[07,12-14]");
  EXPECT_EQ(list({"n9", "n10", "n8", "n010"}), "n[8-9,10,010]");
  EXPECT_EQ(list({"r1n2", "r1n3", "r2n1", "login", "a1.example.org"}),
            "a1.example.org,login,r1n[2-3],r2n1");
  EXPECT_EQ(list({"cn1", "two words"}), "");
  EXPECT_EQ(list({}), "");
}

TEST(HostList, FindsTheHostInAPath) {
  const auto hosts = [](std::vector<std::string_view> paths) { return HostsOfPaths(paths); };
  EXPECT_THAT(hosts({"logs/cn07.log", "logs/cn08.log.gz"}), ElementsAre("cn07", "cn08"));
  EXPECT_THAT(hosts({"/jobs/cn07/stream.log", "/jobs/gpu1/stream.log"}),
              ElementsAre("cn07", "gpu1"));
}

}  // namespace
}  // namespace benchsieve::outliers
