#include "gtest/gtest.h"
#include "tests/fuzz/targets.h"
#include "text/diagnostic.h"

namespace benchsieve::fuzz {
namespace {

TEST(FuzzTargets, PassTheirSeedsAndGetPastTheirParsers) {
  for (const Target& target : AllTargets()) {
    int accepted = 0;
    for (const std::string& seed : target.seeds()) {
      const absl::StatusOr<Reply> reply = target.check(seed);
      EXPECT_TRUE(reply.ok()) << target.name << " on " << Quoted(seed) << ": " << reply.status();
      accepted += reply.value_or(Reply::kRefused) == Reply::kAccepted ? 1 : 0;
    }
    EXPECT_GE(accepted, target.least_accepted_seeds) << target.name;
  }
}

}  // namespace
}  // namespace benchsieve::fuzz
