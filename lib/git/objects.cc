#include "git/objects.h"

#include <algorithm>
#include <iterator>

#include "io/save.h"
#include "io/temporary.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::git {
namespace {

// By default git does not wait for the disk, so a power cut could leave a ref to an empty object.
constexpr char kWaitForDisk[] = "core.fsync=loose-object,reference";

// Each answer is a line `ID TYPE SIZE` and the bytes, or a line `ID missing`.
std::vector<std::optional<std::string>> SplitBatch(std::string_view output, size_t count) {
  std::vector<std::optional<std::string>> blobs(count);
  for (std::optional<std::string>& blob : blobs) {
    const size_t line_end = output.find('\n');
    if (line_end == kNowhere) break;
    const std::vector<std::string_view> words = Split(output.substr(0, line_end), ' ');
    output.remove_prefix(line_end + 1);
    if (words.size() != 3) continue;
    const auto size = static_cast<size_t>(ParseInteger(words[2]).value);
    if (words[1] == "blob" && size <= output.size()) blob.emplace(output.substr(0, size));
    output.remove_prefix(std::min(output.size(), size + 1));
  }
  return blobs;
}

}  // namespace

absl::StatusOr<std::string> ReadRef(const Repository& repository, const std::string& ref) {
  // Unlike rev-parse, this tells a missing ref from a missing repository.
  ASSIGN_OR_RETURN(const std::string listing,
                   repository.Git({"for-each-ref", "--format=%(refname) %(objectname)", ref}));
  for (std::string_view line : Split(listing, '\n')) {
    if (ConsumePrefix(line, ref + ' ')) return std::string(line);
  }
  return "";
}

absl::StatusOr<bool> MoveRef(const Repository& repository, const std::string& ref,
                             const std::string& from, const std::string& to) {
  const absl::Status moved = repository
                                 .Git({"-c", kWaitForDisk, "-c", "core.filesRefLockTimeout=3000",
                                       "update-ref", ref, to, from})
                                 .status();
  if (moved.ok()) return true;
  ASSIGN_OR_RETURN(const std::string now, ReadRef(repository, ref));
  if (now != from) return false;
  return moved;
}

absl::StatusOr<std::vector<TreeEntry>> ListFiles(const Repository& repository,
                                                 const std::string& commit) {
  ASSIGN_OR_RETURN(const std::string listing,
                   repository.Git({"ls-tree", "-r", "-z", "--full-tree", commit}));
  std::vector<TreeEntry> files;
  for (const std::string_view line : Split(listing, '\0')) {
    const size_t tab = line.find('\t');
    if (tab == kNowhere) continue;
    const std::vector<std::string_view> words = Split(line.substr(0, tab), ' ');
    files.push_back(
        {std::string(line.substr(tab + 1)), std::string(words.back()), std::string(words[0])});
  }
  return files;
}

absl::StatusOr<std::vector<std::optional<std::string>>> ReadBlobs(
    const Repository& repository, std::span<const std::string> ids) {
  if (ids.empty()) return std::vector<std::optional<std::string>>();
  const absl::StatusOr<std::string> output =
      repository.Git({"cat-file", "--batch", "--buffer"}, {.input = Join(ids, "\n") + '\n'});
  if (output.ok()) return SplitBatch(*output, ids.size());
  if (ids.size() == 1) {
    // Git gives up at a corrupt object. If it fails with no object too, the cause is another.
    RETURN_IF_ERROR(repository.Git({"cat-file", "--batch"}, {.input = "\n"}).status());
    return std::vector<std::optional<std::string>>(1);
  }
  ASSIGN_OR_RETURN(auto blobs, ReadBlobs(repository, ids.first(ids.size() / 2)));
  ASSIGN_OR_RETURN(auto rest, ReadBlobs(repository, ids.subspan(ids.size() / 2)));
  blobs.insert(blobs.end(), std::make_move_iterator(rest.begin()),
               std::make_move_iterator(rest.end()));
  return blobs;
}

absl::StatusOr<std::vector<std::string>> WriteBlobs(const Repository& repository,
                                                    std::span<const std::string_view> texts) {
  TemporaryFolder folder;
  ASSIGN_OR_RETURN(const std::string directory, folder.Make());
  std::string paths;
  for (size_t i = 0; i < texts.size(); ++i) {
    const std::string path = Concat(directory, '/', std::to_string(i));
    RETURN_IF_ERROR(AppendToFile(path, texts[i]));
    Append(paths, path, '\n');
  }
  ASSIGN_OR_RETURN(const std::string output, repository.Git({"-c", kWaitForDisk, "hash-object",
                                                             "-w", "--no-filters", "--stdin-paths"},
                                                            {.input = paths}));
  const std::vector<std::string_view> ids = Split(output, '\n');
  if (ids.size() != texts.size()) return Error("git hash-object left out an answer");
  return std::vector<std::string>(ids.begin(), ids.end());
}

absl::StatusOr<std::string> CommitFiles(const Repository& repository, const std::string& parent,
                                        std::span<const TreeEntry> files,
                                        const std::string& message) {
  TemporaryFolder folder;
  ASSIGN_OR_RETURN(const std::string directory, folder.Make());
  const auto with_own_index = [&](std::vector<std::string> arguments, std::string_view input) {
    // These settings are meant for the user's index, and some write beside it.
    arguments.insert(arguments.begin(), {"-c", kWaitForDisk, "-c", "core.splitIndex=false", "-c",
                                         "core.fsmonitor=", "-c", "core.sparseCheckout=false"});
    return repository.Git(
        arguments, {.input = input, .environment = {"GIT_INDEX_FILE=" + directory + "/index"}});
  };
  if (!parent.empty()) RETURN_IF_ERROR(with_own_index({"read-tree", parent}, "").status());
  std::string entries;
  for (const TreeEntry& file : files)
    Append(entries, file.mode, ' ', file.id, '\t', file.path, '\0');
  RETURN_IF_ERROR(with_own_index({"update-index", "-z", "--index-info"}, entries).status());
  // A lost blob beside the new files must not stop them.
  ASSIGN_OR_RETURN(const std::string tree, with_own_index({"write-tree", "--missing-ok"}, ""));

  std::vector<std::string> arguments = {"-c", kWaitForDisk, "commit-tree", tree, "-m", message};
  if (!parent.empty()) arguments.insert(arguments.end(), {"-p", parent});
  CallOptions options;
  // Hosts may accept only commits of known people, so the user's own name is better if there is
  // one.
  if (!repository.Git({"var", "GIT_COMMITTER_IDENT"}).ok() ||
      !repository.Git({"var", "GIT_AUTHOR_IDENT"}).ok()) {
    options.environment = {"GIT_AUTHOR_NAME=benchsieve", "GIT_AUTHOR_EMAIL=benchsieve@localhost",
                           "GIT_COMMITTER_NAME=benchsieve",
                           "GIT_COMMITTER_EMAIL=benchsieve@localhost"};
  }
  return repository.Git(arguments, options);
}

}  // namespace benchsieve::git
