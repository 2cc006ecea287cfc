// A git repository with a small project, for the tests that drive real harnesses.
#pragma once

#include <string>

#include "tests/support/cli.h"

namespace benchsieve {

class ProjectTest : public CliTest {
 protected:
  void Commit() const {
    const CliResult result = Shell(
        "git init -q -b main && git add . && git -c user.name=test -c user.email=test@example.org "
        "commit -q -m change");
    ASSERT_EQ(result.status, 0) << result.err;
  }

  // The exit status, then standard output and standard error.
  std::string Try(const std::string& line) const {
    const CliResult result = Shell(line);
    return std::to_string(result.status) + ' ' + result.out + result.err;
  }
};

}  // namespace benchsieve
