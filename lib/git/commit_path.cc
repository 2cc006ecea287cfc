#include "git/commit_path.h"

#include <algorithm>
#include <map>

#include "git/revisions.h"
#include "text/strings.h"

namespace benchsieve::git {
namespace {

absl::Status WhyNoPath(const Repository& repository, const std::string& good,
                       const std::string& bad) {
  if (good == bad) return Error("the range is empty, as both ends are %s", Abbreviated(good));
  if (repository.Git({"merge-base", "--is-ancestor", bad, good}).ok())
    return Error("the range is reversed; the older, good commit goes first");
  RETURN_IF_ERROR(ResolveRevision(repository, Concat(good, "...", bad)).status());
  return Error("%s is no ancestor of %s; with three dots, the range starts where the two parted",
               Abbreviated(good), Abbreviated(bad));
}

}  // namespace

absl::StatusOr<std::vector<std::string>> PathBetween(const Repository& repository,
                                                     const std::string& good,
                                                     const std::string& bad) {
  ASSIGN_OR_RETURN(
      const std::string listing,
      repository.Git({"rev-list", "--parents", "--ancestry-path", Concat(good, "..", bad), "--"}));
  std::map<std::string_view, std::vector<std::string_view>> lines;  // A commit, then its parents.
  for (const std::string_view line : Split(listing, '\n'))
    lines[line.substr(0, line.find(' '))] = Split(line, ' ');
  if (!lines.contains(bad)) return WhyNoPath(repository, good, bad);
  std::vector<std::string> path = {bad};
  while (path.back() != good) {
    const std::vector<std::string_view>& line = lines[path.back()];
    const auto parent = std::find_if(line.begin() + 1, line.end(), [&](std::string_view hash) {
      return hash == good || lines.contains(hash);
    });
    if (parent == line.end()) return WhyNoPath(repository, good, bad);
    path.emplace_back(*parent);
  }
  std::ranges::reverse(path);
  return path;
}

absl::StatusOr<std::vector<std::vector<std::string>>> MergedBranches(const Repository& repository,
                                                                     const std::string& commit,
                                                                     const std::string& parent) {
  ASSIGN_OR_RETURN(const std::string parents, repository.Git({"rev-parse", commit + "^@"}));
  std::vector<std::vector<std::string>> branches;
  for (const std::string_view tip : Split(parents, '\n')) {
    ASSIGN_OR_RETURN(const std::string listing,
                     repository.Git({"rev-list", "--parents", "--first-parent", "--reverse",
                                     Concat(parent, "..", tip), "--"}));
    std::vector<std::string> path;
    for (const std::string_view line : Split(listing, '\n')) {
      const std::vector<std::string_view> hashes = Split(line, ' ');
      if (path.empty() && hashes.size() > 1) path.emplace_back(hashes[1]);
      path.emplace_back(hashes[0]);
    }
    if (path.size() > 1) branches.push_back(std::move(path));
  }
  return branches;
}

absl::StatusOr<std::vector<CommitSummary>> Summarize(const Repository& repository,
                                                     const std::vector<std::string>& hashes) {
  std::vector<CommitSummary> summaries;
  if (hashes.empty()) return summaries;
  const std::string input = Join(hashes, "\n") + '\n';
  ASSIGN_OR_RETURN(const std::string listing,
                   repository.Git({"log", "--no-walk=unsorted", "--no-show-signature", "--stdin",
                                   "--encoding=UTF-8", "-z", "--format=%H%n%aN%n%as%n%s"},
                                  {.input = input}));
  for (const std::string_view entry : Split(listing, '\0')) {
    const std::vector<std::string_view> fields = Split(entry, '\n');
    if (fields.size() < 4) continue;
    summaries.push_back({std::string(fields[0]), std::string(fields[1]), std::string(fields[2]),
                         std::string(fields[3])});
  }
  if (summaries.size() != hashes.size()) return Error("git log left out some commits");
  return summaries;
}

}  // namespace benchsieve::git
