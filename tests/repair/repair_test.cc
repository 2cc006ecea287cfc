#include "repair/repair.h"

#include <random>

#include "gmock/gmock.h"
#include "input/detect.h"
#include "io/decode.h"
#include "repair/scrub.h"
#include "tests/support/recording.h"
#include "tests/support/saving.h"
#include "text/strings.h"

namespace benchsieve::repair {
namespace {

using std::string_literals::operator""s;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

Recording Read(std::string_view bytes) {
  return Record([&](Recorder& recorder) -> absl::Status {
    ASSIGN_OR_RETURN(const auto source, Decode(std::make_unique<TextSource>(bytes), "in"));
    return ReadSource(*source, {}, recorder);
  });
}

// The records of an input that must give no message.
std::string Quietly(std::string_view bytes) {
  const Recording recording = Read(bytes);
  EXPECT_EQ(recording.error, "") << bytes;
  EXPECT_THAT(recording.warnings, IsEmpty()) << bytes;
  return recording.text;
}

bool IsClean(std::string_view text) {
  bool clean = false;
  Record([&](Recorder& recorder) {
    TextSource source(text);
    clean = ReadIfClean(source, recorder).value();
    return absl::OkStatus();
  });
  return clean;
}

std::string Behind(std::string_view prefix, std::string_view text) {
  std::string out;
  int second = 7;
  for (const std::string_view line : Split(text.substr(0, text.size() - 1), '\n')) {
    std::string stamped(prefix);
    if (const size_t at = stamped.find('@'); at != std::string::npos) {
      stamped.replace(at, 1, Concat("2025-03-04T10:00:", std::to_string(second++), ".5Z"));
    }
    Append(out, stamped, line, '\n');
  }
  return out;
}

std::string Event(std::string_view package, std::string_view output) {
  std::string escaped;
  for (const char c : output)
    escaped += c < ' ' ? absl::StrFormat("\\u%04x", c) : std::string(1, c);
  return Concat(R"({"Action":"output","Package":")", package, R"(","Output":")", escaped, "\"}\n");
}

const std::string kA = "BenchmarkA-8 10 1.5 ns/op\n";
const std::string kB = "BenchmarkB-8 20 7 ns/op 3 B/op\n";

TEST(Repair, OrdinaryOutputIsReadInOnePass) {
  EXPECT_TRUE(IsClean("goos: linux\r\nBenchmarkA\r\n" + kA +
                      "--- BENCH: BenchmarkA-8\n    a_test.go:3: seed: 7\nBenchmarkÉ 1 2 µs\n"
                      "--- FAIL: BenchmarkB\nBenchmarking is fun\n# BenchmarkC 1 2 ns/op\nPASS\n"
                      "ok  \tpkg\t1.0s\nFAIL\tpkg\t1.0s\nBenchmarkA-8 10 1.5 ns/op"));
  EXPECT_FALSE(IsClean(kA + "BenchmarkB-8 \thello\n"));
}

TEST(Repair, TerminalsAndEditorsLeaveNoTrace) {
  const std::string clean = "cpu: x y\n" + kA;
  for (const std::string& saved : {
           "\x1b[1;32mcpu\x1b(B\x1b[m: x y\n\x1b]0;title\a\x1b_bk;t=1\x1b\\" + kA,
           "\0\0\0\0cpu: x y\r\r\n\xEF\xBB\xBF"s + kA,
           "cpu:\u00A0x\u00A0y\n" + kA,
           "cpu: x y\neta: 2s\reta: 1s\r" + kA,
           "cpu: x y\rBenchmarkA-8 10 1.5 ns/op\r"s,
           "cpu: x y\nBenchmarkA-8 10\r1.5 ns/op\n"s,
           "cpu: x y\n\x1b]never ended \x1b]\x1b[\n\xff\xfe\n" + kA,
       }) {
    EXPECT_EQ(Quietly(saved), clean);
  }
  EXPECT_EQ(ScrubText("\x1b[1ma\r\n\xEF\xBB\xBF\nb\rc", "in").value(), "a\n\nb\rc");
  EXPECT_EQ(ScrubText("a\rb\r", "in").value(), "a\nb\n");
  EXPECT_EQ(ScrubText("\u00A0a1\u00A0\u00A02\u00A0500\u00A0ms\u00A0", "in").value(),
            " a1  2\u00A0500 ms ");
}

TEST(Repair, OutputInsideAResultIsSkipped) {
  EXPECT_EQ(
      Quietly("BenchmarkA-8 \trounds: 1\nrounds: 5\npanic: caught\n  10\t1.5 ns/op\nk: v\n" + kB),
      kA + "k: v\n" + kB);
  EXPECT_EQ(Quietly("..goos: x\n.BenchmarkA-8 \t...10\t1.5 ns/op\n"), "goos: x\n" + kA);
  EXPECT_EQ(Quietly("BenchmarkA\nwarming up " + kA + "// " + kB + "# " + kA), kA);
}

TEST(Repair, WhatCannotBeJoinedIsReported) {
  for (const char* broken :
       {"BenchmarkB \tx\n1 2 ns/op\n3 4 ns/op\n", "BenchmarkB 2.5 7 ns/op\n",
        "BenchmarkB \tx\nPASS\n1 2 ns/op\n", "BenchmarkB 557 2 153 ns/op\n",
        "BenchmarkB \tx\n BenchmarkC 1 2 ns/op\n", "BenchmarkB x 1234567890123456789 2 ns/op\n"}) {
    const Recording recording = Read(kA + broken);
    EXPECT_EQ(recording.text, kA) << broken;
    EXPECT_THAT(recording.warnings, Contains(StartsWith("in:2: parsing "))) << broken;
  }
  EXPECT_THAT(
      Read("BenchmarkB\n" + kA + "  log: " + kB + "x 1 2 ns/op\n" + Event("p", kB)).warnings,
      ElementsAre("in:3: a result behind other text, left out: \"log: BenchmarkB-8 20 7 "
                  "ns/op 3 B/op\"",
                  "in:4: numbers with no certain name, left out: \"x 1 2 ns/op\"",
                  StartsWith("in:5: a 'go test -json' event among plain results")));
}

TEST(Repair, APrefixIsCutAndOtherLinesAreSkipped) {
  EXPECT_EQ(Quietly("note: no\nweb-1  | goos: x\ndb-1 | k: 1\nweb-1 | " + kA + "web-1 | # " + kB),
            "goos: x\n" + kA);
  EXPECT_EQ(
      Quietly(Behind("Benchmark-job\tstep\t@ ", "goos: x\nBenchmarkA-8 \thi\n10 1.5 ns/op\n")),
      "goos: x\n" + kA);
  EXPECT_EQ(Quietly("1:1 01O BenchmarkA-8 \n1:2 01E k: 1\n1:3 01O+10 1.\n1:4 01O+5 ns/op\n"), kA);
  EXPECT_EQ(Quietly("# " + kA + "// " + kA), "");
  EXPECT_THAT(Read("a | " + kA + "b | BenchmarkB \thi\nb | 1 2 ns/op\n").warnings,
              ElementsAre(StartsWith("in:3: numbers with no certain name")));
}

TEST(Repair, DifferentPrefixesAreRefused) {
  EXPECT_EQ(Read("-" + kA + "+" + kA).error,
            "in:2: results stand behind different prefixes, \"+\" here and \"-\" on line 1; keep "
            "the lines of one, for example with grep");
  for (const std::string& text : {Concat("w-1 | ", kA, "w-2 | ", kA), Concat("> ", kA, ">  ", kA),
                                  Concat("a ", Event("p", kA), "b ", Event("p", kA))}) {
    EXPECT_THAT(Read(text).error, HasSubstr("different prefixes")) << text;
  }
}

TEST(Repair, EventsAreJoinedByPackage) {
  EXPECT_EQ(Quietly("go: downloading x\n" + Event("p", "pkg: p\nBenchmarkA-8 ") +
                    Event("q", "pkg: q\n" + kB) + "{\"Action\":\"run\"}\n{\"other\":1}\n" +
                    Event("p", "10 1.5 ns/op\n")),
            "pkg: p\n" + kA + "pkg: q\n" + kB);
}

TEST(Repair, ADamagedEventJoinsNothingWrongly) {
  for (const char* damaged : {R"({"Action":"output","Package":"p","Out)",
                              R"(ge":"p","Output":"0"})", R"({"Action":"output","Package":"p"})"}) {
    const Recording recording =
        Read(Event("p", kA + "BenchmarkB 1 2") + damaged + "\n" + Event("p", "5 ns/op\n"));
    EXPECT_EQ(recording.text, kA);
    EXPECT_THAT(recording.warnings,
                ElementsAre(StartsWith("in:2: a damaged 'go test -json' event")));
  }
  EXPECT_THAT(Read("> " + kB + Event("p", kA)).warnings,
              ElementsAre("in:1: a result outside the 'go test -json' events, left out"));
  EXPECT_THAT(Read(Event("p", kA) + "{\"Ti").warnings, ElementsAre(HasSubstr("cut short")));
}

TEST(Repair, AFailureIsFoundWhereverItStands) {
  const std::pair<std::string, std::string> cases[] = {
      {"BenchmarkB-8 \toops--- FAIL: BenchmarkB-8\n", "--- FAIL: BenchmarkB-8\n"},
      {"...--- FAIL: BenchmarkB\n", "--- FAIL: BenchmarkB\n"},
      {"BenchmarkB-8 \tpanic: boom\n", "FAIL\tpanic: boom\n"},
      {"oopspanic: boom\n\ngoroutine 7 [running]:\n", "FAIL\tpanic: boom\n"},
      {"panic: boom\n", "FAIL\tpanic: boom\n"},
      {"FAIL    pkg [build failed]\n", "FAIL\tpkg [build failed]\n"},
      {"FAIL\tpkg\t1.5s\n", "FAIL\tpkg\t1.5s\n"}};
  for (const auto& [text, failure] : cases) {
    for (const std::string& whole : {text, Concat("goos: x\n", kA, text)}) {
      for (const std::string& saved : {whole, Behind("@ ", whole), Event("p", whole)}) {
        EXPECT_THAT(Read(saved).text, testing::EndsWith(failure)) << saved;
      }
    }
  }
  EXPECT_EQ(Read("1:1 01O " + kA + "1:2 01E panic: boom\n").text, kA + "FAIL\tpanic: boom\n");
  EXPECT_EQ(Read("a | " + kA + "b | --- FAIL: BenchmarkB\n").text, kA + "--- FAIL: BenchmarkB\n");
  EXPECT_EQ(Read(kA + Event("p", "--- FAIL: BenchmarkB\n")).text, kA + "--- FAIL: BenchmarkB\n");
  EXPECT_EQ(Read(R"({"Action":"fail","Package":"p"})").text, "FAIL\tp\n");
  EXPECT_EQ(Read("FAIL\tq [build failed]\n" + Event("p", kA)).text,
            "FAIL\tq [build failed]\n" + kA);
  EXPECT_EQ(Quietly(kA + "recovered from panic: x\n    a.go:1: got --- FAIL: TestA\n"), kA);
}

TEST(Repair, CommasAreReadOnlyIfOneMeaningFits) {
  EXPECT_EQ(Quietly("BenchmarkA 1,000 1,250 a,b\n"), "BenchmarkA 1000 1250 a,b\n");
  EXPECT_EQ(Quietly("Benchmarka 1 1,250 u 2,5 v\n"), "Benchmarka 1 1.25 u 2.5 v\n");
  EXPECT_EQ(Quietly(kA + "BenchmarkB \thi\n1 1,250 ns/op\n"), kA + "BenchmarkB 1 1250 ns/op\n");
  EXPECT_THAT(Read("\nBenchmarkA 1 1,250 u\n").error,
              AllOf(StartsWith("in:2: the comma in \"1,250\" may group"), HasSubstr("LC_ALL=C")));
  EXPECT_THAT(Read(kA + "BenchmarkA 1 1,5 u\n").error, HasSubstr("fit neither"));
}

TEST(Repair, EveryCutGivesWholeMeasurementsOrOneWarning) {
  const std::string line = "BenchmarkB-8 20 77 ns/op 33 B/op";
  for (size_t size = 1; size <= line.size(); ++size) {
    const std::string cut = line.substr(0, size);
    const Recording recording = Read(kB + cut);
    const bool whole = TrimRight(cut).ends_with("/op");
    EXPECT_EQ(recording.text, whole ? Concat(kB, TrimRight(cut), '\n') : kB) << cut;
    EXPECT_EQ(recording.warnings.size(), whole ? 0 : 1) << cut;
  }
  EXPECT_EQ(Quietly(kA + "BenchmarkB 1 2 ns\n"), kA + "BenchmarkB 1 2 ns\n");
}

TEST(Repair, MixedEncodingsAreRefused) {
  const std::string wide = Utf16(u"\uFEFFBenchmarkA 1 2 u\n", std::endian::little);
  for (const std::string& mixed : {kA + wide, wide + kA}) {
    EXPECT_THAT(Read(mixed).error, StartsWith("in:2: the file mixes UTF-8 and UTF-16"));
  }
}

TEST(Repair, RepairsCombine) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    std::string clean = "goos: x\npkg: p\n", text = clean;
    const bool verbose = random() % 2 == 0;
    for (auto results = 1 + random() % 4; results > 0; --results) {
      const std::string name = Concat("BenchmarkN", std::to_string(random() % 3));
      const std::string numbers = Concat(std::to_string(random() % 999), " 2.5 ns/op 8 B/op\n");
      const char* const before[] = {"", ".", "\x1b[1m", "eta: 1s\r", "warming up "};
      const char* const inside[] = {"", "..", "opened 3 carts\nrounds: 2\n", "\n"};
      Append(clean, name, "-8 ", numbers);
      if (verbose) Append(text, name, '\n');
      Append(text, before[random() % (verbose ? 5 : 4)], name, "-8 \t",
             verbose ? "" : inside[random() % 4], numbers);
    }
    if (random() % 2 == 0) {
      const std::string whole = std::exchange(text, "");
      for (size_t at = 0, size; at < whole.size(); at += size) {
        text += Event("p", whole.substr(at, size = 1 + random() % 40));
      }
    }
    const char* const prefixes[] = {"",         "@ ",   "[@] ", "b-1  | ",
                                    "#12 3.4 ", "> > ", "    ", "@ 01O "};
    text = Behind(prefixes[random() % 8], text);
    SCOPED_TRACE(text);
    if (random() % 2 == 0) {
      text = Utf16(std::u16string(text.begin(), text.end()),
                   random() % 2 == 0 ? std::endian::big : std::endian::little);
    }
    if (random() % 2 == 0) text = random() % 2 == 0 ? Gzip(text) : Zstd(text);
    ASSERT_EQ(Quietly(text), clean);
  }
}

TEST(Repair, WhatIsTakenAsCleanGainsNothingFromRewriting) {
  const char* const pieces[] = {"BenchmarkA",
                                "Benchmarking",
                                " 1",
                                " 2 ns/op",
                                " 1,5 u",
                                "\n",
                                "\n",
                                "k: v",
                                ".",
                                "# ",
                                "--- FAIL: ",
                                "panic: ",
                                "FAIL\tp\t1.0s",
                                " ",
                                "\r",
                                "Unit u a=b",
                                "BenchmarkA 1 2 ns",
                                "goos: x",
                                "Bench"};
  std::mt19937 random(2);
  int clean = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string text = kA;
    for (auto count = random() % 7; count > 0; --count)
      text += pieces[random() % std::size(pieces)];
    const Recording rewritten = Record([&](Recorder& recorder) {
      TextSource source(text);
      return repair::Repair(source, "in").value().ReadInto(recorder);
    });
    if (!IsClean(text)) continue;
    ++clean;
    const Recording direct = Read(text);
    ASSERT_EQ(direct.text, rewritten.text) << text;
    ASSERT_EQ(direct.warnings, rewritten.warnings) << text;
  }
  EXPECT_GT(clean, 1000);
}

}  // namespace
}  // namespace benchsieve::repair
