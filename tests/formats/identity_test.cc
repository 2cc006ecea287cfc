// Two benchmarks are never pooled, and one benchmark meets itself in the next input.

#include "tests/formats/reading.h"
#include "tests/support/cli.h"

namespace benchsieve::formats {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using testing::Not;

ValuesByName TimesIn(std::string_view text) { return ValuesInUnit(Read(text).text); }

std::string CargoRun(std::string_view program, std::string_view benchmark, int time) {
  return absl::StrFormat(
      "     Running benches/x.rs (target/release/deps/%s)\n\nrunning 1 test\n"
      "test %s ... bench: %d ns/iter (+/- 1)\n\n",
      program, benchmark, time);
}

constexpr std::string_view kAlpha = "alpha-0000000000000001";
constexpr std::string_view kRebuiltAlpha = "alpha-0000000000000002";
constexpr std::string_view kBeta = "beta-0000000000000003";

TEST(NamesakeTest, CargoTargetsShowOnlyInNamesThatNeedThem) {
  const std::string run = CargoRun(kAlpha, "a", 1) + CargoRun(kBeta, "a", 2);
  EXPECT_EQ(TimesIn(run + CargoRun(kBeta, "b", 3) + run),
            (ValuesByName{{"A/target=alpha", {1, 1}}, {"A/target=beta", {2, 2}}, {"B", {3}}}));
  EXPECT_EQ(TimesIn(CargoRun(kAlpha, "a", 1) + CargoRun(kRebuiltAlpha, "a", 2)),
            (ValuesByName{{"A", {1}}, {"A#01", {2}}}));
  EXPECT_EQ(TimesIn(" Running target\\release\\deps\\one-0000000000000001.exe\n"
                    "a  time:   [1 ns 1 ns 1 ns]\n"
                    " Running benches/two.rs (target/release/deps/two-0000000000000002)\n"
                    "a  time:   [2 ns 2 ns 2 ns]\n"),
            (ValuesByName{{"A/target=one", {1}}, {"A/target=two", {2}}}));
}

TEST(NamesakeTest, WithoutCargosLinesAProgramIsKnownByItsTests) {
  constexpr std::string_view kRun =
      "running 1 test\ntest a ... bench: 1 ns/iter (+/- 1)\n"
      "running 2 tests\ntest a ... bench: 2 ns/iter (+/- 1)\ntest b ... ignored\n";
  EXPECT_EQ(TimesIn(Concat(kRun, kRun)), (ValuesByName{{"A", {1, 1}}, {"A#01", {2, 2}}}));
}

TEST(NamesakeTest, ANameThatOneRunHasTwiceIsTwoBenchmarks) {
  const std::string runs[] = {
      Pitfall("gbench-families.json"),
      Pitfall("vitest-suites.json"),
      R"({"results": [{"command": "a", "times": [1]}, {"command": "a", "times": [2]}]})",
      R"([{"name": "a", "hz": 1, "mean": 1}, {"name": "a", "hz": 1, "mean": 2}])",
      R"(<Catch><BenchmarkResults name="a"><mean value="1"/></BenchmarkResults>
         <BenchmarkResults name="a"><mean value="2"/></BenchmarkResults></Catch>)",
      "Benchmark Time CPU Iterations\nA 1 ns 1 ns 900\nA 99 ns 99 ns 9\n",
  };
  for (const std::string& run : runs) {
    const Recording twice = Read(Concat(run, '\n', run));
    EXPECT_THAT(twice.warnings, ElementsAre(HasSubstr("#01 has the name of another"))) << run;
    const ValuesByName times = ValuesInUnit(twice.text);
    EXPECT_EQ(times.size(), 2) << run;
    for (const auto& [name, values] : times) EXPECT_THAT(values, ElementsAre(values[0], values[0]));
  }
}

TEST(NamesakeTest, RunsBelowOneHeaderOfGoogleBenchmarkAreSamples) {
  EXPECT_EQ(TimesIn("Benchmark Time CPU Iterations\nA 1 ns 1 ns 90\nB 5 ns 5 ns 20\n"
                    "A 2 ns 2 ns 80\nB 6 ns 6 ns 20\n"),
            (ValuesByName{{"A", {1, 2}}, {"B", {5, 6}}}));
}

TEST(NamesakeTest, HeadingsTellSuitesButNotRunsApart) {
  const auto suite = [](std::string_view heading, int rate) {
    return absl::StrFormat("%s\na x %d ops/sec +/- 1%% (9 runs sampled)\nFastest is a\n\n", heading,
                           rate);
  };
  EXPECT_EQ(ValuesInUnit(Converted(suite("## map", 1) + suite("## sum", 2)), "ops/s"),
            (ValuesByName{{"A/suite=map", {1}}, {"A/suite=sum", {2}}}));
  for (const auto& [first, second] :
       {std::pair("Run 1", "Run 2"), {"10:00:01", "10:00:09"}, {"", "Done"}, {"map", "map"}}) {
    EXPECT_EQ(ValuesInUnit(Converted(suite(first, 1) + suite(second, 2)), "ops/s"),
              (ValuesByName{{"A", {1, 2}}}));
  }
  EXPECT_EQ(TimesIn("small:\n user system total real\na 0.0 0.0 0.0 ( 1.0)\n"
                    "large:\n user system total real\na 0.0 0.0 0.0 ( 2.0)\n"),
            (ValuesByName{{"A/suite=small", {1e9}}, {"A/suite=large", {2e9}}}));
}

TEST(NamesakeTest, SummariesThatAreFarApartAreWarnedOf) {
  EXPECT_THAT(Read("a(RunTime): 1 us.\na(RunTime): 9 us.\na(RunTime): 9 us.\n").warnings,
              ElementsAre("in:2: BenchmarkA has both 1000 and 9000 ns/op; if these are two "
                          "benchmarks, give them different names"));
}

TEST(NamesakeTest, VitestProjectsAreToldByTheirOwnFolders) {
  const auto names =
      ElementsAre(Key("Start/load_settings/dir=api"), Key("Start/load_settings/dir=web"));
  EXPECT_THAT(TimesIn(Pitfall("vitest-projects.json")), names);
  EXPECT_THAT(TimesIn(Pitfall("vitest-projects-moved.json")), names);
}

TEST(NamesakeTest, BenchmarkDotNetJobsAreToldByTheirSettings) {
  EXPECT_THAT(TimesIn(Pitfall("dotnet-same-id.json")),
              ElementsAre(Key("Json.Write/job=Quick,Runtime=.NET_8.0"),
                          Key("Json.Write/job=Quick,Runtime=.NET_9.0")));
  for (const char* file : {"dotnet-ids-base.json", "dotnet-ids-new.json"}) {
    EXPECT_THAT(TimesIn(Pitfall(file)), ElementsAre(Key("Json.Read/job=Runtime=.NET_8.0"),
                                                    Key("Json.Read/job=Runtime=.NET_9.0")));
  }
  std::string recent = Pitfall("dotnet-ids-base.json");
  recent.replace(recent.find("0.14.0"), 6, "0.15.2");
  EXPECT_THAT(TimesIn(recent),
              ElementsAre(Key("Json.Read/job=Job-HTRKWA"), Key("Json.Read/job=Job-PLMZXC")));
  EXPECT_EQ(TimesIn(Pitfall("dotnet-trimmed.json")).size(), 2);
}

TEST(NamesakeTest, GungraunsCountsStayWithTheirOwnHeading) {
  EXPECT_EQ(ValuesInUnit(Converted(Pitfall("gungraun-by-id.txt")), "instructions"),
            (ValuesByName{{"Find::lookup::linear/id=small", {412}},
                          {"Find::lookup::hashed/id=small", {655}}}));
  EXPECT_EQ(ValuesInUnit(Converted(Pitfall("gungraun-regressed.txt")), "dhat-total-bytes"),
            (ValuesByName{{"Tree::edit::insert/id=deep", {2048}},
                          {"Tree::edit::remove/id=deep", {512}}}));
  EXPECT_EQ(ValuesInUnit(Converted("m::f\n| Instructions:  7|N/A\n|-Comparison with g\n"
                                   "| Instructions:  9|7\n"),
                         "instructions"),
            (ValuesByName{{"M::f", {7}}}));
}

TEST(WrappedNameTest, Catch2sConsoleGivesTheNamesOfItsXml) {
  for (const std::string stem : {"catch2-hyphen", "catch2-title"}) {
    const ValuesByName xml = TimesIn(Pitfall(stem + ".xml"));
    ASSERT_EQ(xml.size(), 1);
    EXPECT_THAT(TimesIn(Pitfall(stem + ".txt")), ElementsAre(Key(xml.begin()->first)));
  }
}

class LaterInputTest : public CliTest {
 protected:
  // The times of both inputs, as one command names them.
  ValuesByName Meet(std::string_view base, std::string_view next) const {
    Write("base", base);
    Write("new", next);
    return ValuesInUnit(Run({"convert", "base", "new"}).out);
  }

  static std::string Pytest(std::initializer_list<std::tuple<const char*, int, int>> tests) {
    std::vector<std::string> items;
    for (const auto& [id, size, seconds] : tests) {
      items.push_back(absl::StrFormat(
          R"({"fullname": "t.py::a[%s]", "params": {"n": %d}, "stats": {"median": %de-9}})", id,
          size, seconds));
    }
    return Concat(R"({"machine_info": {}, "benchmarks": [)", Join(items, ","), "]}");
  }
};

TEST_F(LaterInputTest, ABenchmarkKeepsItsNameWhenANamesakeComesOrGoes) {
  const std::string both = CargoRun(kBeta, "a", 1) + CargoRun(kRebuiltAlpha, "a", 2);
  const std::string one = CargoRun(kAlpha, "a", 3);
  EXPECT_EQ(Meet(one, both), (ValuesByName{{"A", {3, 2}}, {"A/target=beta", {1}}}));
  const ValuesByName after_both = {{"A/target=alpha", {2, 3}}, {"A/target=beta", {1}}};
  EXPECT_EQ(Meet(both, one), after_both);
  EXPECT_EQ(Meet(Read(both).text, one), after_both);
}

TEST_F(LaterInputTest, TwoSidesMayBeTwoTargetsButOnePoolMayNot) {
  EXPECT_EQ(Meet(CargoRun(kAlpha, "a", 1), CargoRun(kBeta, "a", 2)), (ValuesByName{{"A", {1, 2}}}));
  EXPECT_EQ(ValuesInUnit(Run({"convert", "all=[bn][ae][sw]*"}).out),
            (ValuesByName{{"A", {1}}, {"A/target=beta", {2}}}));
}

TEST_F(LaterInputTest, PytestBenchmarksMeetByTheirIds) {
  EXPECT_EQ(Meet(Pytest({{"random", 17, 1}}), Pytest({{"random", 99, 2}})),
            (ValuesByName{{"A/n=17", {1, 2}}}));
  EXPECT_THAT(Run({"convert", "base", "new"}).err,
              HasSubstr("BenchmarkA/n=99 is taken for BenchmarkA/n=17"));
  const std::string base = Pytest({{"cold", 8, 1}, {"warm", 8, 2}});
  EXPECT_EQ(Meet(base, Pytest({{"hot", 8, 3}, {"warm", 8, 4}})),
            (ValuesByName{{"A/n=8", {1}}, {"A/n=8#01", {2, 4}}, {"A/n=8#02", {3}}}));
  Meet(Read(base).text, Pytest({{"warm", 8, 4}}));
  EXPECT_THAT(Run({"convert", "base", "new"}).err,
              HasSubstr("may be what an earlier input calls BenchmarkA/n=8#01"));
}

TEST_F(LaterInputTest, ACriterionFolderThatWasLeftBehindIsGone) {
  const auto save = [&](const std::string& folder, const std::string& id, int first) {
    Write(folder + "/benchmark.json", Concat(R"({"full_id": ")", id, "\"}"));
    Write(folder + "/sample.json",
          absl::StrFormat(R"({"iters": [1, 1, 1, 1, 1, 1, 1, 1, 1, 1], "times": [%d, 901, 902,
                              903, 904, 905, 906, 907, 908, 909]})",
                          first));
  };
  for (const std::string side : {"old", "new"}) {
    save(side + "/parse/new", "parse", side == "old" ? 900 : 899);
    save(side + "/legacy/new", "legacy", 900);
  }
  const CliResult gate = Run({"gate", "--missing", "fail", "old", "new"});
  EXPECT_EQ(gate.status, 1);
  EXPECT_THAT(gate.out + gate.err, AllOf(HasSubstr("Legacy has the very samples of the base"),
                                         Not(HasSubstr("Parse has"))));
  EXPECT_EQ(Run({"gate", "--missing", "fail", "old", "old"}).status, 0);

  save("new/parse/main", "parse", 5);
  EXPECT_EQ(ValuesInUnit(Output({"convert", "base=new/*/main"}))["Parse"][0], 5);
}

TEST_F(LaterInputTest, ANumberThatEndsAWordOfALogIsNoCountOfCores) {
  Write("run.log", "sha-256 4 7\n");
  const auto extracted = [&](std::string_view name) {
    Write("spec.yaml",
          Concat("result_parse: {regex: {'algo, cores, n': {regex: '(\\S+) (\\d) (\\d)'}}}\n"
                 "benchmarks: {lines: [{name: '",
                 name, "', values: {ns/op: n}}]}\n"));
    return Output({"extract", "spec.yaml", "run.log"});
  };
  EXPECT_EQ(extracted("{algo}"), "BenchmarkSha_256 1 7 ns/op\n");
  EXPECT_EQ(extracted("{algo}-{cores}"), "BenchmarkSha-256-4 1 7 ns/op\n");
}

}  // namespace
}  // namespace benchsieve::formats
