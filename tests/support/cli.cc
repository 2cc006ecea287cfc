#include "tests/support/cli.h"

#include <sys/wait.h>

#include <cstdlib>

#include "text/escape/shell.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

std::filesystem::path BinaryFolder() {
  const char* binary = std::getenv("BENCHSIEVE");
  return std::filesystem::absolute(binary != nullptr ? binary : "build/benchsieve").parent_path();
}

}  // namespace

std::string ProgramWord(const std::string& path) {
  return ShellWord(std::filesystem::absolute(path).string());
}

CliTest::CliTest() {
  std::filesystem::create_directory_symlink(std::filesystem::absolute("testdata"),
                                            folder_.path() + "/testdata");
}

CliResult CliTest::Run(const std::vector<std::string>& arguments, std::string_view input) const {
  std::string line = "benchsieve";
  for (const std::string& argument : arguments) Append(line, ' ', ShellWord(argument));
  return Shell(line, input);
}

CliResult CliTest::Shell(const std::string& line, std::string_view input) const {
  const std::string script = streams_.Write(
      "script", Concat("unset NO_COLOR ${!GITHUB_*}\nPATH=", ShellWord(BinaryFolder().string()),
                       ":$PATH\ncd ", ShellWord(folder_.path()), "\n", line, "\n"));
  const std::string command =
      Concat("bash ", ShellWord(script), " <", ShellWord(streams_.Write("in", input)), " >",
             ShellWord(streams_.Write("out", "")), " 2>", ShellWord(streams_.Write("err", "")));
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, streams_.Read("out"), streams_.Read("err")};
}

std::string CliTest::Output(const std::vector<std::string>& arguments) const {
  const CliResult outcome = Run(arguments);
  EXPECT_EQ(outcome.status, 0) << Join(arguments, " ");
  EXPECT_EQ(outcome.err, "") << Join(arguments, " ");
  return outcome.out;
}

std::string CliTest::Refusal(const std::vector<std::string>& arguments) const {
  const CliResult outcome = Run(arguments);
  EXPECT_EQ(outcome.status, 2) << Join(arguments, " ");
  EXPECT_EQ(outcome.out, "") << Join(arguments, " ");
  return outcome.err;
}

}  // namespace benchsieve
