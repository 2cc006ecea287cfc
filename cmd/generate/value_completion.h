// Decides what a shell should complete as a flag's value, in the same way for all shells.
#pragma once

#include <string>
#include <vector>

#include "cmd/flags.h"

namespace benchsieve {

// What a shell offers as a flag's value.
struct ValueCompletion {
  enum class Paths { kNone, kFiles, kFolders };

  std::vector<std::string> words;
  Paths paths = Paths::kNone;
};

// The flag's suggestions, and what its placeholder tells: `text|json` lists words, `N|auto` has
// one, and FILE, PATH, SPEC and DIR ask for paths.
ValueCompletion CompletionFor(const Flags::Entry& flag);

}  // namespace benchsieve
