#include "formats/rust/cargo_targets.h"

#include <utility>

#include "formats/common/lines.h"
#include "text/strings.h"

namespace benchsieve::formats {

void CargoTargets::Follow(std::string_view line) {
  static const Pattern program(R"(\s*Running (?:.*[/\\])([^/\\]+)-([0-9a-f]{16})(?:\.exe)?\b.*)");
  static const Pattern tests(R"(running (\d+) tests?)");
  static const Pattern test(R"(test (.+?) +\.\.\..*)");
  if (TrimLeft(line).starts_with("Running ")) {
    const Groups found = program.Match(line);
    if (found.empty()) return;
    has_cargo_lines_ = true;
    return Start(found[1], std::string(found[2]));
  }
  // Cargo's lines go to standard error. Without them, a program is known by its list of tests.
  if (has_cargo_lines_) return;
  Groups found;
  if (line.starts_with("running ") && !(found = tests.Match(line)).empty()) {
    test_count_ = found[1] == "0" ? "" : found[1];
  } else if (!test_count_.empty() && !(found = test.Match(line)).empty()) {
    Start("", Concat(std::exchange(test_count_, ""), ' ', found[1]));
  }
}

NameBuilder CargoTargets::NameOf(std::string_view written) const {
  NameBuilder name(written);
  if (programs_.empty()) return name;
  // The hash of a program changes with the compiler and the version, so it is no part of this.
  name.TellApartBy(Concat(target_, ' ', std::to_string(number_)));
  return target_.empty() ? name : name.Qualify("target", target_);
}

void CargoTargets::Start(std::string_view target, std::string program) {
  std::map<std::string, size_t>& known = programs_[target];
  target_ = target;
  number_ = known.try_emplace(std::move(program), known.size()).first->second;
}

}  // namespace benchsieve::formats
