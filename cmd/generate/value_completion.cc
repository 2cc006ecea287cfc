#include "cmd/generate/value_completion.h"

#include "text/strings.h"

namespace benchsieve {

ValueCompletion CompletionFor(const Flags::Entry& flag) {
  ValueCompletion completion = {.words = flag.suggestions};
  const std::string_view placeholder = flag.placeholder;
  for (const std::string_view word : Split(placeholder, '|')) {
    if (!word.empty() &&
        word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == kNowhere)
      completion.words.emplace_back(word);
  }
  if (placeholder.starts_with("FILE") || placeholder.ends_with("PATH") || placeholder == "SPEC") {
    completion.paths = ValueCompletion::Paths::kFiles;
  } else if (placeholder == "DIR") {
    completion.paths = ValueCompletion::Paths::kFolders;
  }
  return completion;
}

}  // namespace benchsieve
