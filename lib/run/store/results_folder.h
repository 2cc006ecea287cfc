#pragma once

#include <optional>
#include <string>
#include <vector>

#include "run/plan/plan.h"
#include "run/store/journal.h"

namespace benchsieve::run {

// The points whose index modulo `count` is `index`.
struct Shard {
  size_t index = 0;
  size_t count = 1;

  bool Has(size_t point) const { return point % count == index; }
};

// Where an experiment keeps its state:
//
//   experiment.yaml   the experiment with its seed and commits
//   VARIANT.txt       a Journal for each variant
//   looks             the round of each verdict that `rounds: auto` has asked for
//   errors.log        what failed samples printed
//   shard-I/          the journals and errors of one shard
class ResultsFolder {
 public:
  static constexpr std::string_view kExperimentFile = "experiment.yaml";

  // Makes the folder if need be, and keeps other processes out of it, or out of its shard.
  // An empty path is the next free `.benchsieve/N`.
  static absl::StatusOr<ResultsFolder> Claim(std::string path, const std::optional<Shard>& shard);

  // As the user would type it.
  const std::string& path() const { return path_; }
  // Absolute paths of a file that all shards share, and of one that is ours alone.
  std::string Shared(std::string_view name) const;
  std::string Own(std::string_view name) const;

  // One for each variant. Unless this is a shard, they take in the samples of all shards.
  absl::StatusOr<std::vector<Journal>> OpenJournals(const Plan& plan) const;

  absl::StatusOr<std::vector<int64_t>> ReadLooks() const;
  absl::Status WriteLooks(const std::vector<int64_t>& rounds) const;

 private:
  std::string path_;
  std::string root_;
  std::string own_;
  Descriptor lock_;
};

}  // namespace benchsieve::run
