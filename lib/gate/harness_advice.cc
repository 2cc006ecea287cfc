#include "gate/harness_advice.h"

#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

struct RepeatFlags {
  std::string_view name;  // Of the format.
  std::string_view example;
};

// The harnesses that are not here give one figure for each run.
constexpr RepeatFlags kRepeatFlags[] = {
    {"", "go test -count=10"},
    {"run", "--rounds 10"},
    {"gbench", "--benchmark_repetitions=10"},
    {"hyperfine", "hyperfine --runs 10 --export-json FILE"},
    {"pytest", "pytest --benchmark-json=FILE, or --benchmark-save with --benchmark-save-data"},
    {"asv", "asv run --record-samples"},
    {"jmh", "JMH's -f 10 -rf json"},
    {"dotnet", "--launchCount 10 --exporters fulljson"},
    {"phpbench", "phpbench run --iterations=10"},
};

}  // namespace

std::string HowToRepeat(const Catalog& catalog) {
  if (const RepeatFlags* flags = FindByName(kRepeatFlags, catalog.harness)) {
    return Concat("repeat the benchmarks, as with ", flags->example);
  }
  return "run the benchmarks ten times, and pool the files with a quoted pattern such as 'new/*'";
}

std::string FlagsToRun(const Catalog& catalog) {
  const std::string_view harness = catalog.harness;
  if (harness == "gbench" || harness == "catch2")
    return Concat(" --build BUILD --suite ", harness, ":PROGRAM");
  if (harness == "criterion" || harness == "pytest" || harness == "vitest")
    return Concat(" --suite ", harness);
  if (harness == "libtest") return " --harness 'cargo bench'";
  // Any program may print the Go format, but go test also says where it ran. `run` finds that suite
  // by itself.
  const bool is_go_test =
      harness.empty() && catalog.texts.Find("goos") && catalog.texts.Find("pkg");
  return is_go_test ? "" : " --harness COMMAND";
}

}  // namespace benchsieve
