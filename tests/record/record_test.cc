#include "gmock/gmock.h"
#include "record/multiples.h"
#include "record/name.h"
#include "record/name_builder.h"
#include "record/typed_value.h"
#include "tests/support/recording.h"

namespace benchsieve {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

TEST(Name, SplitsIntoBasePiecesAndSuffix) {
  const NameParts parts = SplitName("Sort/size=64/fast/size=1/gomaxprocs=2-8");
  EXPECT_EQ(parts.base, "Sort");
  EXPECT_EQ(parts.ValueOf("size"), "64");
  EXPECT_EQ(parts.ValueOf("siz"), "");
  EXPECT_EQ(parts.ValueOf("fast"), "");
  EXPECT_EQ(parts.ValueOf("gomaxprocs"), "8");
  EXPECT_EQ(SplitName("A/gomaxprocs=2").ValueOf("gomaxprocs"), "2");
  EXPECT_EQ(SplitName("A-").base, "A-");
  EXPECT_EQ(SplitName("A-8x").base, "A-8x");
}

TEST(NameBuilder, CleansEveryKindOfPart) {
  EXPECT_EQ(NameBuilder("/fib  10//x").Build(), "Fib_10/x");
  EXPECT_EQ(NameBuilder("8/8/inf/1_0/.5").Build(), "X8/arg=8/inf/1_0/arg2=.5");
  EXPECT_EQ(NameBuilder("a").Parameter(" the key ", " x/y\n").Build(), "A/the_key=x_y");
  EXPECT_EQ(NameBuilder("a").Parameter("n", "-5").Build(), "A/n=-5.0");
  EXPECT_EQ(NameBuilder("a\u00A0b\x1b").Build(), "A_b");
  EXPECT_EQ(NameBuilder("-5").Build(), "X_5");
  EXPECT_EQ(NameBuilder("").Build(), "X");
}

// The names on the right are those that release 0.1 wrote.
TEST(NameBuilder, EachSourceKeepsItsSpelling) {
  using enum NameSource;
  const std::tuple<NameSource, const char*, const char*> cases[] = {
      {kHarness, " a \x01 b ", "A_b"},
      {kExperiment, " a \x01 b ", "A_\x01_b"},
      {kLog, " a \x01 b\x01 ", "A_b_"},
      {kSddfTrace, "a  b ", "A__b_"},
      {kHarness, "7z", "X7z"},
      {kExperiment, "7z", "X7z"},
      {kLog, "7z", "7z"},
      {kSddfTrace, "7z", "7z"},
      {kHarness, "\u00E9", "X\u00E9"},
      {kExperiment, "\u00E9", "X\u00E9"},
      {kLog, "\u00E9", "\u00C9"},
      {kSddfTrace, "\u00E9", "_\u00E9"},
      {kHarness, "n=-5", "N=-5.0"},
      {kExperiment, "n=-5", "N=_5"},
      {kLog, "benchmarkA-5", "A-5"},
      {kSddfTrace, "a-5", "A-5"},
      {kLog, " ", ""},
      {kSddfTrace, "", "_"}};
  for (const auto& [source, text, name] : cases) EXPECT_EQ(NameFrom(source, text), name) << text;
  EXPECT_EQ(NamePartFrom(kExperiment, " a/b  c "), "a_b_c");
  EXPECT_EQ(NamePartFrom(kLog, " a/b c\u00A0"), "a_b c");
}

TEST(Multiple, ScalesWithoutRounding) {
  EXPECT_EQ(FindTimeUnit("us")->Times(6.87), 6870);
  EXPECT_EQ(FindTimeSuffix("m")->factor(), 60e9);
  EXPECT_EQ(FindPrefix("m")->factor(), 1e-3);
  EXPECT_EQ(FindSizeUnit("KB")->factor(), 1000);
  EXPECT_EQ(FindSizeUnit("GiB")->factor(), 0x1p30);
  EXPECT_EQ(FindTimeUnit("m"), nullptr);
  for (const char* unit : {"dB", "mB", "EB", "Mb", ""})
    EXPECT_EQ(FindSizeUnit(unit), nullptr) << unit;
}

TEST(Unit, EverySpellingOfATimeHasADirectionAndConverts) {
  for (const Multiple& time : kTimeUnits) {
    const std::string name(time.name);
    EXPECT_EQ(UsualDirection("req/" + name), Direction::kHigher) << name;
    EXPECT_EQ(IsTime(name), time.multiplier == 1) << name;
    EXPECT_EQ(ConversionFactor(name, "ns"), time.factor()) << name;
  }
  EXPECT_EQ(UsualDirection("milliseconds"), Direction::kLower);
}

TEST(Unit, TidiesOnlyTheNumerator) {
  const std::tuple<const char*, const char*, double> cases[] = {
      {"ns/op", "sec/op", 1e-9},   {"gc-ns/op", "gc-sec/op", 1e-9},  {"MB/s", "B/s", 1e6},
      {"items/ns", "items/ns", 1}, {"x/gc-ns*MB", "x/gc-ns*B", 1e6}, {"nsec", "nsec", 1}};
  for (const auto& [unit, text, factor] : cases) {
    EXPECT_EQ(Tidy(unit).text, text);
    EXPECT_EQ(Tidy(unit).factor, factor) << unit;
  }
}

TEST(Unit, KnowsTheRatesAndCostsOfSimulationsAndServers) {
  for (const char* unit : {"ns/day", "sec/day", "us/day", "steps/day", "tps", "QPS", "rps", "FPS",
                           "IOPS", "kflops", "MFlops", "GFLOPS", "TFLOPs", "pflops"}) {
    EXPECT_EQ(UsualDirection(unit), Direction::kHigher) << unit;
    EXPECT_TRUE(IsRate(unit) && !IsTime(unit)) << unit;
  }
  for (const char* unit : {"hours/ns", "hour/ns", "h/ns", "days/ns", "flops/op", "ms/step"}) {
    EXPECT_EQ(UsualDirection(unit), Direction::kLower) << unit;
    EXPECT_FALSE(IsRate(unit)) << unit;
  }
  for (const char* unit : {"errors/day", "flops", "tps-stddev", "https"}) {
    EXPECT_EQ(UsualDirection(unit), Direction::kUnknown) << unit;
  }
}

TEST(Unit, KnowsTheUsualDirectionsAndNoOthers) {
  for (const char* unit :
       {"ns/op", "p99-ms", "sec/B", "B/op", "peak-RSS-bytes", "allocs/op", "cycles"}) {
    EXPECT_EQ(UsualDirection(unit), Direction::kLower) << unit;
  }
  for (const char* unit : {"MB/s", "ops/sec", "items/ns", "req/min"}) {
    EXPECT_EQ(UsualDirection(unit), Direction::kHigher) << unit;
  }
  for (const char* unit : {"score", "%", "cpu-sec/sec", "B/cycle", "instructions/cycle", "errors/s",
                           "page-faults/sec"}) {
    EXPECT_EQ(UsualDirection(unit), Direction::kUnknown) << unit;
  }
}

TEST(Unit, ConvertsMultiplesOfSecondsAndBytes) {
  EXPECT_DOUBLE_EQ(ConversionFactor("us/op", "sec/op").value_or(0), 1e-6);
  EXPECT_DOUBLE_EQ(ConversionFactor("KiB/ms", "B/s").value_or(0), 1'024'000);
  EXPECT_DOUBLE_EQ(ConversionFactor("p99-sec", "p99-ms").value_or(0), 1000);
  EXPECT_EQ(ConversionFactor("user-ns/op", "sec/op"), std::nullopt);
  EXPECT_EQ(ConversionFactor("B/op", "B/s"), std::nullopt);
}

std::vector<TypedValue> Typed(const std::vector<std::string_view>& texts) {
  return TypeValues(texts);
}

TEST(TypedValue, TheFirstParserThatTakesAllWins) {
  EXPECT_THAT(Typed({"1", "2"}), ElementsAre(TypedValue(int64_t{1}), TypedValue(int64_t{2})));
  EXPECT_THAT(Typed({"1", "2.5"}), ElementsAre(TypedValue(1.0), TypedValue(2.5)));
  EXPECT_THAT(Typed({"0", "5ms"}), ElementsAre(TypedValue(0ns), TypedValue(5'000'000ns)));
  EXPECT_THAT(Typed({"1", "5ms"}), ElementsAre(TypedValue("1"), TypedValue("5ms")));
}

TEST(Recorder, RestartTakesBackRecordsPropertiesAndWarnings) {
  const Recording recording = Record([](Recorder& recorder) {
    const NamedValue values[] = {{"ns/op", 1}};
    recorder.SetConfig("pkg", "a");
    recorder.SetUnitProperty("ns/op", "better", "higher", 1);
    recorder.AddResult("Lost", 1, values, 2);
    recorder.Warn(3, "lost");
    recorder.Restart();
    recorder.SetUnitProperty("ns/op", "better", "lower", 1);
    recorder.AddResult("Kept", 1, values, 2);
    recorder.AddFailure("BenchmarkBad", "out of memory", 3);
    return absl::OkStatus();
  });
  EXPECT_EQ(recording.text,
            "Unit ns/op better=lower\nBenchmarkKept 1 1 ns/op\n"
            "--- FAIL: BenchmarkBad\n    out of memory\n");
  EXPECT_THAT(recording.warnings, ElementsAre("in:3: BenchmarkBad failed: \"out of memory\""));
}

}  // namespace
}  // namespace benchsieve
