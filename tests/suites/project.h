// A git repository with a small project, for the tests that drive real harnesses.
#pragma once

#include <string>

#include "tests/support/cli.h"

namespace benchsieve {

// Criterion is slow to compile. So the first of these builds it once, from Debian's crates, and
// the second lets a command find it. A project then needs only an optional dependency.
constexpr char kBuildCriterion[] = R"sh(
  criterion=${XDG_CACHE_HOME:-$HOME/.cache}/benchsieve-harnesses/criterion
  mkdir -p .cargo "$criterion/src" && touch "$criterion/src/lib.rs"
  echo 'source.crates-io.replace-with = "debian"
    source.debian.directory = "/usr/share/cargo/registry"' > .cargo/config.toml
  echo 'package = { name = "harness", version = "0.1.0" }
    dependencies.criterion = "0.3"
    profile.dev.debug = false' > "$criterion/Cargo.toml"
  cargo build --manifest-path "$criterion/Cargo.toml" --target-dir "$criterion")sh";
constexpr char kFindCriterion[] =
    "RUSTFLAGS=-L${XDG_CACHE_HOME:-$HOME/.cache}/benchsieve-harnesses/criterion/debug/deps ";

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
