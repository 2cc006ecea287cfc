#include "gmock/gmock.h"
#include "record/name.h"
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

TEST(Unit, TidiesOnlyTheNumerator) {
  const std::tuple<const char*, const char*, double> cases[] = {
      {"ns/op", "sec/op", 1e-9},   {"gc-ns/op", "gc-sec/op", 1e-9},  {"MB/s", "B/s", 1e6},
      {"items/ns", "items/ns", 1}, {"x/gc-ns*MB", "x/gc-ns*B", 1e6}, {"nsec", "nsec", 1}};
  for (const auto& [unit, text, factor] : cases) {
    EXPECT_EQ(Tidy(unit).text, text);
    EXPECT_EQ(Tidy(unit).factor, factor) << unit;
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
