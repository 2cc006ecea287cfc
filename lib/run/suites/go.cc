// The benchmarks of `go test`. Each package's tests are compiled into a program of their own, which
// is linked again with -randlayout for each layout.

#include <algorithm>
#include <filesystem>
#include <map>

#include "io/source.h"
#include "profile/pprof.h"
#include "re2/re2.h"
#include "record/name.h"
#include "run/suites/go_clock.h"
#include "run/suites/kinds.h"
#include "run/workloads/name_filter.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

// The words after `--`, sorted as `go test` would sort them.
struct GoFlags {
  std::vector<std::string> for_build;
  std::vector<std::string> for_program;
  std::string linker;
  std::string pattern = ".";
};

absl::StatusOr<GoFlags> SortFlags(std::span<const std::string> words) {
  constexpr std::string_view kBuildSwitches[] = {"race", "msan", "asan", "cover", "trimpath"};
  constexpr std::string_view kBuildValues[] = {"tags",    "gcflags", "asmflags", "mod",
                                               "modfile", "pgo",     "overlay"};
  constexpr std::string_view kTestSwitches[] = {"short", "v", "benchmem"};
  constexpr std::string_view kOurs[] = {"benchtime", "count", "run", "c", "o", "json"};
  GoFlags flags;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const size_t start = std::min(word.find_first_not_of('-'), word.size());
    const std::string name = start == 0 ? "" : word.substr(start, word.find('=') - start);
    const auto is_in = [&](const auto& names) { return std::ranges::count(names, name) > 0; };
    const auto value = [&] {
      const size_t equals = word.find('=');
      return equals != kNowhere ? word.substr(equals + 1) : ++i < words.size() ? words[i] : "";
    };
    if (is_in(kOurs)) return Error("benchsieve chooses -%s itself, so leave it out", name);
    if (name == "bench") {
      flags.pattern = value();
    } else if (name == "ldflags") {
      flags.linker = value();
    } else if (name == "cpu" || name == "timeout") {
      flags.for_program.push_back(Concat("-test.", name, '=', value()));
    } else if (is_in(kBuildValues)) {
      flags.for_build.push_back(Concat('-', name, '=', value()));
    } else if (is_in(kBuildSwitches)) {
      flags.for_build.push_back(word);
    } else {
      flags.for_program.push_back(is_in(kTestSwitches) ? "-test." + word.substr(start) : word);
    }
  }
  return flags;
}

std::vector<std::string> FilesBelow(const std::string& folder) {
  std::vector<std::string> files;
  std::error_code absent;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, absent)) {
    if (entry.is_regular_file(absent)) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

class GoSuite final : public Suite {
 public:
  explicit GoSuite(SuiteSide side) : side_(std::move(side)) {}

  SuiteTraits traits() const override {
    return {.takes_count = true,
            .has_cpu_clock = has_cpu_clock_,
            .sample_time = Seconds(0.03),
            .profiler = {.name = "Go's profiler", .sees_allocations = true},
            .reported_share = 1};
  }

  absl::StatusOr<std::vector<SuiteProgram>> Build() override {
    RETURN_IF_ERROR(RequireTool("go", "install Go 1.23 or later"));
    ASSIGN_OR_RETURN(flags_, SortFlags(side_.arguments));
    RETURN_IF_ERROR(RunUserBuild(side_));
    ASSIGN_OR_RETURN(const std::string tags,
                     RunTool(side_, {"go", "list", "-f", "{{context.ReleaseTags}}", "runtime"}));
    can_vary_layout_ = tags.find("go1.23") != kNowhere;
    RETURN_IF_ERROR(FindPackages());
    if (side_.for_profiles) FindModules().IgnoreError();  // That would cost only the paths.
    const auto is_overlay = [](const std::string& flag) { return flag.starts_with("-overlay"); };
    if (std::ranges::none_of(flags_.for_build, is_overlay)) {
      const std::optional<std::string> clock_flag = GoCpuClockFlag(side_);
      has_cpu_clock_ = clock_flag.has_value();
      if (clock_flag) flags_.for_build.push_back(*clock_flag);
    }
    std::vector<SuiteProgram> programs;
    for (const auto& [path, package] : packages_) {
      RETURN_IF_ERROR(RunTool(side_, LinkCommand(path, "")).status());
      // Benchmarks read their inputs from testdata, so that is a part of what they do.
      SuiteProgram& program =
          programs.emplace_back(SuiteProgram{path, FilesBelow(package.directory + "/testdata")});
      program.files.push_back(package.program);
    }
    return programs;
  }

  // Only a run shows sub-benchmarks. Each function gets its own, so that a panic costs no other.
  absl::StatusOr<std::vector<SuiteBenchmark>> List(const SuiteProgram& program,
                                                   bool runs_nothing) override {
    const Package& package = packages_.at(program.id);
    const std::string top_pattern = flags_.pattern.substr(0, flags_.pattern.find('/'));
    ASSIGN_OR_RETURN(
        const std::string functions,
        RunTool(side_, {package.program, "-test.list=" + top_pattern}, {}, package.directory));
    std::vector<SuiteBenchmark> benchmarks;
    for (std::string_view function : Split(functions, '\n')) {
      if (!ConsumePrefix(function, kNamePrefix) || !MayBeWanted(function)) continue;
      const SuiteBenchmark whole = {
          program.id, std::string(function),
          Concat('^', kNamePrefix, function, '$', flags_.pattern.substr(top_pattern.size()))};
      if (runs_nothing) {
        benchmarks.push_back(whole);
        continue;
      }
      const Invocation once = Invoke(program, whole, {});
      const absl::StatusOr<std::string> output = RunTool(side_, once.arguments, {}, once.directory);
      const auto results = output.ok() ? ParseResults(*output, "") : output.status();
      if (!results.ok()) {
        benchmarks.push_back({program.id, whole.name, "", MessageOf(results.status())});
        continue;
      }
      for (const ParsedResult& result : *results) {
        benchmarks.push_back({program.id, result.name, GoFilter({&result.name, 1})});
      }
    }
    return benchmarks;
  }

  std::optional<Invocation> NewLayout(const SuiteProgram& program, int /*layout*/,
                                      uint32_t seed) override {
    if (!can_vary_layout_) return std::nullopt;
    // The seed 0 would turn the shuffling off.
    return Invocation{LinkCommand(program.id, " -randlayout=" + std::to_string(seed / 2 + 1)),
                      side_.directory, side_.environment};
  }

  std::string WhyLayoutIsFixed() const override {
    return can_vary_layout_ ? "" : "that needs Go 1.23 or later";
  }

  Invocation Invoke(const SuiteProgram& program, const SuiteBenchmark& benchmark,
                    const SampleOrder& order) const override {
    const Package& package = packages_.at(program.id);
    Invocation invocation = {
        {package.program, "-test.run=^$", "-test.bench=" + benchmark.selector, "-test.benchmem",
         Concat("-test.benchtime=", std::to_string(order.iterations), 'x')},
        package.directory,
        side_.environment};
    std::ranges::copy(flags_.for_program, std::back_inserter(invocation.arguments));
    if (order.is_pinned) invocation.environment.emplace_back("GOMAXPROCS", "1");
    if (order.wants_cpu_time) invocation.environment.emplace_back(kGoCpuClockVariable, "1");
    // The collector's threads would make every benchmark that allocates seem parallel.
    if (order.is_probe) invocation.environment.emplace_back("GOGC", "off");
    if (order.profiles_allocations) {
      invocation.arguments.insert(
          invocation.arguments.begin() + 1,
          {"-test.memprofile=" + order.profile_path, "-test.memprofilerate=1"});
    } else if (order.is_profiled) {
      invocation.arguments.insert(invocation.arguments.begin() + 1,
                                  "-test.cpuprofile=" + order.profile_path);
      invocation.environment.emplace_back(kGoFastProfileVariable, "1");
    }
    return invocation;
  }

  absl::StatusOr<std::optional<HarnessFigures>> Read(const SuiteBenchmark& benchmark,
                                                     const SampleOrder& order,
                                                     std::string_view output) const override {
    ASSIGN_OR_RETURN(const std::vector<ParsedResult> results, ParseResults(output, ""));
    std::optional<HarnessFigures> figures = FiguresNamed(benchmark.name, results);
    if (figures) figures->cpu_ns = order.wants_cpu_time ? std::optional(figures->ns) : std::nullopt;
    return figures;
  }

  // With -trimpath, the path of a file starts with that of its module.
  absl::StatusOr<profile::Profile> ReadProfile(const std::string& path,
                                               std::string_view unit) const override {
    const char* value = unit == "sec/op" ? "samples"
                        : unit == "B/op" ? "alloc_space"
                                         : "alloc_objects";
    ASSIGN_OR_RETURN(profile::Profile stacks, profile::ReadPprof(path, value));
    for (profile::Stack& stack : stacks) {
      for (profile::Frame& frame : stack.frames) {
        const auto module = std::ranges::find_if(
            modules_, [&](const auto& entry) { return frame.file.starts_with(entry.first); });
        if (module != modules_.end()) frame.file.replace(0, module->first.size(), module->second);
      }
    }
    return stacks;
  }

 private:
  struct Package {
    std::string directory;
    std::string program;
  };

  absl::Status FindModules() {
    ASSIGN_OR_RETURN(const std::string listing,
                     RunTool(side_, {"go", "list", "-m", "-f", "{{.Path}}/\t{{.Dir}}/"}));
    for (const std::string_view line : Split(Trim(listing), '\n')) {
      const std::vector<std::string_view> fields = Split(line, '\t');
      modules_.emplace(fields.front(), fields.back());
    }
    return absl::OkStatus();
  }

  // Only the packages whose tests mention a benchmark are worth compiling.
  absl::Status FindPackages() {
    static const RE2 kBenchmark(R"((?m)^func\s+Benchmark)");
    std::vector<std::string> command = {
        "go", "list", "-f",
        "{{.ImportPath}}\t{{.Dir}}{{range .TestGoFiles}}\t{{.}}{{end}}{{range "
        ".XTestGoFiles}}\t{{.}}{{end}}"};
    std::ranges::copy(flags_.for_build, std::back_inserter(command));
    const std::string patterns = side_.target.empty() ? "./..." : side_.target;
    for (const std::string_view pattern : Split(patterns, ',')) command.emplace_back(pattern);
    ASSIGN_OR_RETURN(const std::string listing, RunTool(side_, command));
    for (const std::string_view line : Split(listing, '\n')) {
      const std::vector<std::string_view> fields = Split(line, '\t');
      if (!side_.only_package.empty() && fields[0] != side_.only_package) continue;
      for (size_t file = 2; file < fields.size(); ++file) {
        ASSIGN_OR_RETURN(const std::string text, ReadFile(Concat(fields[1], '/', fields[file])));
        if (!RE2::PartialMatch(text, kBenchmark)) continue;
        packages_.try_emplace(
            std::string(fields[0]),
            Package{std::string(fields[1]),
                    Concat(side_.scratch, '/', std::to_string(packages_.size()), ".test")});
        break;
      }
    }
    return absl::OkStatus();
  }

  // Without paths and a build id, the same code gives the same bytes. Without debug information the
  // link is several times quicker.
  std::vector<std::string> LinkCommand(const std::string& path,
                                       const std::string& layout_flag) const {
    std::vector<std::string> command = {
        "go",       "test",
        "-c",       "-trimpath",
        "-vet=off", Concat("-ldflags=-w -buildid= ", flags_.linker, layout_flag),
        "-o",       packages_.at(path).program};
    std::ranges::copy(flags_.for_build, std::back_inserter(command));
    command.push_back(path);
    return command;
  }

  // A name in another case is listed too, so that the error can suggest it.
  bool MayBeWanted(std::string_view function) const {
    return side_.only.empty() || std::ranges::any_of(side_.only, [&](const std::string& only) {
             return EqualsIgnoringCase(SplitName(only).base, function);
           });
  }

  SuiteSide side_;
  GoFlags flags_;
  bool can_vary_layout_ = false;
  bool has_cpu_clock_ = false;
  std::map<std::string, Package> packages_;  // By import path.
  // The folder of each main module, by its path. One that lies within another comes before it.
  std::map<std::string, std::string, std::greater<>> modules_;
};

}  // namespace

std::unique_ptr<Suite> MakeGoSuite(SuiteSide side) {
  return std::make_unique<GoSuite>(std::move(side));
}

// In a package's folder the module's file lies further up.
bool HasGoModule(const std::string& directory) {
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(directory, unreadable)) {
    const std::string name = entry.path().filename();
    if (name == "go.mod" || name.ends_with("_test.go")) return true;
  }
  return false;
}

}  // namespace benchsieve::run
