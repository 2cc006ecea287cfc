#include "run/suites/native_build.h"

#include <filesystem>
#include <map>

#include "io/glob.h"
#include "io/save.h"
#include "io/source.h"
#include "os/environment.h"
#include "re2/re2.h"
#include "text/escape/shell.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

// It shows that the padding has reached a program.
constexpr std::string_view kPaddingMark = "benchsieve layout padding";

// The wrapper takes itself off the PATH, because ccache looks for the next compiler there. The
// linker's flag is left out where nothing is linked, since clang would warn of it. A profile needs
// a table of lines with true paths, which changes no code.
std::string WrapperScript(std::string_view compiler, const SuiteSide& side) {
  return absl::StrFormat(
      R"(#!/bin/sh
PATH=%s
padding=%s
for word; do
  case $word in -c | -E | -S | -M | -MM | -r | -fsyntax-only | --version | -dump* | -print*) padding= ;; esac
done
[ "$*" = -v ] && padding=
exec %s %s "$@" -falign-functions=64 %s ${padding:+"$padding"}
)",
      ShellWord(EnvironmentVariable("PATH")),
      ShellWord(Concat("-Wl,", side.shared_scratch, "/padding.o")), compiler,
      side.for_profiles ? "-g1" : "",
      ShellWord(Concat(side.for_profiles ? "-fmacro" : "-ffile", "-prefix-map=", side.root, "=.")));
}

}  // namespace

std::string NativeSuite::ProgramPath() const {
  return std::filesystem::path(side_.directory) / side_.target;
}

absl::Status NativeSuite::WrapCompilers() {
  namespace fs = std::filesystem;
  static const RE2 kCompiler(R"((cc|c\+\+|gcc|g\+\+|clang|clang\+\+)(-\d+)?)");
  const std::string folder = side_.shared_scratch + "/compilers";
  std::map<std::string, std::string> commands;  // By the name of the wrapper.
  std::error_code ignored;
  for (const std::string_view place : Split(EnvironmentVariable("PATH"), ':')) {
    for (const fs::directory_entry& entry : fs::directory_iterator(place, ignored)) {
      const std::string name = entry.path().filename();
      if (RE2::FullMatch(name, kCompiler)) commands[name] = name;
    }
  }
  build_environment_ = {{"PATH", Concat(folder, ':', EnvironmentVariable("PATH"))}};
  for (const auto& [variable, name] : {std::pair("CC", "chosen-cc"), {"CXX", "chosen-c++"}}) {
    if (EnvironmentVariable(variable).empty()) continue;
    commands[name] = EnvironmentVariable(variable);
    build_environment_.emplace_back(variable, Concat(folder, '/', name));
  }
  fs::create_directory(folder, ignored);
  for (const auto& [name, command] : commands) {
    RETURN_IF_ERROR(SaveFile(Concat(folder, '/', name), WrapperScript(command, side_)));
    fs::permissions(fs::path(folder) / name, fs::perms::owner_all, ignored);
  }
  return absl::OkStatus();
}

// The linker puts .text.unlikely before all other code, wherever its file stands. The flag R keeps
// a section from being collected as garbage.
std::string NativeSuite::PaddingCommand(uint32_t bytes) const {
  const std::string source = absl::StrFormat(
      ".section .text.unlikely.padding,\"axR\"; .skip %d; .section .rodata.padding,\"aR\"; .asciz "
      "\"%s\"; "
      ".section .note.GNU-stack,\"\"",
      bytes + 64, kPaddingMark);
  return Concat("echo ", ShellWord(source), " | as -o ",
                ShellWord(side_.shared_scratch + "/padding.o"));
}

absl::StatusOr<std::vector<SuiteProgram>> NativeSuite::Build() {
  if (side_.build_command.empty()) {
    return absl::NotFoundError(
        Concat("each revision must build its own ", side_.target,
               "; add a line such as --build 'cmake -B build && cmake --build build'"));
  }
  RETURN_IF_ERROR(RequireTool("as", "install a C++ compiler"));
  RETURN_IF_ERROR(WrapCompilers());
  RETURN_IF_ERROR(RunTool(side_, {"/bin/sh", "-c", PaddingCommand(0)}).status());
  // The folder may have been used for another commit, whose program must not pass for this one's.
  std::error_code ignored;
  if (ReadFile(ProgramPath()).value_or("").find(kPaddingMark) != kNowhere)
    std::filesystem::remove(ProgramPath(), ignored);
  RETURN_IF_ERROR(RunUserBuild(side_, build_environment_));
  if (!PathExists(ProgramPath())) return Error("--build has made no %s", side_.target);
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(ProgramPath()));
  has_padding_ = bytes.find(kPaddingMark) != kNowhere;

  // A script, or a program with libraries of the project's own, does more than its bytes tell.
  const absl::StatusOr<std::string> libraries = RunTool(side_, {"ldd", ProgramPath()});
  const bool is_whole =
      bytes.starts_with("\177ELF") && libraries.value_or("").find(side_.root) == kNowhere;
  const std::string code = side_.scratch + "/without-debug-information";
  const bool is_comparable =
      is_whole && RunTool(side_, {"objcopy", "--strip-debug", "--remove-section=.note.gnu.build-id",
                                  ProgramPath(), code})
                      .ok();
  return std::vector<SuiteProgram>{
      {side_.target, is_comparable ? std::vector{code} : std::vector<std::string>()}};
}

// No build system knows that the program depends on the padding, but each makes one that is
// missing.
std::optional<Invocation> NativeSuite::NewLayout(const SuiteProgram& /*program*/, int /*layout*/,
                                                 uint32_t seed) {
  if (!has_padding_) return std::nullopt;
  Invocation invocation = {{"/bin/sh", "-c",
                            Concat(PaddingCommand(seed % 1024 * 64), " && rm ",
                                   ShellWord(ProgramPath()), " || exit\n", side_.build_command)},
                           side_.directory,
                           side_.environment};
  invocation.environment.insert(invocation.environment.end(), build_environment_.begin(),
                                build_environment_.end());
  return invocation;
}

std::string NativeSuite::WhyLayoutIsFixed() const {
  return has_padding_ ? ""
                      : Concat("the build of ", side_.target,
                               " does not take its compiler from the PATH, CC or CXX");
}

}  // namespace benchsieve::run
