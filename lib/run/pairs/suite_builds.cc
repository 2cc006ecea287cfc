#include "run/pairs/suite_builds.h"

#include <algorithm>
#include <map>
#include <set>

#include "io/glob.h"
#include "io/save.h"
#include "record/name.h"
#include "run/experiment/sample_setup.h"
#include "run/pairs/identical.h"
#include "run/suites/kinds.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

// The name may come from a machine with another number of cores, and stands for its sub-benchmarks
// too.
bool IsNamedBy(std::string_view only, std::string_view name) {
  for (const std::string_view stem : {only, WithoutGomaxprocs(only)}) {
    if (name == stem || WithoutGomaxprocs(name) == stem || name.starts_with(Concat(stem, '/')))
      return true;
  }
  return false;
}

// Returns the one call of an experiment that has no suite.
absl::StatusOr<const YamlNode*> OnlyCallOf(const Experiment& experiment) {
  const YamlNode* calls = experiment.document.Find("calls");
  if (calls != nullptr && calls->items.size() == 1 && calls->items[0].items.size() == 1) {
    const YamlNode& call = calls->items[0].items[0];
    if (call.key == kCommandSuite.name || call.key == kHarnessSuite.name) return &call;
  }
  return Error("pairs and profiles need one plain command or harness for each variant");
}

class SuiteBuilder {
 public:
  SuiteBuilder(const Experiment& experiment, BuildContext& context)
      : experiment_(experiment), context_(context) {}

  absl::StatusOr<SuiteBuilds> Build() {
    RETURN_IF_ERROR(ChooseSuites());
    builds_.base_is_revision = experiment_.variants[kBase].IsCommit();
    std::vector<SameCodeCheck::Side> watched(2);
    // A mistake in the new side or in the call shows first, and is an error.
    for (const Side side : {kNew, kBase}) {
      const Variant& variant = experiment_.variants[side];
      const bool was_used = !context_.folders[side].worktree.empty();
      ASSIGN_OR_RETURN(const SuiteSide place, CheckOut(side));
      if (!experiment_.suites.empty() || !place.build_command.empty())
        context_.observer.Say("building " + variant.name);
      builds_.roots[side] = place.root;
      watched[side] = {variant.name, variant.IsCommit() ? variant.revision : "", place.directory,
                       place.target, place.environment};
      // GOWORK is set for a worktree alone, and changes nothing that a built program does.
      std::ranges::copy_if(place.environment, std::back_inserter(environments_[side]),
                           [](const auto& variable) { return variable.first != "GOWORK"; });
      absl::Status status = BuildSide(side, place);
      // What the build of another commit has left may be to blame.
      if (!status.ok() && was_used && context_.supervisor.interruption() == 0) {
        RETURN_IF_ERROR(context_.worktrees.Move(place.root, variant.revision, /*afresh=*/true));
        status = BuildSide(side, place);
      }
      RETURN_IF_ERROR(Excuse(side, status));
    }
    std::vector<std::string> commits;
    for (const Variant& variant : experiment_.variants) {
      if (variant.IsCommit()) commits.push_back(variant.revision);
    }
    RETURN_IF_ERROR(FindChangedData(commits));
    for (ProgramPair& program : builds_.programs) {
      ASSIGN_OR_RETURN(program.is_identical, IsIdentical(program));
      for (const Side side : {kNew, kBase}) RETURN_IF_ERROR(Excuse(side, List(program, side)));
    }
    RETURN_IF_ERROR(CheckFound());
    if (builds_.base_is_revision) {
      builds_.commits = std::move(commits);
      ASSIGN_OR_RETURN(builds_.same_code,
                       SameCodeCheck::Make(context_.repository, std::move(watched)));
    }
    return std::move(builds_);
  }

 private:
  absl::Status ChooseSuites() {
    for (const std::string& text : experiment_.suites) {
      ASSIGN_OR_RETURN(choices_.emplace_back(), ParseSuiteChoice(text));
    }
    if (!choices_.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(call_, OnlyCallOf(experiment_));
    choices_.push_back({call_->key == kCommandSuite.name ? &kCommandSuite : &kHarnessSuite});
    return absl::OkStatus();
  }

  absl::StatusOr<SuiteSide> CheckOut(Side side) {
    const Variant& variant = experiment_.variants[side];
    SideFolders& folders = context_.folders[side];
    SuiteSide place = {.user_directory = experiment_.directory,
                       .arguments = experiment_.suite_arguments,
                       .only = experiment_.only,
                       .only_package = context_.only_package,
                       .for_profiles = context_.for_profiles,
                       .supervisor = &context_.supervisor};
    place.root = place.user_root = place.directory = place.user_directory;
    if (!variant.revision.empty()) RETURN_IF_ERROR(PlaceRevision(variant.revision, folders, place));
    if (place.root != place.user_root)
      place.kept_folder = context_.worktrees.KeptFolder(std::to_string(side));
    while (folders.scratches.size() <= choices_.size()) {
      ASSIGN_OR_RETURN(folders.scratches.emplace_back(), context_.worktrees.NewScratchFolder());
    }
    place.shared_scratch = folders.scratches.back();
    ASSIGN_OR_RETURN(SampleSetup setup, MakeBuildSetup(experiment_, variant, place.directory));
    if (folders.built.empty()) {
      ASSIGN_OR_RETURN(place.build_command, experiment_.build.Render(setup.variables));
    }
    if (call_ != nullptr) {
      ASSIGN_OR_RETURN(setup, MakeSampleSetup(experiment_, variant, {}, 1, place.directory));
      ASSIGN_OR_RETURN(const TextTemplate line,
                       TextTemplate::Parse(*call_, experiment_.PlaceOf(*call_)));
      ASSIGN_OR_RETURN(place.target, line.Render(setup.variables));
    }
    place.environment = setup.environment;
    return place;
  }

  absl::Status PlaceRevision(const std::string& revision, SideFolders& folders, SuiteSide& place) {
    git::Worktrees& worktrees = context_.worktrees;
    ASSIGN_OR_RETURN(place.user_root, context_.repository.Git({"rev-parse", "--show-toplevel"}));
    place.root = place.user_root;
    if (!folders.built.empty()) {
      ASSIGN_OR_RETURN(place.root, context_.repository.Git(
                                       {"-C", folders.built, "rev-parse", "--show-toplevel"}));
    } else if (!folders.worktree.empty()) {
      RETURN_IF_ERROR(worktrees.Move(folders.worktree, revision, /*afresh=*/false));
      place.root = folders.worktree;
    } else if (revision != kWorkingTree) {
      ASSIGN_OR_RETURN(place.root, worktrees.AddOutside(revision));
      folders.worktree = place.root;
    } else if (std::ranges::any_of(choices_, [](const SuiteChoice& choice) {
                 return choice.kind->builds_in_copy;
               })) {
      ASSIGN_OR_RETURN(place.root, worktrees.AddCopyOfWorkingTree());
    }
    ASSIGN_OR_RETURN(place.directory, worktrees.MatchingDirectory(place.root));
    return absl::OkStatus();
  }

  // If one suite of the base fails, its others can still be compared.
  absl::Status BuildSide(Side side, const SuiteSide& place) {
    absl::Status status;
    for (size_t suite = 0; suite < choices_.size() && (status.ok() || side == kBase); ++suite)
      status.Update(BuildSuite(side, suite, place));
    return status;
  }

  absl::Status BuildSuite(Side side, size_t index, SuiteSide place) {
    if (!experiment_.suites.empty()) place.target = choices_[index].target;
    place.scratch = context_.folders[side].scratches[index];
    RETURN_IF_ERROR(MakeEmptyFolder(place.scratch));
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

  // Both sides do the same until they open a changed file, so one that has the file is enough.
  absl::Status FindChangedData(const std::vector<std::string>& commits) {
    if (commits.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const std::vector<std::string> files,
                     ChangedDataFiles(context_.repository, commits));
    for (const std::string& file : files) {
      for (const Side side : {kNew, kBase}) {
        std::string path = Concat(builds_.roots[side], '/', file);
        if (!PathExists(path)) continue;
        changed_data_[side].push_back(std::move(path));
        break;
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<bool> IsIdentical(const ProgramPair& program) {
    if (experiment_.measures_identical || environments_[kBase] != environments_[kNew] ||
        !HaveSameBytes(program.programs))
      return false;
    for (const Side side : {kNew, kBase}) {
      if (changed_data_[side].empty()) continue;
      const auto listed = program.suites[side]->List(program.programs[side], /*runs_nothing=*/true);
      if (!listed.ok()) return false;
      std::vector<BenchmarkOnSide> wanted;
      for (const SuiteBenchmark& benchmark : *listed) {
        if (experiment_.only.empty() || !NamersOf(benchmark, /*is_whole=*/true).empty())
          wanted.push_back({side, program.suites[side], &program.programs[side], &benchmark});
      }
      BenchmarkRunner runner(context_.supervisor, context_.folders[side].scratches.back(),
                             experiment_.timeout, experiment_.seed);
      ASSIGN_OR_RETURN(const bool may_read, MayRead(wanted, changed_data_[side], runner));
      if (may_read) return false;
    }
    return true;
  }

  // Returns the values of --only that name the benchmark. A whole function stands for its
  // sub-benchmarks, which were not listed.
  std::vector<std::string> NamersOf(const SuiteBenchmark& benchmark, bool is_whole) const {
    std::vector<std::string> namers = experiment_.only;
    std::erase_if(namers, [&](const std::string& only) {
      return !IsNamedBy(only, benchmark.name) && !(is_whole && IsNamedBy(benchmark.name, only));
    });
    return namers;
  }

  absl::Status List(ProgramPair& program, Side side) {
    if (program.suites[side] == nullptr) return absl::OkStatus();
    ASSIGN_OR_RETURN(std::vector<SuiteBenchmark> listed,
                     program.suites[side]->List(program.programs[side], program.is_identical));
    for (SuiteBenchmark& benchmark : listed) {
      const std::vector<std::string> namers =
          NamersOf(benchmark, program.is_identical || !benchmark.failure.empty());
      used_only_.insert(namers.begin(), namers.end());
      if (namers.empty() && !experiment_.only.empty()) {
        unwanted_names_.insert(std::string(WithoutGomaxprocs(benchmark.name)));
        continue;
      }
      const auto [entry, is_new] = indexes_.try_emplace(
          {&program, benchmark.package, benchmark.name}, builds_.benchmarks.size());
      if (is_new) builds_.benchmarks.push_back({&program});
      builds_.benchmarks[entry->second].sides[side] = std::move(benchmark);
    }
    return absl::OkStatus();
  }

  absl::Status Excuse(Side side, const absl::Status& status) {
    if (status.ok() || side == kNew || !builds_.base_is_revision ||
        context_.supervisor.interruption() != 0)
      return status;
    builds_.base_failed = true;
    builds_.warnings.push_back(
        Concat("the base ", experiment_.variants[kBase].name, " gives nothing to compare with"));
    context_.observer.Say(Concat(builds_.warnings.back(), ": ", MessageOf(status)));
    return absl::OkStatus();
  }

  absl::Status CheckFound() {
    for (const std::string& only : experiment_.only) {
      if (used_only_.contains(only)) continue;
      const std::vector<std::string_view> names(unwanted_names_.begin(), unwanted_names_.end());
      const std::string message =
          Concat("--only: the suite has no benchmark ", only, DidYouMean(only, names));
      if (used_only_.empty()) return Error("%s", message);
      builds_.warnings.push_back(message);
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
  BuildContext& context_;
  const YamlNode* call_ = nullptr;  // Only an experiment without suites has one.
  std::vector<SuiteChoice> choices_;
  Sided<Environment> environments_;
  Sided<std::vector<std::string>> changed_data_;  // The paths to watch on each side.
  SuiteBuilds builds_;
  std::map<std::pair<const SuiteKind*, std::string>, ProgramPair*> programs_;
  std::map<std::tuple<const ProgramPair*, std::string, std::string>, size_t> indexes_;
  std::set<std::string> used_only_;
  std::set<std::string> unwanted_names_;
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

BenchmarkPair* SuiteBuilds::Find(const BenchmarkId& id) {
  std::map<std::pair<std::string, std::string>, BenchmarkPair*> pairs;
  for (BenchmarkPair& pair : benchmarks) {
    if (pair.sides[kBase] && pair.sides[kNew])
      pairs[{pair.Either().name, pair.Either().package}] = &pair;
  }
  BenchmarkPair** found = FindBenchmark(pairs, id);
  return found != nullptr ? *found : nullptr;
}

absl::StatusOr<SuiteBuilds> BuildSuites(const Experiment& experiment, BuildContext& context) {
  return SuiteBuilder(experiment, context).Build();
}

}  // namespace benchsieve::run
