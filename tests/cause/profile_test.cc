// The real profilers are tried in tests/suites. These are the parts that need none.

#include <map>

#include "gmock/gmock.h"
#include "profile/call_graph.h"
#include "profile/names.h"
#include "profile/pprof.h"
#include "profile/v8.h"
#include "tests/support/scratch.h"

namespace benchsieve::profile {
namespace {

TEST(StableName, DropsWhatTwoBuildsSpellDifferently) {
  const std::pair<std::string, std::string> cases[] = {
      {"Sift.isra.0.constprop.3", "Sift"},
      {"Sift [clone .part.0] [clone .cold]", "Sift"},
      {"walk::edited::h0123456789abcdef", "walk::edited"},
      {"core[c1f1a4ba060b9bfa]::iter::{closure#0}", "core::iter::{closure}"},
      {"main::{lambda(int)#2}::operator()", "main::{lambda(int)}::operator()"},
      {"f()::$_12::operator()", "f()::$_::operator()"},
      {"example.org/a/b.(*T).Run.func2.1", "b.(*T).Run.func"},
      {"memcpy@@GLIBC_2.14", "memcpy"},
      {"operator/", "operator/"},
      {"Big::operator/=", "Big::operator/="}};
  for (const auto& [name, stable] : cases) EXPECT_EQ(StableName(name), stable);
}

TEST(CallGraph, SharesACostAmongCallersAndSurvivesRecursion) {
  const CallGraph graph = {{{{"a"}, 0}, {{"b"}, 0}, {{"leaf"}, 40, {{0, 30}, {1, 10}, {2, 25}}}}};
  std::map<std::string, double> weights;
  for (const Stack& stack : StacksOf(graph))
    weights[stack.frames[0].function + stack.frames[1].function] += stack.weight;
  EXPECT_EQ(weights, (std::map<std::string, double>{{"aleaf", 30}, {"bleaf", 10}}));
}

TEST(Profile, ADamagedOneIsAnErrorThatNamesIt) {
  const ScratchFolder folder;
  const std::string circle =
      folder.Write("v8", R"({"nodes": [{"id": 1, "hitCount": 1, "children": [1]}]})");
  EXPECT_THAT(MessageOf(ReadV8Profile(circle).status()),
              testing::EndsWith("v8: the nodes form a circle"));
  EXPECT_THAT(MessageOf(ReadPprof(circle, "samples").status()), testing::StartsWith(circle));
  EXPECT_THAT(
      MessageOf(ReadCProfile(folder.Write("py", R"([{"own": 1, "calls": [[1, 2]]}])")).status()),
      testing::EndsWith("py: a call has no callee"));
}

}  // namespace
}  // namespace benchsieve::profile
