#include "history/selection.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>

#include "git/commit_graph.h"
#include "git/revisions.h"
#include "text/strings.h"

namespace benchsieve::history {
namespace {

// That is enough to learn the noise of several kinds of machine, and quick to read.
constexpr size_t kMostPastCommits = 100;

void AppendFiles(const std::vector<StoredFile>& files, std::vector<StoredFile>& all) {
  all.insert(all.end(), files.begin(), files.end());
}

size_t CountMeasured(const Store& store) {
  std::set<std::string_view> commits;
  for (const StoredFile& file : store.files()) {
    if (file.kind == FileKind::kResults) commits.insert(file.commit);
  }
  return commits.size();
}

// Git forgets the commits of a rewritten branch in the end, but the store does not.
std::optional<std::string> StoredCommitNamed(const Store& store, std::string_view digits) {
  std::set<std::string_view> commits;
  for (const StoredFile& file : store.files()) {
    if (IsHash(digits) && file.commit.starts_with(digits)) commits.insert(file.commit);
  }
  return commits.size() == 1 ? std::optional(std::string(*commits.begin())) : std::nullopt;
}

// Returns the first parents from `tip` back, far enough to hold the base and its past.
absl::StatusOr<std::vector<std::string>> FirstParents(const Store& store, const std::string& tip) {
  constexpr size_t kFirstTry = 5000;
  ASSIGN_OR_RETURN(std::vector<std::string> commits,
                   git::ListCommits(store.repository(),
                                    {"--first-parent", "-n", std::to_string(kFirstTry), tip}));
  const auto measured =
      static_cast<size_t>(std::ranges::count_if(commits, [&](const std::string& commit) {
        return !store.FilesOf(commit, FileKind::kResults).empty();
      }));
  if (commits.size() < kFirstTry || measured >= std::min(kMostPastCommits, CountMeasured(store)))
    return commits;
  return git::ListCommits(store.repository(), {"--first-parent", tip});
}

class Selector {
 public:
  explicit Selector(Store store) : selection_{std::move(store)} {}

  absl::Status SelectCommit(const std::string& revision, std::string name) {
    std::vector<std::string> commits;
    if (const auto tip = git::ResolveRevision(repository(), revision); tip.ok()) {
      ASSIGN_OR_RETURN(commits, FirstParents(store(), *tip));
    } else if (std::optional<std::string> forgotten = StoredCommitNamed(store(), revision)) {
      commits = {*std::move(forgotten)};
    } else {
      return tip.status();
    }
    name_ = std::move(name);
    size_t index = 0;
    for (; index < commits.size() && selection_.results.empty(); ++index) {
      RETURN_IF_ERROR(KeepSound(store().FilesOf(commits[index], FileKind::kResults)));
      if (!selection_.results.empty()) NoteLast(commits[index], index);
    }
    size_t measured = selection_.results.empty() ? 0 : 1;
    for (; index < commits.size() && measured < kMostPastCommits; ++index) {
      const std::vector<StoredFile> files = store().FilesOf(commits[index], FileKind::kResults);
      AppendFiles(files, selection_.past);
      measured += files.empty() ? 0 : 1;
    }
    std::ranges::reverse(selection_.past);
    if (measured < kMostPastCommits) NoteIfCutShort(measured);
    return absl::OkStatus();
  }

  absl::Status SelectRange(const git::RevisionRange& range) {
    selection_.is_range = true;
    name_ = range.to.empty() ? "HEAD" : range.to;
    ASSIGN_OR_RETURN(const std::string to, git::ResolveRevision(repository(), name_));
    std::vector<std::string> arguments = {"--topo-order", "--reverse", to};
    if (!range.from.empty()) {
      ASSIGN_OR_RETURN(const std::string from, git::ResolveRevision(repository(), range.from));
      arguments.push_back('^' + from);
      start_ = range.from;
    }
    ASSIGN_OR_RETURN(const std::vector<std::string> commits,
                     git::ListCommits(repository(), arguments));
    ASSIGN_OR_RETURN(const std::set<std::string> main_line, MainLineOf(commits, to));
    size_t measured = 0;
    for (size_t i = 0; i < commits.size(); ++i) {
      AppendFiles(store().FilesOf(commits[i], FileKind::kPair), selection_.pairs);
      const std::vector<StoredFile> files = store().FilesOf(commits[i], FileKind::kResults);
      if (files.empty()) continue;
      ++measured;
      AppendFiles(files, selection_.results);
      if (main_line.contains(commits[i])) {
        NoteLast(commits[i], commits.size() - 1 - i);
      } else {
        for (const StoredFile& file : files) selection_.side_commits.insert(file.commit);
      }
    }
    NoteIfCutShort(measured);
    return absl::OkStatus();
  }

  Selection Finish() {
    std::ranges::copy(store().strays(), std::back_inserter(selection_.warnings));
    if (selection_.results.empty()) selection_.why_empty = WhyEmpty();
    return std::move(selection_);
  }

 private:
  const Store& store() const { return selection_.store; }
  const git::Repository& repository() const { return store().repository(); }

  absl::StatusOr<std::set<std::string>> MainLineOf(std::span<const std::string> commits,
                                                   const std::string& tip) const {
    std::vector<std::string_view> measured = {tip};
    for (const std::string& commit : commits) {
      if (!store().FilesOf(commit, FileKind::kResults).empty()) measured.push_back(commit);
    }
    ASSIGN_OR_RETURN(const git::CommitGraph graph,
                     git::CommitGraph::Load(repository().directory(), measured));
    std::set<std::string> hashes;
    for (const git::CommitGraph::Place place : graph.MainLine()) hashes.insert(graph.HashOf(place));
    return hashes;
  }

  // A commit whose files are all damaged counts as not measured.
  absl::Status KeepSound(const std::vector<StoredFile>& files) {
    WarningList warnings;
    RETURN_IF_ERROR(
        ReadFiles(repository(), files, warnings, [&](const StoredFile& file, std::string_view) {
          selection_.results.push_back(file);
          return absl::OkStatus();
        }));
    std::ranges::copy(warnings.items(), std::back_inserter(selection_.warnings));
    return absl::OkStatus();
  }

  void NoteLast(std::string_view commit, size_t distance) {
    selection_.is_behind = distance > 0;
    selection_.last_hash = commit;
    selection_.last_commit = git::Abbreviated(commit);
    if (distance > 0) {
      Append(selection_.last_commit, ", ", Counted(distance, "commit"), " before ", name_);
    } else if (!commit.starts_with(name_)) {
      Append(selection_.last_commit, ", which is ", name_);
    }
  }

  void NoteIfCutShort(size_t found) {
    selection_.is_cut_short = found < CountMeasured(store()) && git::IsShallow(repository());
  }

  std::string WhyEmpty() const {
    if (!selection_.pairs.empty()) {
      return "only pairs are stored, since tracked files had changed whenever `run --record` "
             "measured";
    }
    if (CountMeasured(store()) == 0) {
      return "no results are stored in this clone; `benchsieve history pull` fetches the team's, "
             "and "
             "`benchsieve history add` stores your own";
    }
    return Concat("no results are stored for ", name_, " or the commits before it",
                  start_.empty() ? "" : " and after ", start_,
                  selection_.is_cut_short ? Concat(" in this shallow clone; ", git::kFetchHistory)
                                          : "; `benchsieve history list` shows what is stored");
  }

  Selection selection_;
  std::string name_;   // Of the newest commit, as the user knows it.
  std::string start_;  // Of a range, if it has one.
};

}  // namespace

absl::StatusOr<Selection> Select(const git::Repository& repository, std::string_view revisions) {
  ASSIGN_OR_RETURN(Store store, Store::Open(repository));
  Selector selector(std::move(store));
  const std::string text(revisions);
  const std::optional<git::RevisionRange> range =
      text.empty() ? git::RevisionRange() : git::ParseRevisionRange(text);
  if (!range) {
    RETURN_IF_ERROR(selector.SelectCommit(text, text));
  } else if (range->from_merge_base) {
    RETURN_IF_ERROR(selector.SelectCommit(
        text, Concat("the merge base of ", range->from.empty() ? "HEAD" : range->from, " and ",
                     range->to.empty() ? "HEAD" : range->to)));
  } else {
    RETURN_IF_ERROR(selector.SelectRange(*range));
  }
  return selector.Finish();
}

}  // namespace benchsieve::history
