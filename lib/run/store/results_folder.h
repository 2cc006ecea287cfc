// The folder in which an experiment keeps its samples, and all else that `--resume` needs.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "run/experiment/experiment.h"
#include "run/store/journal.h"

namespace benchsieve::run {

// The share of an experiment that one task of a cluster measures: the points whose index modulo
// `count` is `index`.
struct Shard {
  size_t index = 0;
  size_t count = 1;

  bool Has(size_t point) const { return point % count == index; }
};

// The folder holds:
//
//   experiment.yaml   the experiment with its seed and commits
//   VARIANT.txt       a Journal for each variant
//   looks             the round of each verdict that `rounds: auto` has asked for
//   errors.log        what failed samples printed
//   same-code         why the samples compare nothing, if both sides ran the same code
//   shard-I/          the journals and errors of one shard
class ResultsFolder {
 public:
  static constexpr std::string_view kExperimentFile = "experiment.yaml";
  static constexpr std::string_view kSameCodeFile = "same-code";

  // Open files by their paths. They can still be read after they are deleted.
  using HeldFiles = std::vector<std::pair<std::string, Descriptor>>;

  // Makes the folder if need be, and keeps other processes out of it, or out of its shard.
  // An empty path is the next free `.benchsieve/N`.
  static absl::StatusOr<ResultsFolder> Claim(std::string path, const std::optional<Shard>& shard);

  // Returns the path as the user would type it.
  const std::string& path() const { return path_; }
  // These return the absolute path of a file that all shards share, and of one that belongs to this
  // shard alone.
  std::string Shared(std::string_view name) const;
  std::string Own(std::string_view name) const;
  bool is_shard() const { return own_ != root_; }

  // A user's step may delete the folder, as `git clean -xfd` does. Hold its files before such a
  // step. Restore then puts back those that are gone, and has the journals append to the new files.
  HeldFiles Hold(std::span<const Journal> journals) const;
  absl::Status Restore(const HeldFiles& files, std::span<Journal> journals) const;

  // Opens a journal for each variant. Unless this is a shard, the samples of all shards are merged
  // into them.
  absl::StatusOr<std::vector<Journal>> OpenJournals(const Experiment& experiment,
                                                    std::string_view unit_lines) const;

  absl::StatusOr<std::vector<int64_t>> ReadLooks() const;
  absl::Status WriteLooks(const std::vector<int64_t>& rounds) const;

 private:
  absl::Status MakeAndLock() const;

  std::string path_;
  std::string root_;
  std::string own_;
  mutable Descriptor lock_;
};

}  // namespace benchsieve::run
