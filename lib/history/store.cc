#include "history/store.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::history {
namespace {

constexpr char kFormatPath[] = "FORMAT";
constexpr std::string_view kFormatName = "benchsieve history ";
constexpr int64_t kFormatVersion = 1;
constexpr std::string_view kFolders[] = {"results", "pairs", "accepted"};  // By FileKind.
constexpr std::string_view kFirstWord = "commit: ";
constexpr size_t kLeastDigits = 7;

// The first level keeps each tree small, since git writes a changed tree again whole.
std::string PathOf(FileKind kind, std::string_view commit, std::string_view id) {
  return Concat(kFolders[static_cast<size_t>(kind)], '/', commit.substr(0, 2), '/', commit, '/', id,
                ".txt");
}

std::optional<StoredFile> ParseEntry(const git::TreeEntry& entry) {
  const std::vector<std::string_view> parts = Split(entry.path, '/');
  const auto* const folder = std::ranges::find(kFolders, parts[0]);
  if (parts.size() != 4 || folder == std::end(kFolders) || !IsHash(parts[2])) return std::nullopt;
  return StoredFile{static_cast<FileKind>(folder - kFolders), std::string(parts[2]), entry};
}

Diagnostic Skipped(std::string_view path, std::string_view cause) {
  return {.path = Concat(kRef, ':', path), .message = Concat(cause, ", so it is skipped")};
}

}  // namespace

bool IsHash(std::string_view text) {
  return text.size() >= kLeastDigits && text.size() <= 64 &&
         text.find_first_not_of("0123456789abcdef") == kNowhere;
}

std::string StoredFile::Name() const { return Concat(kRef, ':', entry.path); }

bool IsIntact(const git::TreeEntry& entry) {
  return entry.path.ends_with(Concat('/', entry.id, ".txt"));
}

absl::StatusOr<Store> Store::Open(const git::Repository& repository) {
  absl::StatusOr<std::string> tip = git::ReadRef(repository, kRef);
  if (!tip.ok()) return Error("a history is kept in a git repository: %s", MessageOf(tip.status()));
  return At(repository, *std::move(tip), "this repository");
}

absl::StatusOr<Store> Store::At(const git::Repository& repository, std::string tip,
                                std::string_view owner) {
  Store store(repository, std::move(tip));
  if (store.tip_.empty()) return store;
  ASSIGN_OR_RETURN(store.entries_, git::ListFiles(repository, store.tip_));
  RETURN_IF_ERROR(store.CheckFormat(owner));
  for (const git::TreeEntry& entry : store.entries_) {
    if (std::optional<StoredFile> file = ParseEntry(entry)) {
      store.by_first_digits_.emplace(file->commit.substr(0, kLeastDigits), store.files_.size());
      store.files_.push_back(*std::move(file));
    } else if (entry.path != kFormatPath) {
      store.strays_.push_back(Skipped(entry.path, "is no file of a history"));
    }
  }
  return store;
}

absl::Status Store::CheckFormat(std::string_view owner) {
  const auto entry = std::ranges::find(entries_, kFormatPath, &git::TreeEntry::path);
  std::string text;
  if (entry != entries_.end()) {
    ASSIGN_OR_RETURN(const auto blobs, git::ReadBlobs(repository_, {&entry->id, 1}));
    text = blobs[0].value_or("");
  }
  std::string_view line = std::string_view(text).substr(0, text.find('\n'));
  const bool is_named = ConsumePrefix(line, kFormatName);
  const ParsedNumber<int64_t> version = ParseInteger(Trim(line));
  has_format_ = is_named && version.ok();
  if (!has_format_) strays_.push_back(Skipped(kFormatPath, "is missing or damaged"));
  if (!has_format_ || version.value <= kFormatVersion) return absl::OkStatus();
  return Error(
      "the history of %s has format version %d, which needs a newer benchsieve; this one knows "
      "version %d",
      owner, version.value, kFormatVersion);
}

absl::StatusOr<git::TreeEntry> Store::FormatEntry() const {
  const std::string text = Concat(kFormatName, std::to_string(kFormatVersion), '\n');
  const std::string_view texts[] = {text};
  ASSIGN_OR_RETURN(const std::vector<std::string> ids, git::WriteBlobs(repository_, texts));
  return git::TreeEntry{kFormatPath, ids[0]};
}

std::vector<StoredFile> Store::FilesOf(std::string_view commit, FileKind kind) const {
  std::vector<StoredFile> found;
  const auto [first, last] = by_first_digits_.equal_range(commit.substr(0, kLeastDigits));
  for (auto entry = first; entry != last; ++entry) {
    const StoredFile& file = files_[entry->second];
    if (file.kind == kind && commit.starts_with(file.commit)) found.push_back(file);
  }
  return found;
}

absl::Status ReadFiles(
    const git::Repository& repository, std::span<const StoredFile> files, Warnings& warnings,
    const std::function<absl::Status(const StoredFile&, std::string_view)>& visit) {
  // This bounds the memory, and keeps the number of processes small.
  constexpr size_t kFilesAtOnce = 128;
  while (!files.empty()) {
    const std::span<const StoredFile> batch = files.first(std::min(files.size(), kFilesAtOnce));
    files = files.subspan(batch.size());
    std::vector<std::string> ids;
    for (const StoredFile& file : batch) ids.push_back(file.entry.id);
    ASSIGN_OR_RETURN(const auto blobs, git::ReadBlobs(repository, ids));
    for (size_t i = 0; i < batch.size(); ++i) {
      const std::optional<std::string>& text = blobs[i];
      const git::TreeEntry& entry = batch[i].entry;
      if (!text) {
        warnings.Add(Skipped(entry.path, "is damaged: git cannot read it"));
      } else if (!IsIntact(entry) ||
                 !text->starts_with(Concat(kFirstWord, batch[i].commit, '\n'))) {
        warnings.Add(Skipped(entry.path, "is damaged: it is not what was stored under this name"));
      } else {
        RETURN_IF_ERROR(visit(batch[i], *text));
      }
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<size_t> AddFiles(const git::Repository& repository, std::vector<NewFile> files) {
  // Nothing may be written into a store of a later format.
  ASSIGN_OR_RETURN(Store store, Store::Open(repository));
  if (files.empty()) return 0;
  std::vector<std::string_view> texts;
  texts.reserve(files.size());
  for (NewFile& file : files)
    texts.push_back(file.body.insert(0, Concat(kFirstWord, file.commit, '\n')));
  ASSIGN_OR_RETURN(const std::vector<std::string> ids, git::WriteBlobs(repository, texts));

  // Each lost race means that another process has won, so the loop ends.
  while (true) {
    absl::flat_hash_map<std::string, std::string> stored;
    for (const git::TreeEntry& entry : store.entries()) stored[entry.path] = entry.id;
    std::vector<git::TreeEntry> lacking;
    for (size_t i = 0; i < files.size(); ++i) {
      const std::string path = PathOf(files[i].kind, files[i].commit, ids[i]);
      if (std::exchange(stored[path], ids[i]) != ids[i]) lacking.push_back({path, ids[i]});
    }
    const size_t count = lacking.size();
    if (count == 0) return count;
    if (!store.has_format()) {
      ASSIGN_OR_RETURN(lacking.emplace_back(), store.FormatEntry());
    }
    ASSIGN_OR_RETURN(const std::string commit, git::CommitFiles(repository, store.tip(), lacking,
                                                                "Add " + Counted(count, "file")));
    ASSIGN_OR_RETURN(const bool moved, git::MoveRef(repository, kRef, store.tip(), commit));
    if (moved) return count;
    ASSIGN_OR_RETURN(store, Store::Open(repository));
  }
}

}  // namespace benchsieve::history
