// Why a benchmark got slower, as plain data. lib/cause makes it, and reports carry it.
#pragma once

#include <string>
#include <vector>

#include "analysis/side_splitter.h"

namespace benchsieve {

struct FunctionCost {
  std::string function;
  std::string file;         // From the top of the project, if it lies there. Empty if unknown.
  int line = 0;             // 0 if it is unknown.
  Sided<double> cost = {};  // For each operation, in the unit of the comparison.
  bool changed = false;     // The difference between the two revisions touches it.
  bool includes_callees = false;

  double Growth() const { return cost[kNew] - cost[kBase]; }
};

struct CallTreeNode {
  FunctionCost call;
  size_t depth = 0;
};

struct Explanation {
  std::string profiler;  // Empty if there are no profiles.
  // The functions whose own cost grew beyond its noise, the most first. A caller may follow them.
  std::vector<FunctionCost> causes;
  double total_growth = 0;
  std::vector<CallTreeNode> tree;  // In preorder.
  std::string note;                // What is missing, and how to get it.
};

}  // namespace benchsieve
