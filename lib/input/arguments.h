// Turns the arguments of a command, such as `old=base/*.json`, into lists of labelled inputs.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "record/record.h"
#include "text/status.h"

namespace benchsieve {
namespace history {
struct Selection;
}

// The inputs that one argument stands for.
struct InputPool {
  std::vector<Input> inputs;
  // If set, the bytes of the one input, whose path then only names it. They must outlive the pool.
  std::optional<std::string_view> text;
  // If set, the one input is `history:...`, and stands for these files of the store.
  std::shared_ptr<const history::Selection> stored;
  // It is the base of a gate, which also reads the commits before it, and itself says which it is.
  bool is_base = false;
  // Its commits are taken as steps of one development, so those of side branches are left out.
  bool follows_main_line = false;

  // The inputs are asv's files for several commits, so each result needs its commit and machine.
  bool is_asv_history = false;
  std::map<std::string, std::string> latest_versions;  // Of asv's benchmarks.
};

// `input`, or if its path is no file but a shell pattern, the matches under its label. A path
// `history:...` that is no file is looked up in the store of the repository around us.
absl::StatusOr<InputPool> ExpandPattern(const Input& input);

// Turns command-line arguments into inputs. Each is `PATH`, `-` or `LABEL=PATH`.
//
// A PATH that is no file but a shell pattern stands for its matches, pooled under one label; it is
// an error if there are none. The same PATH given twice without a label becomes `PATH#0`, `PATH#1`.
absl::StatusOr<std::vector<InputPool>> ResolveArguments(std::span<const std::string> arguments);

}  // namespace benchsieve
