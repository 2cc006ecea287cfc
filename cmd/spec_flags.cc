#include "cmd/spec_flags.h"

namespace benchsieve {

void SpecFlags::Declare(Flags& flags) {
  flags.Text("test", "NAME", "the test to use, if the spec is a Pavilion suite", options.test);
  flags.Repeated("var", "NAME=VALUE", "set a variable of the spec (repeatable)",
                 [this](const std::string& assignment) {
                   options.variables.push_back(assignment);
                   return absl::OkStatus();
                 });
  flags.Text("dir", "DIR", "where the spec's files and commands are (default: each log's folder)",
             directory);
  flags.Switch("allow-commands", "let the spec run its shell commands", options.allow_commands);
}

std::string_view SpecFlags::FirstGiven() const {
  if (!options.test.empty()) return "--test";
  if (!options.variables.empty()) return "--var";
  if (!directory.empty()) return "--dir";
  return options.allow_commands ? "--allow-commands" : "";
}

}  // namespace benchsieve
