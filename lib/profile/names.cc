#include "profile/names.h"

#include <map>

#include "re2/re2.h"
#include "text/strings.h"

namespace benchsieve::profile {
namespace {

constexpr std::string_view kUnnamedPrefix = "(unnamed code in ";

}  // namespace

std::string StableName(std::string name) {
  static const RE2 kNoise(
      R"( \[clone [^\]]*\]|(\.(isra|constprop|part|lto_priv|llvm|__uniq)\.\d+(\.cold(\.\d+)?)?)+$|)"
      R"(::h[0-9a-f]{16}$|\[[0-9a-f]{12,16}\]|\[abi:\w+\]|@@?[A-Z_]+_[\d.]+$)");
  static const RE2 kGoFolders(R"(^[\w.~%/-]+/([\w%-]+\.))");
  static const RE2 kClosure(
      R"(#\d+(\})|(\$_)\d+|(\.(?:func|gowrap|deferwrap)|-range)\d+(?:\.\d+)*)");
  RE2::GlobalReplace(&name, kNoise, "");
  RE2::Replace(&name, kGoFolders, R"(\1)");
  RE2::GlobalReplace(&name, kClosure, R"(\1\2\3)");
  return name;
}

absl::Status Demangle(Profile& profile, const ToolRunner& run) {
  std::map<std::string, std::string> names;
  std::string mangled;
  for (const Stack& stack : profile) {
    for (const Frame& frame : stack.frames) {
      if (frame.function.starts_with("_Z") || frame.function.starts_with("_R"))
        names.try_emplace(frame.function);
    }
  }
  if (names.empty()) return absl::OkStatus();
  for (const auto& [name, readable] : names) Append(mangled, name.substr(0, name.find('@')), '\n');
  ASSIGN_OR_RETURN(const std::string answer, run({"c++filt", "--no-params"}, mangled));
  const std::vector<std::string_view> lines = Split(answer, '\n');
  if (lines.size() <= names.size()) return Error("c++filt left out some names");
  size_t next = 0;
  for (auto& [name, readable] : names) readable = lines[next++];
  for (Stack& stack : profile) {
    for (Frame& frame : stack.frames) {
      if (const auto found = names.find(frame.function); found != names.end())
        frame.function = found->second;
    }
  }
  return absl::OkStatus();
}

std::string UnnamedCodeIn(std::string_view module_path) {
  return Concat(kUnnamedPrefix, module_path.substr(module_path.rfind('/') + 1), ')');
}

bool IsUnnamedCode(std::string_view function) { return function.starts_with(kUnnamedPrefix); }

}  // namespace benchsieve::profile
