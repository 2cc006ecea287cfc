// Follows a tree that a harness prints line by line, where indentation shows what is inside what.
//
//   Outline outline;
//   outline.Enter(0, "sort");
//   outline.Enter(2, "100");
//   outline.Enter(2, "1000");
//   outline.Path("/");  // "sort/1000"
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "text/status.h"
#include "text/strings.h"

namespace benchsieve::formats {

// The names must outlive it.
class Outline {
 public:
  // Every leaf's name repeats all the names above it, so a small text could give huge names.
  static constexpr size_t kMaxPathBytes = 4096;

  struct Node {
    size_t indent = 0;
    std::string_view name;
  };

  // Leaves each node that is indented as far or further, and enters this one.
  void Enter(size_t indent, std::string_view name) {
    while (!nodes_.empty() && nodes_.back().indent >= indent) nodes_.pop_back();
    nodes_.push_back({indent, name});
  }
  void Clear() { nodes_.clear(); }

  // From the root to the node that was entered last.
  const std::vector<Node>& nodes() const { return nodes_; }

  // Joins the names of the last `count` nodes.
  absl::StatusOr<std::string> Path(std::string_view separator, size_t count = kNowhere) const {
    std::string path;
    const size_t first = nodes_.size() - std::min(count, nodes_.size());
    for (size_t i = first; i < nodes_.size(); ++i) {
      const std::string_view before = i == first ? "" : separator;
      if (path.size() + before.size() + nodes_[i].name.size() > kMaxPathBytes) {
        return Error("this name with its groups is longer than the limit of %d bytes",
                     kMaxPathBytes);
      }
      Append(path, before, nodes_[i].name);
    }
    return path;
  }

 private:
  std::vector<Node> nodes_;
};

}  // namespace benchsieve::formats
