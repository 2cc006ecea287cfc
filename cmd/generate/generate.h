// Generates the man page and the shell completions that `benchsieve --generate KIND` prints. They
// are made from the same declarations as --help.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cmd/flags.h"

namespace benchsieve {

struct CommandManual {
  std::string_view name;
  std::string_view summary;
  Flags::Page page;
  std::vector<Flags::Entry> flags;
};

struct Manual {
  std::string_view version;
  std::vector<CommandManual> commands;  // The first is the default.
};

std::string ManPage(const Manual& manual);
std::string BashCompletions(const Manual& manual);
std::string ZshCompletions(const Manual& manual);
std::string FishCompletions(const Manual& manual);

struct Generator {
  std::string_view name;
  std::string (*generate)(const Manual&);
};

inline constexpr Generator kGenerators[] = {{"man", ManPage},
                                            {"bash", BashCompletions},
                                            {"zsh", ZshCompletions},
                                            {"fish", FishCompletions}};

}  // namespace benchsieve
