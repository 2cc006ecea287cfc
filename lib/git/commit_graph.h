#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/status.h"

namespace benchsieve::git {

// The measured commits of a git repository, and their ancestors. It only reads, and never fetches.
class CommitGraph {
 public:
  // Counts from the newest, so a commit's parents have greater places than it has.
  using Place = uint32_t;

  // `labels` name commits: as hashes, abbreviated or not, as tags, or within a file's name.
  static absl::StatusOr<CommitGraph> Load(std::string directory,
                                          std::span<const std::string_view> labels);

  // Nothing if the label is unknown or ambiguous.
  std::optional<Place> PlaceOf(size_t label) const { return places_[label]; }
  const std::string& HashOf(Place place) const { return hashes_[place]; }

  // How many of the measured commits are the ancestor of no other.
  size_t CountTips() const;

  // What `git log FROM..TO` lists, newest first.
  std::vector<Place> Between(Place from, Place to) const;

  absl::StatusOr<std::vector<std::string>> SubjectsOf(std::span<const Place> places) const;

 private:
  explicit CommitGraph(std::string directory) : directory_(std::move(directory)) {}

  absl::StatusOr<std::string> Call(std::vector<std::string> arguments,
                                   std::string_view input) const;
  absl::StatusOr<std::vector<std::string>> Resolve(std::span<const std::string_view> labels) const;

  std::string directory_;
  std::vector<std::optional<Place>> places_;  // By label.
  std::vector<std::string> hashes_;           // By place, as are the parents.
  std::vector<std::vector<Place>> parents_;
};

}  // namespace benchsieve::git
