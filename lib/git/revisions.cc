#include "git/revisions.h"

#include <zlib.h>

#include "re2/re2.h"
#include "text/diagnostic.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::git {
namespace {

absl::StatusOr<std::string> MergeBase(const Repository& repository, const RevisionRange& range) {
  const std::string from = range.from.empty() ? "HEAD" : range.from;
  const std::string to = range.to.empty() ? "HEAD" : range.to;
  ASSIGN_OR_RETURN(const std::string first, ResolveRevision(repository, from));
  ASSIGN_OR_RETURN(const std::string second, ResolveRevision(repository, to));
  absl::StatusOr<std::string> base = repository.Git({"merge-base", first, second});
  if (base.ok()) return base;
  return Error("%s and %s have no commit in common%s", Quoted(from), Quoted(to),
               IsShallow(repository) ? Concat(" in this shallow clone; ", kFetchHistory) : "");
}

absl::StatusOr<std::string> Diff(const Repository& repository, std::vector<std::string> flags,
                                 const std::vector<std::string>& commits,
                                 const std::string& paths) {
  // Without this setting, `git diff` would write to the user's index.
  flags.insert(flags.begin(),
               {"-c", "diff.autoRefreshIndex=false", "diff", "--no-renames", "--no-relative"});
  flags.insert(flags.end(), commits.begin(), commits.end());
  flags.insert(flags.end(), {"--", paths});
  return repository.Git(flags);
}

}  // namespace

bool IsShallow(const Repository& repository) {
  return repository.Git({"rev-parse", "--is-shallow-repository"}).value_or("") == "true";
}

std::optional<RevisionRange> ParseRevisionRange(std::string_view text) {
  // Dots in a search, such as `:/wait...` or `HEAD^{/a..b}`, belong to its pattern.
  if (text.starts_with(":/")) return std::nullopt;
  int braces = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    braces += (text[i] == '{' ? 1 : 0) - (text[i] == '}' ? 1 : 0);
    std::string_view rest = text.substr(i);
    if (braces > 0 || !ConsumePrefix(rest, "..")) continue;
    const bool has_three = ConsumePrefix(rest, ".");
    return RevisionRange{std::string(text.substr(0, i)), std::string(rest), has_three};
  }
  return std::nullopt;
}

absl::StatusOr<std::string> ResolveRevision(const Repository& repository,
                                            const std::string& revision) {
  RETURN_IF_ERROR(repository.Git({"rev-parse", "--show-toplevel"}).status());
  if (const std::optional<RevisionRange> range = ParseRevisionRange(revision)) {
    if (range->from_merge_base) return MergeBase(repository, *range);
    return Error("%s names two commits; give each a variant of its own", Quoted(revision));
  }
  for (const char* remote : {"", "origin/"}) {
    // This takes two calls, because `^{commit}` would become part of a search such as `:/fix`.
    const auto object =
        repository.Git({"rev-parse", "--verify", "--quiet", "--end-of-options", remote + revision});
    if (object.ok()) return repository.Git({"rev-parse", "--verify", *object + "^{commit}"});
  }
  if (!IsShallow(repository))
    return Error("git knows no revision %s; check its spelling, or fetch it", Quoted(revision));
  return Error(
      "git knows no revision %s in this shallow clone; fetch a branch with `git fetch origin "
      "BRANCH:BRANCH`, and %s",
      Quoted(revision), kFetchHistory);
}

absl::StatusOr<std::vector<std::string>> ListCommits(const Repository& repository,
                                                     std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "rev-list");
  arguments.emplace_back("--");
  ASSIGN_OR_RETURN(const std::string listing, repository.Git(arguments));
  if (listing.empty()) return std::vector<std::string>();
  const std::vector<std::string_view> lines = Split(listing, '\n');
  return std::vector<std::string>(lines.begin(), lines.end());
}

int64_t CommitsSinceMergeBase(const Repository& repository, const std::string& commit) {
  const absl::StatusOr<std::string> base = repository.Git({"merge-base", commit, "HEAD"});
  if (!base.ok()) return 0;
  return ParseInteger(repository.Git({"rev-list", "--count", *base + ".." + commit}).value_or("0"))
      .value;
}

absl::StatusOr<std::vector<std::string>> ChangedFiles(const Repository& repository,
                                                      const std::vector<std::string>& commits) {
  ASSIGN_OR_RETURN(const std::string listing, Diff(repository, {"--numstat", "-z"}, commits, ":/"));
  std::vector<std::string> files;
  for (const std::string_view entry : Split(listing, '\0')) {
    // A file that was only touched has no line added and none removed.
    if (entry.empty() || entry.starts_with("0\t0\t")) continue;
    files.emplace_back(entry.substr(entry.find('\t', entry.find('\t') + 1) + 1));
  }
  return files;
}

absl::StatusOr<std::vector<LineRange>> ChangedLines(const Repository& repository,
                                                    const std::vector<std::string>& commits,
                                                    const std::string& file) {
  static const RE2 kHunk(R"(^@@ \S+ \+(\d+),?(\d*) @@)");
  ASSIGN_OR_RETURN(const std::string patch, Diff(repository,
                                                 {"--unified=0", "--inter-hunk-context=0",
                                                  "--no-color", "--no-ext-diff", "--no-textconv"},
                                                 commits, ":(top,literal)" + file));
  std::vector<LineRange> hunks;
  for (const std::string_view line : Split(patch, '\n')) {
    int start = 0;
    std::string length;
    if (!RE2::PartialMatch(line, kHunk, &start, &length)) continue;
    const int count = length.empty() ? 1 : static_cast<int>(ParseInteger(length).value);
    hunks.push_back(count == 0 ? LineRange{start + 1, start} : LineRange{start, start + count - 1});
  }
  return hunks;
}

absl::StatusOr<std::string> WorkingTreeFingerprint(const Repository& repository) {
  ASSIGN_OR_RETURN(const std::string commit, repository.Git({"rev-parse", "HEAD"}));
  ASSIGN_OR_RETURN(const std::string changes,
                   repository.Git({"diff-index", "--patch", "--full-index", "HEAD", "--"}));
  return absl::StrFormat(
      "%s+%08x", commit,
      crc32_z(0, reinterpret_cast<const Bytef*>(changes.data()), changes.size()));
}

}  // namespace benchsieve::git
