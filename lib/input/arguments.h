// Turns the arguments of a command, such as `old=base/*.json`, into lists of labelled inputs.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "record/record.h"
#include "text/status.h"

namespace benchsieve {

// The inputs that one argument stands for.
struct InputPool {
  std::vector<Input> inputs;
  // If set, the bytes of the one input, whose path then only names it. They must outlive the pool.
  std::optional<std::string_view> text;
};

// `input`, or if its path is no file but a shell pattern, the matches under its label.
absl::StatusOr<InputPool> ExpandPattern(const Input& input);

// Turns command-line arguments into inputs. Each is `PATH`, `-` or `LABEL=PATH`.
//
// A PATH that is no file but a shell pattern stands for its matches, pooled under one label; it is
// an error if there are none. The same PATH given twice without a label becomes `PATH#0`, `PATH#1`.
absl::StatusOr<std::vector<InputPool>> ResolveArguments(std::span<const std::string> arguments);

}  // namespace benchsieve
