// All formats but Go's: other harnesses, tables, and those that `convert` writes.

#include "exchange/exchange.h"
#include "exchange/sddf.h"
#include "tests/fuzz/reading.h"
#include "tests/fuzz/seeds.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::fuzz {
namespace {

// Small results with all kinds of record, as `convert --to FORMAT` writes them.
Seeds WrittenAs(std::string_view format) {
  Seeds seeds;
  for (const std::string& text : FilesAt({"testdata/sddf/small.txt", "testdata/compare/exact.txt",
                                          "testdata/formats/gbench-trouble.txt"})) {
    seeds.push_back(Convert(ReaderOf(text), format).value_or(""));
  }
  return seeds;
}

absl::StatusOr<Reply> CheckHarness(std::string_view bytes) {
  // JSON cannot hold other bytes.
  const bool is_utf8 = ToValidUtf8(bytes) == bytes;
  return CheckRoundTrip(ReaderOf(bytes), is_utf8 && bytes.size() % 2 == 0 ? "json" : "bench");
}

Seeds HarnessSeeds() {
  return Joined(
      {FilesAt({"testdata/formats/*.json*", "testdata/formats/*.txt", "testdata/formats/*.xml",
                "testdata/formats/pitfalls/*", "testdata/formats/criterion/*/new/*"}),
       LiteralsIn({"tests/formats/*_test.cc"}), WrittenAs("json")});
}

absl::StatusOr<Reply> CheckTable(std::string_view bytes) {
  return CheckRoundTrip(ReaderOf(bytes, bytes.starts_with("name,iterations") ? "gbench" : "csv"),
                        "csv");
}

Seeds TableSeeds() {
  Seeds seeds = LiteralsIn({"tests/formats/*_test.cc", "tests/exchange/*.cc"});
  std::erase_if(seeds, [](const std::string& seed) {
    return seed.find_first_of(",;\t") == std::string::npos || seed.starts_with('{');
  });
  return Joined({seeds, FilesAt({"testdata/*/*.[ct]sv"}), WrittenAs("csv")});
}

absl::StatusOr<Reply> CheckSddf(std::string_view bytes) {
  if (!exchange::IsAsciiSddf(bytes) && !exchange::IsBinarySddf(bytes)) return Reply::kRefused;
  const auto read = [&](Recorder& recorder) { return exchange::ReadSddf(bytes, {}, recorder); };
  return CheckRoundTrip(read, bytes.size() % 2 == 0 ? "sddf" : "sddf-binary");
}

Seeds SddfSeeds() {
  Seeds seeds = LiteralsIn({"tests/exchange/*.cc"});
  for (std::string& seed : seeds) seed.insert(0, seed.starts_with("SDDF") ? "" : "SDDFA\n");
  return Joined(
      {seeds, FilesAt({"testdata/sddf/*.sddf*"}), WrittenAs("sddf"), WrittenAs("sddf-binary")});
}

}  // namespace

Target HarnessTarget() { return {"harness", CheckHarness, HarnessSeeds}; }
Target TableTarget() { return {"table", CheckTable, TableSeeds}; }
Target SddfTarget() { return {"sddf", CheckSddf, SddfSeeds}; }

std::vector<Target> OneHarnessTargets() {
  std::vector<Target> targets;
  for (const std::string_view name :
       {"benchee",     "deno",   "divan",    "dotnet", "criterion-hs", "hyperfine",   "jmh",
        "k6",          "mitata", "phpbench", "pytest", "swift",        "tasty-bench", "asv",
        "gha-history", "otava",  "pavilion", "vitest", "tinybench",    "iai"}) {
    const auto check = [name](std::string_view bytes) {
      return CheckRoundTrip(ReaderOf(bytes, name), "bench");
    };
    const auto seeds = [name] {
      Seeds literals = LiteralsIn({"tests/formats/*_test.cc"});
      std::erase_if(literals, [&](const std::string& literal) {
        return literal.size() < 40 || Read(ReaderOf(literal, name)).results.empty();
      });
      const std::string_view stem = name == "iai" ? "gungraun" : name;
      return Joined({FilesAt({Concat("testdata/formats/", stem, '*'),
                              Concat("testdata/formats/pitfalls/", stem, '*')}),
                     literals});
    };
    targets.push_back({name, check, seeds, /*least_accepted_seeds=*/1});
  }
  return targets;
}

}  // namespace benchsieve::fuzz
