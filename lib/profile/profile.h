// A profile as weighted stacks. Each other file of this folder reads one profiler's output into it.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "text/status.h"

namespace benchsieve::profile {

struct Frame {
  std::string function;
  std::string file;     // Empty if it is unknown.
  int line = 0;         // A line of the function, or 0.
  bool is_own = false;  // The file is the project's, and its path starts at the top of that.
};

struct Stack {
  std::vector<Frame> frames;  // The outermost caller is first. There is at least one.
  double weight = 0;          // Samples, instructions, seconds or bytes.
};

using Profile = std::vector<Stack>;

// Runs a program with this standard input, and returns its standard output.
using ToolRunner = std::function<absl::StatusOr<std::string>(
    const std::vector<std::string>& arguments, std::string_view input)>;

}  // namespace benchsieve::profile
