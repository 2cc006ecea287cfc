#include "cause/call_tree.h"

#include <algorithm>

namespace benchsieve::cause {

void CallTree::Add(Side side, std::span<const size_t> path, double weight) {
  size_t node = 0;
  nodes_[node].weights[side] += weight;
  for (const size_t function : path) {
    node = nodes_[node].children.try_emplace(function, nodes_.size()).first->second;
    if (node == nodes_.size()) nodes_.push_back({function});
    nodes_[node].weights[side] += weight;
  }
}

// The lightest comes first.
std::vector<size_t> CallTree::VisibleChildren(size_t node) const {
  constexpr double kThinnest = 0.004;
  std::vector<size_t> children;
  for (const auto& [function, child] : nodes_[node].children) {
    if (nodes_[child].weights[kNew] > kThinnest * nodes_[0].weights[kNew])
      children.push_back(child);
  }
  std::ranges::stable_sort(children, {}, [&](size_t child) { return nodes_[child].weights[kNew]; });
  return children;
}

std::vector<CallTreeNode> CallTree::Flatten(
    const Sided<double>& scales, const std::function<FunctionCost(size_t)>& describe) const {
  constexpr size_t kDeepest = 60;
  if (nodes_[0].weights[kNew] <= 0) return {};
  constexpr size_t kLongestTrunk = 6;
  std::vector<size_t> tops = VisibleChildren(0);
  std::vector<size_t> trunk;
  for (auto next = tops; !next.empty(); next = VisibleChildren(trunk.back())) {
    if (nodes_[next.back()].weights[kNew] < 0.97 * nodes_[0].weights[kNew]) break;
    trunk.push_back(next.back());
  }
  if (trunk.size() > kLongestTrunk) tops = {trunk[trunk.size() - kLongestTrunk]};
  std::vector<std::pair<size_t, size_t>> waiting;  // A node and its depth.
  waiting.reserve(tops.size());
  for (const size_t top : tops) waiting.emplace_back(top, 0);
  std::vector<CallTreeNode> flat;
  while (!waiting.empty()) {
    const auto [node, depth] = waiting.back();
    waiting.pop_back();
    FunctionCost call = describe(nodes_[node].function);
    call.includes_callees = true;
    for (const Side side : {kBase, kNew})
      call.cost[side] = std::max(0.0, scales[side] * nodes_[node].weights[side]);
    flat.push_back({std::move(call), depth});
    if (depth == kDeepest) continue;
    for (const size_t child : VisibleChildren(node)) waiting.emplace_back(child, depth + 1);
  }
  return flat;
}

}  // namespace benchsieve::cause
