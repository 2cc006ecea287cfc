#include "benchfmt/reader.h"

#include <random>

#include "benchfmt/line.h"
#include "gmock/gmock.h"
#include "tests/support/recording.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Recording Read(std::string_view text, size_t block_size = BlockReader::kUsualSize) {
  return Record([&](Recorder& recorder) {
    TextSource source(text);
    return ReadBenchFormat(source, recorder, block_size);
  });
}

TEST(Reader, ReadsTheThreeKindsOfLineAndSkipsTheRest) {
  const Recording recording = Read(
      "goos: linux\r\nUpper: no\ntwo words: no\ntight:no\nnoté:\ta: b \n"
      "Unit ns/op better=lower assume=exact\nUnits are no metadata\n"
      "BenchmarkVerbose\n BenchmarkIndented 1 1 u\n"
      "BenchmarkA/k=v-8  \t 100\t 1.5 ns/op 2 u 3 u\r\n"
      "goos:\nBenchmarkÉ\u00A0-3 0x1p4 µs\nPASS\n");
  EXPECT_EQ(recording.text,
            "Unit ns/op better=lower\nUnit ns/op assume=exact\ngoos: linux\nnoté: a: b \n"
            "BenchmarkA/k=v-8 100 1.5 ns/op 2 u 3 u\ngoos:\nBenchmarkÉ -3 16 µs\n");
  EXPECT_THAT(recording.warnings, IsEmpty());
}

TEST(Reader, WarnsOfTheFirstFaultInALineAndGoesOn) {
  const Recording recording = Read(
      "BenchmarkA \nBenchmarkA x 1 u\nBenchmarkA 99999999999999999999 1 u\nBenchmarkA 1\n"
      "BenchmarkA 1 2 u 3\nBenchmarkA 1 fast u\nBenchmarkA 1 1e999 u\n"
      "Unit\nUnit ns/op a=1 =x\nUnit sec/op a=2\nBenchmarkGood 1 2 u\n");
  EXPECT_EQ(recording.text, "Unit ns/op a=1\nBenchmarkGood 1 2 u\n");
  EXPECT_THAT(
      recording.warnings,
      ElementsAre("in:1: missing iteration count", "in:2: parsing iteration count: invalid syntax",
                  "in:3: parsing iteration count: value out of range", "in:4: missing measurements",
                  "in:5: missing units", "in:6: parsing measurement: invalid syntax",
                  "in:7: parsing measurement: value out of range", "in:8: missing unit",
                  "in:9: expected key=value", "in:10: metadata a of unit sec/op already set to 1"));
}

TEST(Reader, FailuresSurviveWritingAndReadingAgain) {
  const Recording recording = Read(
      "--- FAIL: BenchmarkA\n--- SKIP: BenchmarkB\nBenchmarkC-8  \t--- FAIL: BenchmarkC-8\n"
      "FAIL\tpkg\t1s\nFAIL\npanic: boom\n");
  EXPECT_EQ(recording.text,
            "--- FAIL: BenchmarkA\n--- FAIL: BenchmarkC-8\nFAIL\tpkg\t1s\nFAIL\tpanic: boom\n");
  ASSERT_EQ(recording.warnings.size(), 4);
  EXPECT_EQ(recording.warnings[0], "in:1: the run failed: \"--- FAIL: BenchmarkA\"");
  EXPECT_EQ(Read(recording.text).text, recording.text);
}

std::string RandomLine(std::mt19937& random) {
  const auto pick = [&](const std::vector<std::string>& texts) {
    return texts[random() % texts.size()];
  };
  const auto digits = [&] {
    return std::to_string(uint64_t{random()} * random() >> random() % 64);
  };
  if (random() % 8 == 0)
    return pick({"a: 1", "a: 2", "b: 1", "a:", "", "Unit u x=1", "Bench", "PASS"});
  std::string line =
      "Benchmark" + pick({"", "A", "Eight678", "Eight679", "A/long/name=12-8", "Aé"});
  const auto blank = [&] { return pick({" ", " ", "\t", "  \t         "}); };
  Append(line, blank(), digits());
  for (auto pairs = random() % 4; pairs > 0; --pairs) {
    Append(line, blank(), digits(), pick({"", ".", "." + digits(), "e-3"}), blank(),
           pick({"u", "ns/op", "allocs/op", "allocs/oq"}));
  }
  if (random() % 3 == 0) {
    line.insert(random() % (line.size() + 1),
                pick({"\r", " ", "\v", "-", "_", "x", "\x7f", "\xff", "\u00A0", {'\0'}}));
  }
  return line + pick({"", "", "\r", " "});
}

// Lines in columns, as harnesses print them, one in three with a byte or two replaced.
std::string AlignedLine(std::mt19937& random) {
  const auto number = [&](int decimals) {
    return absl::StrFormat("%.*f", decimals, static_cast<double>(random() >> random() % 32) / 100);
  };
  std::string line = absl::StrFormat(
      "Benchmark%-12s\t%10d\t%12s ns/op\t%8s MB/s\t%4d B/op", random() % 8 == 0 ? "A-8" : "Ab-8",
      9'990'000 + random() % 20'000, number(static_cast<int>(random() % 3)), number(2), 64);
  constexpr std::string_view kBytes = "  \t..09-+e/:x\r\x1e\x80\xb0";
  for (auto faults = random() % 6; faults > 3; --faults) {
    line[random() % line.size()] = kBytes[random() % kBytes.size()];
  }
  return line + (random() % 16 == 0 ? "s" : "");
}

void ExpectFastEqualsPlain(std::string (*random_line)(std::mt19937&), size_t count) {
  std::mt19937 random(1);
  std::vector<std::string> lines(count);
  for (std::string& line : lines) line = random_line(random);
  const Recording plain = Record([&](Recorder& recorder) {
    int64_t number = 0;
    for (std::string_view line : lines) {
      if (line.ends_with('\r')) line.remove_suffix(1);
      RecordLine(line, ++number, recorder);
    }
    return absl::OkStatus();
  });
  ASSERT_GT(Split(plain.text, '\n').size(), 1500);
  for (const size_t block_size : {1, 300, 1 << 20}) {
    const Recording fast = Read(Join(lines, "\n") + '\n', block_size);
    EXPECT_EQ(fast.text, plain.text);
    EXPECT_EQ(fast.warnings, plain.warnings);
  }
}

TEST(Reader, TheFastPathEqualsThePlainOneAtAnyBlockSize) {
  ExpectFastEqualsPlain(RandomLine, 4000);
}

TEST(Reader, StencilsFitOnlyWhatTheyReadRight) { ExpectFastEqualsPlain(AlignedLine, 30'000); }

TEST(Reader, ReadsLinesOfAnyWidth) {
  std::string text = "BenchmarkA 1";
  for (int unit = 0; unit < 70; ++unit) {
    const std::string line = absl::StrFormat("%s %d u%d", text, unit, unit);
    EXPECT_EQ(Read(Concat(line, '\n', line, '\n')).text, Concat(line, '\n', line, '\n'));
    text = line;
  }
}

}  // namespace
}  // namespace benchsieve
