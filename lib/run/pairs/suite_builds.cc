#include "run/pairs/suite_builds.h"

#include <algorithm>
#include <map>
#include <set>

#include "io/source.h"
#include "record/name.h"
#include "run/experiment/sample_setup.h"
#include "run/suites/kinds.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

bool HaveSameBytes(const Sided<SuiteProgram>& programs) {
  const auto same = [](const std::string& base, const std::string& next) {
    const absl::StatusOr<std::string> bytes = ReadFile(base);
    return bytes.ok() && bytes == ReadFile(next);
  };
  return !programs[kBase].files.empty() &&
         std::ranges::equal(programs[kBase].files, programs[kNew].files, same);
}

// The name may come from a machine with another number of cores, and stands for its sub-benchmarks
// too.
bool IsNamedBy(std::string_view only, std::string_view name) {
  for (const std::string_view stem : {only, WithoutGomaxprocs(only)}) {
    if (name == stem || WithoutGomaxprocs(name) == stem || name.starts_with(Concat(stem, '/')))
      return true;
  }
  return false;
}

absl::StatusOr<std::string> PairedCommandOf(const Experiment& experiment,
                                            const SampleSetup& setup) {
  const YamlNode* calls = experiment.document.Find("calls");
  const YamlNode* command =
      calls != nullptr && calls->items.size() == 1 && calls->items[0].items.size() == 1
          ? calls->items[0].Find("command")
          : nullptr;
  if (command == nullptr) return Error("--paired measures one plain command for each variant");
  ASSIGN_OR_RETURN(const TextTemplate line,
                   TextTemplate::Parse(*command, experiment.PlaceOf(*command)));
  return line.Render(setup.variables);
}

class SuiteBuilder {
 public:
  SuiteBuilder(const Experiment& experiment, const git::Repository& repository,
               git::Worktrees& worktrees, Supervisor& supervisor, ProgressObserver& observer)
      : experiment_(experiment),
        repository_(repository),
        worktrees_(worktrees),
        supervisor_(supervisor),
        observer_(observer) {}

  absl::StatusOr<SuiteBuilds> Build() {
    for (const std::string& text : experiment_.suites) {
      ASSIGN_OR_RETURN(choices_.emplace_back(), ParseSuiteChoice(text));
    }
    if (choices_.empty()) choices_.push_back({&kCommandSuite});
    builds_.base_is_revision = experiment_.variants[kBase].IsCommit();
    std::vector<SameCodeCheck::Side> watched(2);
    // A mistake in the new side or in the call shows first, and is an error.
    for (const Side side : {kNew, kBase}) {
      if (!experiment_.suites.empty() || !experiment_.build.empty())
        observer_.Say("building " + experiment_.variants[side].name);
      const Variant& variant = experiment_.variants[side];
      ASSIGN_OR_RETURN(SuiteSide place, CheckOut(variant));
      if (place.root != place.user_root)
        place.kept_folder = worktrees_.KeptFolder(std::to_string(side));
      watched[side] = {variant.name, variant.IsCommit() ? variant.revision : "", place.directory,
                       place.target, place.environment};
      // GOWORK is set for a worktree alone, and changes nothing that a built program does.
      std::ranges::copy_if(place.environment, std::back_inserter(environments_[side]),
                           [](const auto& variable) { return variable.first != "GOWORK"; });
      for (size_t suite = 0; suite < choices_.size(); ++suite)
        RETURN_IF_ERROR(Excuse(side, BuildSuite(side, suite, place)));
    }
    for (ProgramPair& program : builds_.programs) {
      program.is_identical =
          environments_[kBase] == environments_[kNew] && HaveSameBytes(program.programs);
      for (const Side side : {kNew, kBase}) RETURN_IF_ERROR(Excuse(side, List(program, side)));
    }
    RETURN_IF_ERROR(CheckFound());
    if (builds_.base_is_revision) {
      ASSIGN_OR_RETURN(builds_.same_code, SameCodeCheck::Make(repository_, std::move(watched)));
    }
    return std::move(builds_);
  }

 private:
  absl::StatusOr<SuiteSide> CheckOut(const Variant& variant) {
    SuiteSide side = {.user_directory = experiment_.directory,
                      .arguments = experiment_.suite_arguments,
                      .only = experiment_.only,
                      .supervisor = &supervisor_};
    side.root = side.user_root = side.directory = side.user_directory;
    if (!variant.revision.empty()) RETURN_IF_ERROR(PlaceRevision(variant.revision, side));
    ASSIGN_OR_RETURN(side.shared_scratch, worktrees_.NewScratchFolder());
    ASSIGN_OR_RETURN(const SampleSetup setup, MakeBuildSetup(experiment_, variant, side.directory));
    ASSIGN_OR_RETURN(side.build_command, experiment_.build.Render(setup.variables));
    side.environment = setup.environment;
    if (experiment_.suites.empty()) {
      ASSIGN_OR_RETURN(side.target, PairedCommandOf(experiment_, setup));
    }
    return side;
  }

  absl::Status PlaceRevision(const std::string& revision, SuiteSide& side) {
    ASSIGN_OR_RETURN(side.user_root, repository_.Git({"rev-parse", "--show-toplevel"}));
    side.root = side.user_root;
    if (revision != kWorkingTree) {
      ASSIGN_OR_RETURN(side.root, worktrees_.AddOutside(revision));
    } else if (std::ranges::any_of(choices_, [](const SuiteChoice& choice) {
                 return choice.kind->builds_in_copy;
               })) {
      ASSIGN_OR_RETURN(side.root, worktrees_.AddCopyOfWorkingTree());
    }
    ASSIGN_OR_RETURN(side.directory, worktrees_.MatchingDirectory(side.root));
    return absl::OkStatus();
  }

  absl::Status BuildSuite(Side side, size_t index, SuiteSide place) {
    if (!experiment_.suites.empty()) place.target = choices_[index].target;
    ASSIGN_OR_RETURN(place.scratch, worktrees_.NewScratchFolder());
    Suite& suite = *builds_.suites.emplace_back(choices_[index].kind->make(std::move(place)));
    ASSIGN_OR_RETURN(std::vector<SuiteProgram> programs, suite.Build());
    for (SuiteProgram& program : programs) {
      ProgramPair*& pair = programs_[{choices_[index].kind, program.id}];
      if (pair == nullptr) pair = &builds_.programs.emplace_back();
      pair->suites[side] = &suite;
      pair->programs[side] = std::move(program);
    }
    return absl::OkStatus();
  }

  absl::Status List(ProgramPair& program, Side side) {
    if (program.suites[side] == nullptr) return absl::OkStatus();
    ASSIGN_OR_RETURN(std::vector<SuiteBenchmark> listed,
                     program.suites[side]->List(program.programs[side], program.is_identical));
    for (SuiteBenchmark& benchmark : listed) {
      // The whole function stands for a sub-benchmark that was not listed.
      const bool is_whole = program.is_identical || !benchmark.failure.empty();
      bool is_wanted = experiment_.only.empty();
      for (const std::string& only : experiment_.only) {
        if (!IsNamedBy(only, benchmark.name) && !(is_whole && IsNamedBy(benchmark.name, only)))
          continue;
        is_wanted = true;
        used_only_.insert(only);
      }
      if (!is_wanted) continue;
      const auto [entry, is_new] = indexes_.try_emplace(
          {&program, benchmark.package, benchmark.name}, builds_.benchmarks.size());
      if (is_new) builds_.benchmarks.push_back({&program});
      builds_.benchmarks[entry->second].sides[side] = std::move(benchmark);
    }
    return absl::OkStatus();
  }

  absl::Status Excuse(Side side, const absl::Status& status) {
    if (status.ok() || side == kNew || !builds_.base_is_revision || supervisor_.interruption() != 0)
      return status;
    builds_.base_failed = true;
    builds_.warnings.push_back(
        Concat("the base ", experiment_.variants[kBase].name, " gives nothing to compare with"));
    observer_.Say(Concat(builds_.warnings.back(), ": ", MessageOf(status)));
    return absl::OkStatus();
  }

  absl::Status CheckFound() {
    for (const std::string& only : experiment_.only) {
      if (used_only_.contains(only)) continue;
      if (used_only_.empty()) return Error("--only: the suite has no benchmark %s", only);
      builds_.warnings.push_back("--only: the suite has no benchmark " + only);
    }
    const auto is_new = [](const BenchmarkPair& pair) { return pair.sides[kNew].has_value(); };
    if (std::ranges::any_of(builds_.benchmarks, is_new)) return absl::OkStatus();
    return Error(
        "the suite %s has no benchmarks in %s; name another with --suite, or time a command: "
        "benchsieve run --rev %s 'COMMAND'",
        Join(experiment_.suites, " and "), experiment_.variants[kNew].name,
        experiment_.variants[kBase].name);
  }

  const Experiment& experiment_;
  const git::Repository& repository_;
  git::Worktrees& worktrees_;
  Supervisor& supervisor_;
  ProgressObserver& observer_;
  std::vector<SuiteChoice> choices_;
  Sided<Environment> environments_;
  SuiteBuilds builds_;
  std::map<std::pair<const SuiteKind*, std::string>, ProgramPair*> programs_;
  std::map<std::tuple<const ProgramPair*, std::string, std::string>, size_t> indexes_;
  std::set<std::string> used_only_;
};

}  // namespace

// Both sides get the same seed, which gives them much the same layout and so less scatter.
absl::StatusOr<std::string> Relink(ProgramPair& program, int layout, uint32_t seed,
                                   Supervisor& supervisor) {
  std::vector<Invocation> links;
  std::string warning;
  for (const Side side : {kBase, kNew}) {
    if (auto link = program.suites[side]->NewLayout(program.programs[side], layout, seed)) {
      links.push_back(std::move(*link));
    } else if (const std::string why = program.suites[side]->WhyLayoutIsFixed(); !why.empty()) {
      warning = Concat(
          "the layout of the code is not varied, so a harmless edit may show as a change: ", why);
    }
  }
  if (links.empty()) return warning;
  ASSIGN_OR_RETURN(const std::vector<InvocationResult> results, RunTogether(links, {}, supervisor));
  for (const InvocationResult& result : results) {
    if (result.job.succeeded()) continue;
    return Error("linking %s again %s%s", program.programs[kNew].id, result.job.Describe(),
                 result.job.LastLines());
  }
  return warning;
}

absl::StatusOr<SuiteBuilds> BuildSuites(const Experiment& experiment,
                                        const git::Repository& repository,
                                        git::Worktrees& worktrees, Supervisor& supervisor,
                                        ProgressObserver& observer) {
  return SuiteBuilder(experiment, repository, worktrees, supervisor, observer).Build();
}

}  // namespace benchsieve::run
