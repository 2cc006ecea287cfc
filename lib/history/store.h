// A team's results, kept in git under one ref. docs/reference/history.md describes the format:
//
//   FORMAT                          benchsieve history 1
//   results/3f/3f2a…/90d1….txt      a folder for each commit, and a file for each addition
//   pairs/…, accepted/…             the same for pairs of `run --record`, and for acceptances
//
// A file is named by its own hash and never changes, so two stores merge by union.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "git/objects.h"
#include "text/diagnostic.h"

namespace benchsieve::history {

constexpr char kRef[] = "refs/benchsieve/history";

enum class FileKind : uint8_t { kResults, kPair, kAcceptance };

// True for what can name a commit's folder: a hash, whole or of at least seven digits.
bool IsHash(std::string_view text);

struct StoredFile {
  FileKind kind = FileKind::kResults;
  std::string commit;  // It is abbreviated if an import knew no more.
  git::TreeEntry entry;

  // As `git show` takes it.
  std::string Name() const;
};

// True if the entry has the content that its path promises.
bool IsIntact(const git::TreeEntry& entry);

// The list of files that a store has at one moment.
class Store {
 public:
  // A repository without the ref has an empty store. One of a later format is an error.
  static absl::StatusOr<Store> Open(const git::Repository& repository);
  // The same for the store in this commit, which may be empty. `owner` names it in messages.
  static absl::StatusOr<Store> At(const git::Repository& repository, std::string tip,
                                  std::string_view owner);

  const git::Repository& repository() const { return repository_; }
  const std::string& tip() const { return tip_; }
  std::span<const git::TreeEntry> entries() const { return entries_; }
  std::span<const StoredFile> files() const { return files_; }
  // Warnings about entries that are no files of a store. They are kept, but never read.
  std::span<const Diagnostic> strays() const { return strays_; }

  // The files of one kind for the commit with this hash.
  std::vector<StoredFile> FilesOf(std::string_view commit, FileKind kind) const;

  // The entry that gives this version of the format. It writes the blob.
  absl::StatusOr<git::TreeEntry> FormatEntry() const;
  bool has_format() const { return has_format_; }

 private:
  Store(git::Repository repository, std::string tip)
      : repository_(std::move(repository)), tip_(std::move(tip)) {}

  absl::Status CheckFormat(std::string_view owner);

  git::Repository repository_;
  std::string tip_;
  std::vector<git::TreeEntry> entries_;
  std::vector<StoredFile> files_;
  std::vector<Diagnostic> strays_;
  std::multimap<std::string, size_t, std::less<>> by_first_digits_;  // Indexes into `files_`.
  bool has_format_ = false;
};

// Calls `visit` with the text of each file, in order. A damaged one gets a warning instead.
absl::Status ReadFiles(
    const git::Repository& repository, std::span<const StoredFile> files, Warnings& warnings,
    const std::function<absl::Status(const StoredFile&, std::string_view)>& visit);

struct NewFile {
  FileKind kind = FileKind::kResults;
  std::string commit;  // REQUIRES: IsHash.
  std::string body;    // The file is a line `commit: HASH`, and then this.
};

// Adds all of the files or none, also beside other processes that do so. Returns how many of them
// the store did not have yet.
absl::StatusOr<size_t> AddFiles(const git::Repository& repository, std::vector<NewFile> files);

}  // namespace benchsieve::history
