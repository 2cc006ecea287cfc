#include "run/store/saved_experiment.h"

#include <filesystem>
#include <random>

#include "git/revisions.h"
#include "io/glob.h"
#include "io/save.h"
#include "io/whole_input.h"
#include "os/machine.h"
#include "text/diagnostic.h"
#include "text/escape/shell.h"
#include "text/strings.h"
#include "text/yaml/writer.h"

namespace benchsieve::run {
namespace {

constexpr std::string_view kVersion = "1";

std::string Recorded(const YamlNode& document, std::string_view key) {
  const YamlNode* recorded = document.Find("recorded");
  const YamlNode* value = recorded == nullptr ? nullptr : recorded->Find(key);
  return value == nullptr ? "" : value->text;
}

// Returns the part of an experiment in which shards that were started separately must agree.
std::string SharedPart(YamlNode document) {
  std::erase_if(document.items, [](const YamlNode& member) {
    return member.key == "seed" || member.key == "recorded";
  });
  return WriteYaml(ParseYaml(WriteYaml(document), "").value_or(YamlNode()));
}

// What the base has gained since would be blamed on the user's change, or credited to it.
void HintIfMovedOn(const std::string& named, const git::Repository& repository,
                   Experiment& experiment) {
  if (experiment.variants.back().revision != kWorkingTree) return;
  const int64_t commits = git::CommitsSinceMergeBase(repository, experiment.variants[0].revision);
  if (commits == 0 || git::ParseRevisionRange(named)) return;
  experiment.hints.push_back(Concat(named, " has ", Counted(commits, "commit"),
                                    " that HEAD lacks; to measure your change alone, use --rev ",
                                    ShellWord(named + "...")));
}

}  // namespace

absl::Status PinExperiment(Experiment& experiment, const git::Repository& repository) {
  YamlNode& document = experiment.document;
  if (MemberOf(document, "seed").is_null()) experiment.seed = std::random_device()();
  SetMember(document, "seed", Scalar(std::to_string(experiment.seed)));
  SetMember(document, "directory", Scalar(experiment.directory));
  YamlNode recorded;
  SetMember(recorded, "version", Scalar(std::string(kVersion)));
  SetMember(recorded, "cpu", Scalar(ThisMachine().cpu));
  for (Variant& variant : experiment.variants) {
    if (variant.revision == kWorkingTree) {
      // Outside a repository, changes to the working tree go unnoticed.
      SetMember(recorded, "working_tree",
                Scalar(git::WorkingTreeFingerprint(repository).value_or("")));
    } else if (!variant.revision.empty()) {
      const std::string named = variant.revision;
      ASSIGN_OR_RETURN(
          variant.revision,
          PlaceOrFlag(variant.place, "--rev").Blame(git::ResolveRevision(repository, named)));
      if (&variant == &experiment.variants[0]) HintIfMovedOn(named, repository, experiment);
      SetMember(MemberOf(MemberOf(document, "variants"), variant.name), "rev",
                Scalar(variant.revision));
    }
  }
  SetMember(document, "recorded", std::move(recorded));
  return absl::OkStatus();
}

absl::Status SaveNew(const Experiment& experiment, const ResultsFolder& folder, bool shared) {
  const std::string path = folder.Shared(ResultsFolder::kExperimentFile);
  if (!PathExists(path)) return SaveFile(path, WriteYaml(experiment.document));
  if (shared) {
    ASSIGN_OR_RETURN(const auto saved, LoadSaved(folder.path()));
    if (SharedPart(saved.first) == SharedPart(experiment.document)) return absl::OkStatus();
  }
  return Error(
      "%s holds an experiment already; go on with `benchsieve run --resume %s`, or name another "
      "folder",
      folder.path(), ShellWord(folder.path()));
}

absl::Status CheckResumable(const Experiment& experiment, const git::Repository& repository,
                            bool same_cpu) {
  const std::string cpu = Recorded(experiment.document, "cpu");
  if (same_cpu && cpu != ThisMachine().cpu) {
    return Error("%s: the experiment began on the cpu %s, and this is %s", experiment.path,
                 Quoted(cpu), Quoted(ThisMachine().cpu));
  }
  const std::string fingerprint = Recorded(experiment.document, "working_tree");
  if (fingerprint.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::string now, git::WorkingTreeFingerprint(repository));
  if (now == fingerprint) return absl::OkStatus();
  return Error(
      "%s: the working tree has changed since the experiment began; undo that, or start anew",
      experiment.path);
}

absl::StatusOr<std::pair<YamlNode, std::string>> LoadSaved(const std::string& folder) {
  std::string path = std::filesystem::path(folder) / ResultsFolder::kExperimentFile;
  if (!PathExists(path))
    return Error("%s: there is no experiment to resume in this folder", folder);
  ASSIGN_OR_RETURN(const std::string text, ReadWholeFile(path, kYamlLimit));
  ASSIGN_OR_RETURN(YamlNode document, ParseYaml(text, path));
  const std::string version = Recorded(document, "version");
  if (version.empty()) return Error("%s: no run has saved this file; start it with -f", path);
  if (version != kVersion) return Error("%s: version %s needs a later benchsieve", path, version);
  return std::pair(std::move(document), std::move(path));
}

}  // namespace benchsieve::run
