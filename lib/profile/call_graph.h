// Turns a call graph into stacks, for the profilers that record only who called whom.
#pragma once

#include <string>
#include <vector>

#include "profile/profile.h"

namespace benchsieve::profile {

struct CallGraph {
  struct Call {
    size_t caller = 0;
    double cost = 0;  // With that of all further calls.
  };
  struct Function {
    Frame frame;
    double own_cost = 0;
    std::vector<Call> callers;
  };

  std::vector<Function> functions;
};

// Each function's own cost stays exact. It is shared among its callers by what their calls cost.
Profile StacksOf(const CallGraph& graph);

// Reads what the driver of pytest saves of cProfile: a JSON list of functions, each with `name`,
// `file`, `line`, `own`, and `calls` as pairs of the callee's index and the seconds.
absl::StatusOr<Profile> ReadCProfile(const std::string& path);

}  // namespace benchsieve::profile
