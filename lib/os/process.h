// Runs another program and captures its output.
#pragma once

#include <string>
#include <vector>

#include "text/status.h"

namespace benchsieve {

struct ProcessOptions {
  enum class Stream { kDiscard, kCapture };

  std::string directory = ".";
  std::string input_path = "/dev/null";
  // If both are captured, they share one pipe and so keep their order.
  Stream out = Stream::kCapture;
  Stream err = Stream::kDiscard;
  // A child that writes more is killed, and that is an error.
  size_t most_output_bytes = size_t{64} << 20;
};

struct ProcessOutcome {
  int status = 0;  // As a shell gives it: 128 + N after signal N.
  std::string output;
};

// Runs a program to its end. `arguments[0]` is looked for on the PATH.
// The child does not inherit this process's indifference to SIGPIPE.
absl::StatusOr<ProcessOutcome> RunProcess(std::vector<std::string> arguments,
                                          const ProcessOptions& options);

}  // namespace benchsieve
