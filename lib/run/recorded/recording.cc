#include "run/recorded/recording.h"

#include "analysis/side_splitter.h"
#include "benchfmt/reader.h"
#include "git/revisions.h"
#include "history/additions.h"
#include "history/pair.h"
#include "run/store/saved_experiment.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

// Returns the journal's samples without its bookkeeping, and without the `dropped_keys`.
absl::StatusOr<std::string> SamplesOf(const Journal& journal,
                                      std::vector<std::string_view> dropped_keys) {
  Catalog catalog;
  dropped_keys.push_back(kCommitKey);
  std::vector<Setting> overrides;
  overrides.reserve(dropped_keys.size());
  for (const std::string_view key : dropped_keys)
    overrides.push_back({catalog.texts.Intern(key), catalog.texts.Intern("")});
  history::CommitTexts sink(catalog, std::move(overrides));
  WarningList ignored;  // They were shown when the samples were taken.
  Recorder recorder({journal.path(), journal.path()}, catalog, sink, ignored);
  ASSIGN_OR_RETURN(const std::unique_ptr<Source> source, OpenFile(journal.path()));
  RETURN_IF_ERROR(ReadBenchFormat(*source, recorder));
  RETURN_IF_ERROR(recorder.Finish());
  ASSIGN_OR_RETURN(std::vector<history::CommitTexts::Text> texts, sink.Finish());
  return texts.empty() ? "" : std::move(texts[0].body);
}

}  // namespace

absl::StatusOr<Recording> Recording::Prepare(const Experiment& experiment) {
  const std::vector<Variant>& variants = experiment.variants;
  if (variants.size() != 2 || !variants[kBase].IsCommit() || variants[kNew].revision.empty()) {
    return Error("--record stores a comparison of two revisions, as with --rev main");
  }
  Recording recording(experiment.directory);
  RETURN_IF_ERROR(history::Store::Open(recording.repository_).status());
  if (variants[kNew].IsCommit()) return recording;
  // The samples of a finished run would otherwise be stored for a commit that they are not of.
  RETURN_IF_ERROR(CheckResumable(experiment, recording.repository_, /*same_cpu=*/false));
  ASSIGN_OR_RETURN(recording.head_, git::ResolveRevision(recording.repository_, "HEAD"));
  ASSIGN_OR_RETURN(recording.is_dirty_, history::HasUncommittedChanges(recording.repository_));
  return recording;
}

absl::StatusOr<std::string> Recording::Store(const Experiment& pinned,
                                             std::span<const Journal> journals) const {
  const std::string& commit = head_.empty() ? pinned.variants[kNew].revision : head_;
  ASSIGN_OR_RETURN(const std::string base, SamplesOf(journals[kBase], {}));
  ASSIGN_OR_RETURN(const std::string next, SamplesOf(journals[kNew], {}));
  if (next.empty()) return "nothing was measured, so nothing is recorded";
  std::vector<history::NewFile> files = {
      history::PairFile(commit, {pinned.variants[kBase].revision, is_dirty_, base, next})};
  if (!is_dirty_) {
    // Rounds mean something only beside the other side's.
    ASSIGN_OR_RETURN(std::string alone, SamplesOf(journals[kNew], {"round"}));
    files.push_back({history::FileKind::kResults, commit, std::move(alone)});
  }
  RETURN_IF_ERROR(history::AddFiles(repository_, std::move(files)).status());
  return is_dirty_ ? Concat("recorded the pair, but not as the results of ",
                            git::Abbreviated(commit), ", since tracked files have changed")
                   : Concat("recorded the pair, and the results of ", git::Abbreviated(commit));
}

}  // namespace benchsieve::run
