#include "fit/parameter.h"

#include "fit/magnitude.h"
#include "gmock/gmock.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::fit {
namespace {

// `SERIES@N` or `-` for each of the names, or the error.
std::string Placed(std::string_view names, const std::vector<std::string>& keys = {}) {
  std::vector<BenchmarkCase> benchmarks;
  for (const std::string_view name : Split(names, ' ')) {
    benchmarks.push_back({.name = name, .settings = std::vector<std::string_view>(keys.size())});
  }
  const auto placements = FindParameters(benchmarks, keys);
  if (!placements.ok()) return MessageOf(placements.status());
  std::vector<std::string> texts;
  for (const std::optional<SweepPoint>& placed : *placements) {
    texts.push_back(placed ? Concat(placed->series, '@', FormatPlain(placed->n)) : "-");
  }
  return Join(texts, " ");
}

TEST(MagnitudeTest, ReadsSizesAsPeopleWriteThem) {
  const std::pair<const char*, double> sizes[] = {
      {"64", 64},    {"1e6", 1e6},      {"1_000", 1000},   {"1K", 1000},   {"10k", 1e4},
      {"4KB", 4000}, {"4KiB", 4096},    {"1Mi", 1 << 20},  {"2gb", 2e9},   {"1.5_MB", 1.5e6},
      {"8B", 8},     {"320Bytes", 320}, {"2^20", 1 << 20}, {"10^3", 1000}, {"1e+06", 1e6}};
  for (const auto& [text, size] : sizes) EXPECT_EQ(ParseSize(text), size) << text;
  for (const char* text : {"", "K", "4_", "4Kx", "4i", "v2", "1.2.3", "Inf", "NaN", "1e999", "2^",
                           "2^9999", "1e308k", "10ms", "8bit"}) {
    EXPECT_EQ(ParseSize(text), std::nullopt) << text;
  }
}

TEST(ParameterTest, ValuesShareOneType) {
  EXPECT_EQ(Placed("A/512 A/1K A/4KiB"), "A/*@512 A/*@1000 A/*@4096");
  EXPECT_EQ(Placed("A/0 A/10ms A/1m"), "A/*@0 A/*@10000000 A/*@60000000000");
  EXPECT_EQ(Placed("A/100 A/10_000 B/64_64 B/64_128"), "A/*@100 A/*@10000 - -");
  EXPECT_EQ(Placed("A/10k A/1m"), "A/*@10000 A/*@1000000");
  EXPECT_EQ(Placed("A/t=1 A/t=5ms"),
            "A/t=*: the values of t mix durations with other numbers, as 5ms and 1 do; keep one "
            "kind with --filter");
}

TEST(ParameterTest, IsThePartThatVariesInEachBenchmark) {
  EXPECT_EQ(Placed("A/k=1/n=2-8 A/k=1/n=4-8 B/3/x B/9/x C/size:1 C/size:2"),
            "A/k=1/n=*-8@2 A/k=1/n=*-8@4 B/*/x@3 B/*/x@9 C/size:*@1 C/size:*@2");
  EXPECT_EQ(Placed("A/sha1/2 A/sha1/4 A/sha256/2 A/sha256/4"),
            "A/sha1/*@2 A/sha1/*@4 A/sha256/*@2 A/sha256/*@4");
  EXPECT_EQ(Placed("A/1 A/1-2 A/2 A/2-2"), "A/*@1 A/*-2@1 A/*@2 A/*-2@2");
  EXPECT_EQ(Placed("A/n=1 A/n=2 A/n=all A/n=Inf B/7 C"), "A/n=*@1 A/n=*@2 - - - -");
}

TEST(ParameterTest, AVariantWithOneSizeIsStillASeries) {
  EXPECT_EQ(Placed("A/x/1 A/x/2 A/y/1"), "A/x/*@1 A/x/*@2 A/y/*@1");
}

TEST(ParameterTest, SeveralThatVaryNeedAChoice) {
  constexpr std::string_view kGrid = "G/1/t=1 G/1/t=2 G/8/t=1 G/8/t=2";
  EXPECT_EQ(Placed(kGrid),
            "G/*/t=*: several parts of the name vary; choose one with --param 1 or --param t");
  EXPECT_EQ(Placed(kGrid, {"1"}), "G/*/t=1@1 G/*/t=2@1 G/*/t=1@8 G/*/t=2@8");
  for (const char* key : {"t", "/t", "2"}) {
    EXPECT_EQ(Placed(kGrid, {key}), "G/1/t=*@1 G/1/t=*@2 G/8/t=*@1 G/8/t=*@2") << key;
  }
  EXPECT_EQ(Placed("A/a=1/b=5 A/a=1/b=6 B/a=1 B/a=2 C/c=1 C/c=2", {"a", "b"}),
            "A/a=1/b=*@5 A/a=1/b=*@6 B/a=*@1 B/a=*@2 - -");
}

TEST(ParameterTest, PartsThatMoveTogetherSplitNoSeries) {
  EXPECT_EQ(Placed("A/m=2/n=2 A/m=4/n=4"), "A/m=*/n=*@2 A/m=*/n=*@4");
  EXPECT_EQ(Placed("A/m=2/n=6 A/m=4/n=12", {"n"}), "A/m=*/n=*@6 A/m=*/n=*@12");
  EXPECT_EQ(Placed("A/t=1 A/t=2-2"), "A/t=*-*@1 A/t=*-*@2");
}

TEST(ParameterTest, AParameterMayShowInTheCommandToo) {
  constexpr std::string_view kScan = "C/cmd=xz_-9_8M/in_size=8 C/cmd=xz_-9_16M/in_size=16";
  EXPECT_EQ(Placed(kScan), "C/cmd=xz_-9_*/in_size=*@8 C/cmd=xz_-9_*/in_size=*@16");
  EXPECT_EQ(Placed(kScan, {"in_size"}), Placed(kScan));
  constexpr std::string_view kGrid = "C/x_-n_1_4/k=1/n=4 C/x_-n_1_8/k=1/n=8 C/x_-n_2_4/k=2/n=4";
  EXPECT_THAT(Placed(kGrid), testing::EndsWith("--param k or --param n"));
  EXPECT_EQ(Placed(kGrid, {"n"}), "C/x_-n_1_*/k=1/n=*@4 C/x_-n_1_*/k=1/n=*@8 C/x_-n_2_*/k=2/n=*@4");
  EXPECT_EQ(Placed("A/sha1/k=3 A/sha256/k=4 B/1 B/2"), "- - B/*@1 B/*@2");
}

TEST(ParameterTest, TheSuffixAndEmbeddedNumbersCountOnlyIfNamed) {
  constexpr std::string_view kNone =
      "no benchmark has a part of its name that is a number and varies; ";
  EXPECT_EQ(Placed("A A-2"), Concat(kNone, "--param gomaxprocs would fit A-*"));
  EXPECT_EQ(Placed("A A-2", {"gomaxprocs"}), "A-*@1 A-*@2");
  EXPECT_EQ(Placed("Hash8Bytes-2 Hash1K-2"), Concat(kNone, "--param Hash would fit Hash*-2"));
  EXPECT_EQ(Placed("Hash8Bytes-2 Hash1K-2", {"Hash"}), "Hash*-2@8 Hash*-2@1000");
  EXPECT_EQ(Placed("A/md5_size-8-2 A/md5_size-16-2", {"size"}),
            "A/md5_size-*-2@8 A/md5_size-*-2@16");
  EXPECT_EQ(Placed("A/8x8 A/16x16 B/8keys B/16keys C/1_3 C/2_3", {"1"}),
            "A/*x*@8 A/*x*@16 B/*keys@8 B/*keys@16 C/*_3@1 C/*_3@2");
  EXPECT_EQ(Placed("A/n=1 A/n=2", {"size"}),
            "--param: no benchmark has a number for size; --param n would fit A/n=*");
}

}  // namespace
}  // namespace benchsieve::fit
