#include "benchsieve/input.h"

#include <filesystem>
#include <sstream>

#include "tests/support/cli.h"
#include "tests/support/saving.h"

namespace benchsieve::input {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

// All that a record holds but its settings, which bench::Parse reads by other rules.
std::vector<std::string> Figures(const std::vector<bench::Benchmark>& benchmarks) {
  std::vector<std::string> all;
  for (const bench::Benchmark& benchmark : benchmarks) {
    std::ostringstream text;
    text << benchmark.name << ' ' << benchmark.iterations << std::hexfloat;
    for (const auto& [key, config] : benchmark.config) {
      if (!config.in_block) text << ' ' << key << '=' << config.raw_value;
    }
    for (const auto& [unit, value] : benchmark.result) text << ' ' << value << ' ' << unit;
    all.push_back(text.str());
  }
  return all;
}

class ReadTest : public CliTest {
 protected:
  // What the command converts a file to.
  std::vector<std::string> Converted(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "convert");
    return Figures(Read(Text(Run(arguments).out, "converted")).value().benchmarks);
  }
};

TEST_F(ReadTest, GivesForEachFormatWhatTheCommandConverts) {
  int read = 0;
  for (const auto& entry : std::filesystem::directory_iterator("testdata/formats")) {
    const std::string path = entry.path();
    const StatusOr<Results> results = Read(File(path));
    ASSERT_TRUE(results.ok() || Run({"convert", path}).status == 2) << results.status().message();
    if (!results.ok() || results->benchmarks.empty()) continue;
    ++read;
    EXPECT_EQ(Figures(results->benchmarks), Converted({path})) << path;
    if (entry.is_directory()) continue;
    EXPECT_EQ(Figures(Read(Text(FileText(path), "text"))->benchmarks), Figures(results->benchmarks))
        << path;
  }
  EXPECT_GT(read, 30);
}

TEST_F(ReadTest, AgreesWithGosPackageOnCleanText) {
  std::istringstream text(FileText("testdata/old.txt"));
  const std::vector<bench::Benchmark> parsed = bench::Parse(text).value();
  const Results results = Read(File("testdata/old.txt")).value();
  EXPECT_EQ(Figures(results.benchmarks), Figures(parsed));
  EXPECT_EQ(results.benchmarks.at(0).config.at("goos").raw_value, "linux");
  EXPECT_TRUE(results.benchmarks.at(0).config.at("goos").in_block);
}

TEST_F(ReadTest, TakesOptions) {
  const std::string json = "testdata/formats/gbench-three-runs.json";
  EXPECT_EQ(Figures(Read(File(json), {.samples = Samples::kFile})->benchmarks),
            Converted({"--samples=file", json}));
  EXPECT_EQ(Figures(Read(File(json), {.samples = Samples::kAll})->benchmarks),
            Converted({"--samples=all", json}));
  EXPECT_FALSE(Read(File(json))->benchmarks.at(0).config.contains("date"));
  EXPECT_TRUE(Read(File(json), {.context = true})->benchmarks.at(0).config.contains("date"));
  EXPECT_FALSE(Read(File(json), {.from = "bench"}).ok());
  EXPECT_EQ(Read(File("testdata/old.txt"), {.filter = ".name:Rank"})->benchmarks.size(), 10);
}

TEST_F(ReadTest, ReadsLogsWithASpec) {
  const std::string log = "testdata/extract/wrk.log";
  const std::vector<std::string> expected = Converted({"--spec=wrk", log});
  EXPECT_EQ(Figures(Read(File(log), {.spec = "wrk"})->benchmarks), expected);
  EXPECT_EQ(Figures(Read(Text(FileText(log), "no such file"), {.spec = "wrk"})->benchmarks),
            expected);
}

TEST_F(ReadTest, TextIsUnpackedAndNeverAPath) {
  for (const std::string label : {"testdata", "testdata/old.txt", "-", "*.nothing", "a=b"}) {
    const Results results = Read(Text(Gzip("BenchmarkA 1 2 ns/op\n"), label)).value();
    ASSERT_EQ(results.benchmarks.size(), 1) << label;
    EXPECT_EQ(results.benchmarks[0].result.at("ns/op"), 2);
  }
}

TEST_F(ReadTest, PoolsAPatternAndKeepsEachResultOnceAfterARepair) {
  Write("1.txt", "BenchmarkA 1 1 ns/op\n");
  Write("2.txt", "BenchmarkA 1 2 ns/op\n\x1b[32mBenchmarkA 1 3 ns/op\x1b[0m\n");
  const Results results = Read(File(folder().path() + "/*.txt")).value();
  std::vector<double> values;
  for (const auto& benchmark : results.benchmarks) values.push_back(benchmark.result.at("ns/op"));
  EXPECT_THAT(values, testing::ElementsAre(1, 2, 3));
}

TEST_F(ReadTest, ReturnsFailuresAndWarnings) {
  const Results results =
      Read(Text("BenchmarkA 1 1 ns/op\nBenchmarkB 1 x ns/op\n--- FAIL: BenchmarkC\n", "log"))
          .value();
  ASSERT_EQ(results.failures.size(), 1);
  EXPECT_EQ(results.failures[0].name, "C");
  EXPECT_EQ(results.failures[0].file, "log");
  EXPECT_EQ(results.failures[0].line, 3);
  ASSERT_FALSE(results.warnings.empty());
  EXPECT_EQ(results.warnings[0].file, "log");
  EXPECT_EQ(results.warnings[0].line, 2);
}

TEST_F(ReadTest, SaysWhyItCannotRead) {
  const auto refusal = [](const Source& source, const Options& options = {}) {
    return Read(source, options).status().message();
  };
  const Source good = File("testdata/old.txt");
  EXPECT_THAT(refusal(File("absent.txt")), StartsWith("absent.txt: cannot open"));
  EXPECT_THAT(refusal(Text("hello\n", "greeting")), StartsWith("greeting: no benchmark results"));
  EXPECT_EQ(refusal(Text("BenchmarkA 1 1 u", "")), "a source needs a path, or for text a label");
  EXPECT_THAT(refusal(good, {.filter = "("}), StartsWith("filter: "));
  EXPECT_THAT(refusal(good, {.from = "hyperfin"}), HasSubstr("did you mean hyperfine?"));
  EXPECT_THROW(Read(File("absent.txt")).value(), std::bad_optional_access);
}

}  // namespace
}  // namespace benchsieve::input
