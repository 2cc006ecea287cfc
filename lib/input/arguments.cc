#include "input/arguments.h"

#include <map>

#include "history/selection.h"
#include "input/asv_pools.h"
#include "io/glob.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

// benchstat splits at the first `=` even in `results/n=10.txt`, and then finds no file.
bool HasLabel(const std::string& argument) {
  const size_t equals = argument.find('=');
  if (equals == std::string::npos) return false;
  const std::string path = argument.substr(equals + 1);
  return path == "-" || PathExists(path) || !PathExists(argument);
}

}  // namespace

absl::StatusOr<InputPool> ExpandPattern(const Input& input) {
  if (std::string_view revisions = input.path;
      ConsumePrefix(revisions, history::kInputPrefix) && !PathExists(input.path)) {
    absl::StatusOr<history::Selection> selection = history::Select(git::Repository("."), revisions);
    if (!selection.ok()) return Error("%s: %s", input.path, MessageOf(selection.status()));
    return InputPool{.inputs = {input},
                     .stored = std::make_shared<history::Selection>(*std::move(selection))};
  }
  if (!IsGlob(input.path) || PathExists(input.path)) return ArrangeIfAsv({{input}});
  std::vector<Input> matches;
  for (std::string& path : ExpandGlob(input.path))
    matches.push_back({std::move(path), input.label});
  if (matches.empty()) return Error("%s: no file matches this pattern", input.path);
  return ArrangeIfAsv({std::move(matches)});
}

absl::StatusOr<std::vector<InputPool>> ResolveArguments(std::span<const std::string> arguments) {
  std::map<std::string, int> uses, next_use;
  for (const std::string& argument : arguments) ++uses[argument];

  std::vector<InputPool> inputs;
  int uses_of_stdin = 0;
  for (const std::string& argument : arguments) {
    Input input = {.path = argument, .label = argument};
    if (HasLabel(argument)) {
      const size_t equals = argument.find('=');
      input = {.path = argument.substr(equals + 1), .label = argument.substr(0, equals)};
    } else if (uses[argument] > 1) {
      Append(input.label, '#', std::to_string(next_use[argument]++));
    }
    if (input.path.empty()) return Error("the input %s has no path", Quoted(argument));
    if (input.path == "-" && ++uses_of_stdin > 1) {
      return Error("standard input (-) can be read only once");
    }
    ASSIGN_OR_RETURN(inputs.emplace_back(), ExpandPattern(input));
  }
  return inputs;
}

}  // namespace benchsieve
