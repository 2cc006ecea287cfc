#include "history/additions.h"

#include "absl/strings/ascii.h"
#include "git/commit_graph.h"
#include "git/revisions.h"
#include "text/strings.h"

namespace benchsieve::history {

absl::StatusOr<bool> HasUncommittedChanges(const git::Repository& repository) {
  ASSIGN_OR_RETURN(const std::vector<std::string> changed, git::ChangedFiles(repository, {"HEAD"}));
  return !changed.empty();
}

absl::StatusOr<std::vector<NewFile>> FilesForOneCommit(const git::Repository& repository,
                                                       const std::optional<std::string>& revision,
                                                       std::vector<CommitTexts::Text> texts,
                                                       Warnings& warnings) {
  ASSIGN_OR_RETURN(const std::string commit,
                   git::ResolveRevision(repository, revision.value_or("HEAD")));
  std::vector<std::string_view> labels;
  std::vector<NewFile> files;
  for (CommitTexts::Text& text : texts) {
    if (!text.label.empty()) labels.push_back(text.label);
    files.push_back({FileKind::kResults, commit, std::move(text.body)});
  }
  if (labels.size() > 1) {
    return Error(
        "the results name %s, such as %s and %s; `benchsieve history import` stores each under its "
        "own, and --set commit= makes them one",
        Counted(labels.size(), "commit"), Quoted(labels[0]), Quoted(labels[1]));
  }
  ASSIGN_OR_RETURN(const std::vector<std::string> named, git::CommitsNamedBy(repository, labels));
  if (!revision && !named.empty() && named[0] != commit) {
    warnings.Add({.message = Concat("the results name the commit ", Quoted(labels[0]),
                                    ", but are stored for HEAD; --commit chooses another")});
  }
  if (git::ResolveRevision(repository, "HEAD").value_or("") != commit) return files;
  ASSIGN_OR_RETURN(const bool is_dirty, HasUncommittedChanges(repository));
  if (is_dirty) {
    warnings.Add(
        {.message = Concat("tracked files have changed, so the results may not be those of ",
                           git::Abbreviated(commit))});
  }
  return files;
}

absl::StatusOr<std::vector<NewFile>> FilesForOwnCommits(const git::Repository& repository,
                                                        std::vector<CommitTexts::Text> texts,
                                                        Warnings& warnings) {
  std::vector<std::string_view> labels;
  labels.reserve(texts.size());
  for (const CommitTexts::Text& text : texts) {
    if (text.label.empty()) {
      return Error(
          "some results name no commit; store those with `benchsieve history add --commit REV`");
    }
    labels.push_back(text.label);
  }
  ASSIGN_OR_RETURN(std::vector<std::string> commits, git::CommitsNamedBy(repository, labels));
  const std::string advice =
      git::IsShallow(repository) ? Concat("; this clone is shallow, so ", git::kFetchHistory) : "";
  std::vector<std::string_view> unknown;
  std::vector<NewFile> files;
  for (size_t i = 0; i < texts.size(); ++i) {
    if (commits[i].empty()) {
      commits[i] = absl::AsciiStrToLower(texts[i].label);
      unknown.push_back(labels[i]);
    }
    if (!IsHash(commits[i])) {
      return Error("git knows no commit %s, and it is no hash; --filter can leave it out%s",
                   Quoted(labels[i]), advice);
    }
    files.push_back({FileKind::kResults, commits[i], std::move(texts[i].body)});
  }
  if (!unknown.empty()) {
    warnings.Add({.message = Concat("this clone lacks ", Counted(unknown.size(), "commit"),
                                    " of these, such as ", git::Abbreviated(unknown[0]),
                                    ". The results are stored, but a range "
                                    "shows only the commits that git has",
                                    advice)});
  }
  return files;
}

}  // namespace benchsieve::history
