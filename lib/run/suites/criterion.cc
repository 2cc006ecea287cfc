// The benchmarks of Criterion.rs. Cargo builds each bench target into a program, which is then run
// directly. Criterion has no CPU timer, so it is asked for many samples that are each much shorter
// than a scheduler's slice, and their median leaves out the other side's turns.

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>

#include "io/glob.h"
#include "io/save.h"
#include "io/source.h"
#include "re2/re2.h"
#include "run/suites/kinds.h"
#include "run/suites/listing.h"
#include "run/workloads/name_filter.h"
#include "text/escape/shell.h"
#include "text/json/value.h"
#include "text/json/writer.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

// Unlike RUSTFLAGS, a wrapper leaves the flags of the project's Cargo configuration in force.
constexpr std::string_view kRustcWrapper =
    "#!/bin/sh\nexec \"$@\" -C llvm-args=-align-all-functions=6";

constexpr int kFewestCriterionSamples = 10;
constexpr double kWantedSampleNs = 150e3;
constexpr double kLongestUnbrokenSampleNs = 500e3;

double MiddleOf(std::vector<double> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

class CriterionSuite final : public Suite {
 public:
  explicit CriterionSuite(SuiteSide side) : side_(std::move(side)) {
    for (const char* variable : {"CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"})
      side_.environment.emplace_back(
          variable,
          (side_.kept_folder.empty() ? side_.shared_scratch : side_.kept_folder) + "/target");
    side_.environment.emplace_back("RUSTC_WORKSPACE_WRAPPER", side_.shared_scratch + "/rustc");
    side_.environment.emplace_back("CRITERION_HOME", side_.scratch + "/criterion");
  }

  SuiteTraits traits() const override { return {.sample_time = Seconds(0.1)}; }

  absl::StatusOr<std::vector<SuiteProgram>> Build() override {
    namespace fs = std::filesystem;
    RETURN_IF_ERROR(RequireTool("cargo", "install Rust"));
    RETURN_IF_ERROR(SaveFile(
        side_.shared_scratch + "/rustc",
        Concat(kRustcWrapper, side_.for_profiles ? " -C debuginfo=1 -C strip=none\n" : "\n")));
    std::error_code ignored;
    fs::permissions(side_.shared_scratch + "/rustc", fs::perms::owner_all, ignored);
    RETURN_IF_ERROR(ClaimKeptFolder());
    // A library often has git ignore its lock file. One that the side has is not replaced.
    fs::copy_file(side_.user_directory + "/Cargo.lock", side_.directory + "/Cargo.lock", ignored);
    RETURN_IF_ERROR(RunUserBuild(side_));
    RETURN_IF_ERROR(RunTool(side_, {"/bin/sh", "-c", PaddingCommand(0)}).status());
    ASSIGN_OR_RETURN(const std::string text,
                     RunTool(side_, {"cargo", "metadata", "--no-deps", "--format-version=1"}));
    ASSIGN_OR_RETURN(const JsonValue metadata, ParseJson(text, "cargo metadata"));
    for (const JsonValue& package : metadata["packages"].items()) {
      if (!package["manifest_path"].text().starts_with(side_.directory + '/')) continue;
      if (std::ranges::none_of(package["dependencies"].items(), [](const JsonValue& dependency) {
            return dependency["name"].text().find("criterion") != kNowhere;
          })) {
        continue;
      }
      for (const JsonValue& target : package["targets"].items())
        RETURN_IF_ERROR(BuildTarget(package, target));
    }
    std::vector<SuiteProgram> programs;
    programs.reserve(benches_.size());
    for (const auto& [id, bench] : benches_) programs.push_back({id});
    return programs;
  }

  // A first run of each shows how many samples it has time for.
  absl::StatusOr<std::vector<SuiteBenchmark>> List(const SuiteProgram& program,
                                                   bool /*runs_nothing*/) override {
    Bench& bench = benches_.at(program.id);
    ASSIGN_OR_RETURN(std::vector<SuiteBenchmark> benchmarks, ListNames(bench));
    bench.takes_fractions =
        RunTool(side_, {bench.program, "--bench", "--list", "--warm-up-time=0.5"}, {},
                bench.directory)
            .ok();
    for (SuiteBenchmark& benchmark : benchmarks) {
      benchmark.package = program.id;
      const auto is_named = [&](const std::string& only) {
        return benchmark.name.starts_with(only);
      };
      if (!side_.only.empty() && std::ranges::none_of(side_.only, is_named)) continue;
      const SampleOrder order = {.time = traits().sample_time,
                                 .result_path = side_.scratch + "/first"};
      std::error_code absent;
      std::filesystem::remove_all(order.result_path, absent);
      const Invocation once = Invoke(program, benchmark, order);
      const absl::Status status =
          RunTool(side_, once.arguments, once.environment, once.directory).status();
      const auto figures = status.ok() ? Read(benchmark, order, "") : status;
      if (!figures.ok()) {
        benchmark.failure = MessageOf(figures.status());
      } else if (const std::optional<HarnessFigures>& found = *figures) {
        bench.iteration_ns[benchmark.selector] = found->ns;
      }
    }
    return benchmarks;
  }

  // Cargo does not know that the program depends on the padding, but makes one that is missing.
  std::optional<Invocation> NewLayout(const SuiteProgram& program, int /*layout*/,
                                      uint32_t seed) override {
    const Bench& bench = benches_.at(program.id);
    Invocation invocation = {
        {"/bin/sh", "-c", PaddingCommand(seed % 1024 * 64) + R"( && rm "$0" && exec "$@")",
         bench.program},
        side_.directory,
        side_.environment};
    std::ranges::copy(bench.build, std::back_inserter(invocation.arguments));
    return invocation;
  }

  Invocation Invoke(const SuiteProgram& program, const SuiteBenchmark& benchmark,
                    const SampleOrder& order) const override {
    const Bench& bench = benches_.at(program.id);
    const double seconds = bench.takes_fractions ? order.time.count() : 1;
    int samples = kFewestCriterionSamples;
    if (const auto known = bench.iteration_ns.find(benchmark.selector);
        known != bench.iteration_ns.end())
      samples = std::max(
          samples, static_cast<int>(seconds * 1e9 / std::max(known->second, kWantedSampleNs)));
    Invocation invocation = {
        {bench.program, "--bench", "--noplot", "--nresamples=2",
         absl::StrFormat("--sample-size=%d", samples),
         absl::StrFormat("--warm-up-time=%g", bench.takes_fractions ? seconds / 10 : 1),
         absl::StrFormat("--measurement-time=%g", seconds),
         Concat('^', RegexEscaped(benchmark.selector), '$')},
        bench.directory,
        side_.environment};
    if (order.is_profiled) {
      invocation.arguments = {bench.program, "--bench",
                              order.time.count() > 0 ? "--profile-time=1" : "--test",
                              invocation.arguments.back()};
    }
    invocation.environment.emplace_back("CARGO_MANIFEST_DIR", bench.directory);
    invocation.environment.emplace_back("CRITERION_HOME", order.result_path);
    return invocation;
  }

  absl::StatusOr<std::optional<HarnessFigures>> Read(const SuiteBenchmark& /*benchmark*/,
                                                     const SampleOrder& order,
                                                     std::string_view /*output*/) const override {
    if (order.is_profiled) return HarnessFigures();
    std::error_code absent;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(order.result_path, absent)) {
      if (entry.path().native().ends_with("/new/sample.json"))
        return ReadSamples(entry.path(), order);
    }
    return std::nullopt;
  }

 private:
  struct Bench {
    std::vector<std::string> build;
    std::string program;
    std::string directory;
    bool takes_fractions = false;                // Older versions take only whole seconds.
    std::map<std::string, double> iteration_ns;  // By selector.
  };

  // Dependencies take minutes to compile, so those of the last project are kept. The project's own
  // crates are never stale, since a side's files are newer than anything that an earlier run built.
  absl::Status ClaimKeptFolder() const {
    const std::string owner = side_.kept_folder + "/checkout";
    if (side_.kept_folder.empty() || ReadFile(owner).value_or("") == side_.user_root)
      return absl::OkStatus();
    RETURN_IF_ERROR(MakeEmptyFolder(side_.kept_folder));
    return SaveFile(owner, side_.user_root);
  }

  // GNU ld puts .text.unlikely before all other code, and LLD puts .rodata there.
  std::string PaddingCommand(uint32_t bytes) const {
    return absl::StrFormat(
        R"(echo '.section .text.unlikely.padding,"axR"; .skip %1$d; .section .rodata.padding,"aR"; .skip %1$d; )"
        R"(.section .note.GNU-stack,""' | as -o %2$s)",
        bytes + 64, ShellWord(side_.scratch + "/padding.o"));
  }

  absl::Status BuildTarget(const JsonValue& package, const JsonValue& target) {
    const std::string& name = target["name"].text();
    const std::span<const JsonValue> kinds = target["kind"].items();
    if (kinds.empty() || kinds[0].text() != "bench" ||
        (!side_.target.empty() && name != side_.target))
      return absl::OkStatus();
    const std::string id = Concat(package["name"].text(), '/', name);
    if (!side_.only_package.empty() && id != side_.only_package) return absl::OkStatus();
    const std::filesystem::path manifest = package["manifest_path"].text();
    Bench bench = {.build = {"cargo", "rustc", "--profile=bench", "--manifest-path", manifest,
                             "--bench", name, "--message-format=json-render-diagnostics"},
                   .directory = manifest.parent_path()};
    std::ranges::copy(side_.arguments, std::back_inserter(bench.build));
    bench.build.insert(bench.build.end(),
                       {"--", Concat("-Clink-arg=", side_.scratch, "/padding.o")});
    const absl::StatusOr<std::string> messages = RunTool(side_, bench.build);
    if (!messages.ok()) {
      // `cargo bench` passes over such a target too, unless it is named.
      const bool is_off = MessageOf(messages.status()).find("requires the features") != kNowhere;
      return is_off && side_.target.empty() ? absl::OkStatus() : messages.status();
    }
    for (const std::string_view line : Split(*messages, '\n')) {
      const JsonValue message = ParseJsonPrefix(line).value;
      if (message["executable"].is_string() &&
          message["target"]["src_path"].text() == target["src_path"].text())
        bench.program = message["executable"].text();
    }
    ASSIGN_OR_RETURN(const std::string bytes, ReadFile(bench.program));
    // The package's other targets may use another harness.
    if (bytes.find("Criterion.rs") != kNowhere) benches_.emplace(id, std::move(bench));
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<SuiteBenchmark>> ListNames(const Bench& bench) const {
    ASSIGN_OR_RETURN(const std::string listing,
                     RunTool(side_, {bench.program, "--bench", "--list"},
                             {{"CARGO_MANIFEST_DIR", bench.directory}}, bench.directory));
    static const RE2 kListed("(.+): bench(?:mark)?");
    std::vector<std::string> ids;
    std::string results;
    for (const std::string_view line : Split(listing, '\n')) {
      std::string id;
      if (!RE2::FullMatch(line, kListed, &id)) continue;
      ids.push_back(id);
      JsonWriter json(JsonWriter::Layout::kOneLine);
      json.BeginObject().Key("reason").String("benchmark-complete").Key("id").String(id);
      json.Key("unit").String("ns").Key("iteration_count").BeginArray().Count(1).EndArray();
      json.Key("measured_values").BeginArray().Count(ids.size()).EndArray().EndObject();
      results += json.Finish();
    }
    return NameListed(ids, results, "criterion", /*unit_ns=*/1);
  }

  static absl::StatusOr<HarnessFigures> ReadSamples(const std::string& path,
                                                    const SampleOrder& order) {
    ASSIGN_OR_RETURN(const std::string text, ReadFile(path));
    ASSIGN_OR_RETURN(const JsonValue samples, ParseJson(text, path));
    const std::span<const JsonValue> counts = samples["iters"].items();
    const std::span<const JsonValue> times = samples["times"].items();
    if (times.empty() || times.size() != counts.size()) return Error("%s has no samples", path);
    std::vector<double> lengths, each;
    double total = 0, iterations = 0;
    for (size_t i = 0; i < times.size(); ++i) {
      const double count = counts[i].AsNumber().value_or(1);
      lengths.push_back(times[i].AsNumber().value_or(0));
      each.push_back(lengths.back() / count);
      total += lengths.back();
      iterations += count;
    }
    HarnessFigures figures = {.ns = total / iterations,
                              .iterations = static_cast<int64_t>(iterations)};
    // A run alone decides if the median will do. The pairs then count on getting one.
    if (order.is_pinned || MiddleOf(lengths) < kLongestUnbrokenSampleNs)
      figures.cpu_ns = MiddleOf(each);
    return figures;
  }

  SuiteSide side_;
  std::map<std::string, Bench> benches_;  // By `PACKAGE/TARGET`.
};

}  // namespace

std::unique_ptr<Suite> MakeCriterionSuite(SuiteSide side) {
  return std::make_unique<CriterionSuite>(std::move(side));
}

// A workspace's members lie one or two folders down.
bool HasCriterion(const std::string& directory) {
  static const RE2 kDependency(
      R"((?m)^\s*(((dev-)?dependencies\.)?criterion\s*[=.]|\[.*dependencies\.criterion\]))");
  const std::string manifest = ReadFile(directory + "/Cargo.toml").value_or("");
  if (RE2::PartialMatch(manifest, kDependency)) return true;
  if (manifest.find("[workspace") == kNowhere) return false;
  return std::ranges::any_of(
      std::array{"/*/Cargo.toml", "/*/*/Cargo.toml"}, [&](const char* members) {
        return std::ranges::any_of(ExpandGlob(directory + members), [](const std::string& path) {
          return RE2::PartialMatch(ReadFile(path).value_or(""), kDependency);
        });
      });
}

}  // namespace benchsieve::run
