#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"
#include "tests/support/scratch.h"

namespace benchsieve {

struct CliResult {
  int status = 0;
  std::string out;
  std::string err;
};

// A word for CliTest::Shell that names a program by its path from the top of the source tree.
std::string ProgramWord(const std::string& path);

// A test that runs the real command in a scratch folder, where `testdata` leads to the project's.
// The variable BENCHSIEVE names the binary; the default is build/benchsieve.
class CliTest : public testing::Test {
 protected:
  CliTest();

  CliResult Run(const std::vector<std::string>& arguments, std::string_view input = "") const;

  // Runs a line of bash, with `benchsieve` on the PATH and no GITHUB_ or NO_COLOR variable.
  CliResult Shell(const std::string& line, std::string_view input = "") const;

  // Standard output of a call that must succeed with no message.
  std::string Output(const std::vector<std::string>& arguments) const;

  // Standard error of a call that must exit with 2 and print no result.
  std::string Refusal(const std::vector<std::string>& arguments) const;

  void Write(const std::string& name, std::string_view bytes) const { folder_.Write(name, bytes); }
  const ScratchFolder& folder() const { return folder_; }

 private:
  ScratchFolder folder_;
  ScratchFolder streams_;
};

}  // namespace benchsieve
