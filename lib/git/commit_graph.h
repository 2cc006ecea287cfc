// Places the commits of a history of results in the order of their ancestry.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "git/repository.h"

namespace benchsieve::git {

// Returns the hash of the commit that each label names, or an empty text where it is unknown or
// ambiguous. A label may be a hash, full or abbreviated, a tag, or a file name that holds one.
absl::StatusOr<std::vector<std::string>> CommitsNamedBy(const Repository& repository,
                                                        std::span<const std::string_view> labels);

// The measured commits of a git repository, and their ancestors. It only reads, and never fetches.
class CommitGraph {
 public:
  // The index of a commit. The newest is 0, so a parent has a greater index than its child.
  using Place = uint32_t;

  // The labels are those of CommitsNamedBy.
  static absl::StatusOr<CommitGraph> Load(std::string directory,
                                          std::span<const std::string_view> labels);

  // Returns nothing if the label is unknown or ambiguous.
  std::optional<Place> PlaceOf(size_t label) const { return places_[label]; }
  const std::string& HashOf(Place place) const { return hashes_[place]; }

  // Counts the measured commits that are not the ancestor of another.
  size_t CountTips() const;

  // Returns the commits that `git log FROM..TO` lists, newest first.
  std::vector<Place> Between(Place from, Place to) const;

  // Returns measured commits of which each is an ancestor of the one before: those on the first
  // parents of the newest, and then any other that fits between them. REQUIRES: there is a commit.
  std::set<Place> MainLine() const;

  absl::StatusOr<std::vector<std::string>> SubjectsOf(std::span<const Place> places) const;

 private:
  explicit CommitGraph(std::string directory) : repository_(std::move(directory)) {}

  absl::StatusOr<std::string> Ask(const std::vector<std::string>& arguments,
                                  std::string_view input) const;

  template <typename Answer>
  absl::StatusOr<Answer> WithFlag(absl::StatusOr<Answer> answer) const {
    if (answer.ok()) return answer;
    return Error("--git %s: %s", repository_.directory(), MessageOf(answer.status()));
  }

  Repository repository_;
  std::vector<std::optional<Place>> places_;  // By label.
  std::vector<std::string> hashes_;           // By place, as are the parents.
  std::vector<std::vector<Place>> parents_;
};

}  // namespace benchsieve::git
