// A bare repository with clones, and results to store in them, for the tests of `history`.
#pragma once

#include <string>

#include "tests/support/cli.h"

namespace benchsieve {

class TeamTest : public CliTest {
 protected:
  // `work` has a commit on `main`, which `origin` has too. Git has no user name in either.
  void SetUp() override {
    ASSERT_EQ(
        Top("git init -q --bare -b main origin && git init -q -b main work && cd work && "
            "git remote add origin \"file://$top/origin\" && echo 0 > file && git add file && "
            "commit first && git push -q origin main"),
        "0 ");
  }

  // Runs a script in the scratch folder, and returns its exit status, a blank and all its output.
  // `commit SUBJECT` commits, and `results NS` prints a run of two benchmarks whose first takes NS.
  std::string Top(const std::string& script) const {
    const CliResult result = Shell(R"sh(exec 2>&1; top=$PWD
      export HOME=$top GIT_CONFIG_NOSYSTEM=1 GIT_CONFIG_GLOBAL=$top/gitconfig
      export GIT_AUTHOR_DATE=2026-01-01T00:00Z GIT_COMMITTER_DATE=2026-01-01T00:00Z
      unset EMAIL GIT_{AUTHOR,COMMITTER}_{NAME,EMAIL}
      git config --global user.useConfigOnly true
      commit() { git -c user.name=test -c user.email=test@example.org commit -q --allow-empty -m "$1"; }
      results() {
        echo "cpu: ${2:-alpha}"
        for i in 0 1 2 3 4; do echo "BenchmarkSort 1 $1.$i ns/op"; echo "BenchmarkHash 1 500.$i ns/op"; done
      }
      measure() { commit "at $1"; results "$@" | benchsieve history add - 2>/dev/null; }
      stored() { git ls-tree -r --name-only refs/benchsieve/history | grep -c ^results/; }
      # Replaces a file of the store, as someone might by hand.
      tamper() {
        local id; id=$(git hash-object -w --stdin)
        export GIT_INDEX_FILE=$top/index
        git read-tree refs/benchsieve/history && git update-index --add --cacheinfo "100644,$id,$1"
        git update-ref refs/benchsieve/history "$(git -c user.name=test -c user.email=test@example.org \
          commit-tree "$(git write-tree)" -p refs/benchsieve/history -m tamper)"
        unset GIT_INDEX_FILE
      }
      path_of() { git ls-tree -r --name-only refs/benchsieve/history | grep "^results/.*$(git rev-parse "$1")"; }
      )sh" + script);
    return std::to_string(result.status) + ' ' + result.out;
  }

  std::string Work(const std::string& script) const { return Top("cd work\n" + script); }

  // The first ten digits of a revision of `work`.
  std::string Hash(const std::string& revision) const {
    return Work("git rev-parse " + revision).substr(2, 10);
  }
};

}  // namespace benchsieve
