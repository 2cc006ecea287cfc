// Merges the stacks of two sides into one tree, for a flame graph.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "analysis/explanation.h"

namespace benchsieve::cause {

class CallTree {
 public:
  // `path` has a number for each function, from the outermost.
  void Add(Side side, std::span<const size_t> path, double weight);

  // `scales` turn weights into costs. Calls that are too thin to see are left out, and so are those
  // of the trunk that all stacks share, but for its last few.
  std::vector<CallTreeNode> Flatten(const Sided<double>& scales,
                                    const std::function<FunctionCost(size_t)>& describe) const;

 private:
  struct Node {
    size_t function = 0;
    Sided<double> weights = {};
    std::map<size_t, size_t> children;  // By function.
  };

  std::vector<size_t> VisibleChildren(size_t node) const;

  std::vector<Node> nodes_ = {{}};  // The first is the root, which is no function.
};

}  // namespace benchsieve::cause
