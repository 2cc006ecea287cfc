// Our own files are always put on top of the remote's commit. So the store's history stays a line,
// a push is always a fast-forward, and a remote whose store was reset gets everything back.

#include "history/sync.h"

#include <algorithm>
#include <chrono>
#include <random>
#include <thread>

#include "absl/container/flat_hash_map.h"
#include "git/remote.h"
#include "history/store.h"
#include "text/strings.h"

namespace benchsieve::history {
namespace {

// Of two files with one path, the intact one wins, so a merge also mends a damaged store.
std::vector<StoredFile> FilesToGive(const Store& giver, const Store& taker) {
  absl::flat_hash_map<std::string_view, const git::TreeEntry*> taken;
  for (const git::TreeEntry& entry : taker.entries()) taken[entry.path] = &entry;
  std::vector<StoredFile> files;
  for (const StoredFile& file : giver.files()) {
    const auto twin = taken.find(file.entry.path);
    if (twin == taken.end() || (IsIntact(file.entry) && !IsIntact(*twin->second)))
      files.push_back(file);
  }
  return files;
}

absl::StatusOr<Store> FetchStore(const git::Repository& repository, const std::string& remote) {
  ASSIGN_OR_RETURN(std::string tip, git::ReadRemoteRef(repository, remote, kRef));
  // The ref may have moved on by now, but only to a commit that has this one as an ancestor.
  if (!tip.empty()) RETURN_IF_ERROR(git::FetchObjects(repository, remote, kRef));
  return Store::At(repository, std::move(tip), Printable(remote));
}

struct Merged {
  std::string tip;
  size_t received = 0;
  size_t to_send = 0;
};

absl::StatusOr<Merged> MergeWith(const Store& theirs, Warnings& warnings) {
  const git::Repository& repository = theirs.repository();
  while (true) {
    ASSIGN_OR_RETURN(const Store ours, Store::Open(repository));
    // A file that git cannot read would block every push.
    std::vector<git::TreeEntry> sound;
    RETURN_IF_ERROR(ReadFiles(repository, FilesToGive(ours, theirs), warnings,
                              [&](const StoredFile& file, std::string_view /*text*/) {
                                sound.push_back(file.entry);
                                return absl::OkStatus();
                              }));
    Merged merged = {theirs.tip(), FilesToGive(theirs, ours).size(), sound.size()};
    if (!sound.empty()) {
      if (!theirs.has_format()) {
        ASSIGN_OR_RETURN(sound.emplace_back(), theirs.FormatEntry());
      }
      ASSIGN_OR_RETURN(merged.tip, git::CommitFiles(repository, theirs.tip(), sound,
                                                    "Add " + Counted(merged.to_send, "file")));
    }
    if (merged.tip.empty() || merged.tip == ours.tip()) return merged;
    ASSIGN_OR_RETURN(const bool moved, git::MoveRef(repository, kRef, ours.tip(), merged.tip));
    if (moved) return merged;
  }
}

// Jobs that lost a race together would otherwise meet again.
void WaitAtRandom(int attempt) {
  std::random_device random;
  const int most = 50 << std::min(attempt, 5);
  std::this_thread::sleep_for(
      std::chrono::milliseconds(std::uniform_int_distribution(0, most)(random)));
}

}  // namespace

absl::StatusOr<SyncCounts> Pull(const git::Repository& repository, const std::string& remote,
                                Warnings& warnings) {
  RETURN_IF_ERROR(Store::Open(repository).status());
  ASSIGN_OR_RETURN(const Store theirs, FetchStore(repository, remote));
  if (theirs.tip().empty()) return SyncCounts();
  ASSIGN_OR_RETURN(const Merged merged, MergeWith(theirs, warnings));
  return SyncCounts{.received = merged.received, .remote_had_store = true};
}

absl::StatusOr<SyncCounts> Push(const git::Repository& repository, const std::string& remote,
                                Warnings& warnings) {
  // A push also fails while another holds the remote's lock, before the ref has moved.
  constexpr int kMostRefusals = 3;
  RETURN_IF_ERROR(Store::Open(repository).status());
  ASSIGN_OR_RETURN(Store theirs, FetchStore(repository, remote));
  SyncCounts counts = {.remote_had_store = !theirs.tip().empty()};
  for (int attempt = 0, refusals = 0;; ++attempt) {
    ASSIGN_OR_RETURN(const Merged merged, MergeWith(theirs, warnings));
    counts.received += merged.received;
    counts.sent = merged.to_send;
    if (merged.to_send == 0) return counts;
    const absl::Status pushed = git::PushCommit(repository, remote, merged.tip, kRef);
    if (pushed.ok()) return counts;
    WaitAtRandom(attempt);
    const std::string earlier_tip = theirs.tip();
    ASSIGN_OR_RETURN(theirs, FetchStore(repository, remote));
    refusals = theirs.tip() == earlier_tip ? refusals + 1 : 0;
    if (refusals < kMostRefusals) continue;
    return Error(
        "%s refused the push. It takes the right to write there, which a pull request from a fork "
        "lacks. The results are still in this clone.\n%s",
        remote, MessageOf(pushed));
  }
}

}  // namespace benchsieve::history
