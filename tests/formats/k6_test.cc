// k6's summaries.

#include "tests/formats/outcome.h"

namespace benchsieve::formats {
namespace {

using testing::ElementsAre;
using testing::IsSupersetOf;

TEST(K6Test, TheJsonGivesMediansRatesOfWorkAndSharesOfFailures) {
  const std::vector<std::string> records = RecordsOf(SampleFile("k6-export.json"));
  EXPECT_THAT(records, IsSupersetOf({"Http_req_duration 1 6642040 ns/op",
                                     "Http_req_duration/expected_response=true 1 6642040 ns/op",
                                     "Http_reqs 1 220.0640504120966 ops/s",
                                     "Http_req_failed 1 0 failed/op", "Checks 1 0 failed/op"}));
  EXPECT_THAT(records, testing::Each(testing::Not(testing::StartsWith("Data_"))));
  EXPECT_EQ(RecordsOf(SampleFile("k6-handle.json")).size(), records.size());
  EXPECT_THAT(RecordsOf(SampleFile("k6-handle.json")),
              testing::Contains("Http_req_duration 1 5925140 ns/op"));
}

TEST(K6Test, TheConsoleGivesTheSameNames) {
  EXPECT_THAT(RecordsOf(SampleFile("k6.txt")),
              ElementsAre("Checks 1 0 failed/op", "Http_req_duration 1 6640000 ns/op",
                          "Http_req_duration/expected_response=true 1 6640000 ns/op",
                          "Http_req_failed 1 0 failed/op", "Http_reqs 1 220.06405 ops/s",
                          "Iteration_duration 1 6850000 ns/op", "Iterations 1 220.06405 ops/s"));
}

TEST(K6Test, ReadsTheOlderLayoutAndSections) {
  EXPECT_THAT(
      RecordsOf("     checks.......: 75.00% ✓ 3   ✗ 1\n"
                "   ✗ wait.........: avg=2m0s min=0s med=1m30s max=5m0s\n"
                "     items........: avg=3 min=1 med=2.5 max=9\n"
                "     vus..........: 1 min=1 max=5\n"),
      ElementsAre("Checks 1 0.25 failed/op", "Wait 1 90000000000 ns/op", "Items 1 2.5 value"));
  EXPECT_THAT(
      RecordsOf("  █ TOTAL RESULTS\n    t...: avg=1µs\n  █ SCENARIO: a\n    t...: avg=2µs\n"
                "    ↳ GROUP: g\n      t...: avg=3µs\n  █ SCENARIO: b\n    t...: avg=4µs\n"),
      ElementsAre("T 1 1000 ns/op", "T/scenario=a 1 2000 ns/op",
                  "T/scenario=a/group=g 1 3000 ns/op", "T/scenario=b 1 4000 ns/op"));
  ExpectRefusal("t...: avg=1?s\n", R"(in:1: "1?s" is no duration)");
}

TEST(K6Test, TheFullSummaryKeepsScenariosAndGroupsApart) {
  auto values = ValuesIn(Read(SampleFile("k6-full.txt")).text);
  EXPECT_THAT(values["BenchmarkStep ns/op"], ElementsAre(6e6));
  EXPECT_THAT(values["BenchmarkStep/kind=x/y=z ns/op"], ElementsAre(5e6));
  EXPECT_THAT(values["BenchmarkStep/scenario=a/group=outer ns/op"], ElementsAre(5e6));
  EXPECT_THAT(values["BenchmarkStep/scenario=a/group=outer/group=inner ns/op"], ElementsAre(7e6));
  EXPECT_THAT(values["BenchmarkChecks/scenario=a failed/op"], ElementsAre(0.5));
}

TEST(K6Test, ARunInWhichEveryRequestFailedIsAFailure) {
  EXPECT_THAT(
      RecordsOf(R"({"root_group": {}, "metrics": {"http_req_failed": {"passes": 9, "fails": 0}}})"),
      testing::Contains("--- FAIL: BenchmarkHttp_req_failed"));
  EXPECT_THAT(RecordsOf("t...: avg=1s\nchecks_succeeded...: 0.00% 0 out of 9\n"),
              testing::Contains("--- FAIL: BenchmarkChecks"));
  ExpectWarning("t...: avg=1s\nhttp_req_failed...: 11.11% 1 out of 9\n", "shows failures");
}

TEST(K6Test, AUsersTrendMayBeNoTime) {
  EXPECT_THAT(RecordsOf(R"({"root_group": {}, "metrics": {"items": {"type": "trend",
                            "contains": "default", "values": {"med": 3}}}})"),
              ElementsAre("Items 1 3 value"));
  ExpectWarning(R"({"root_group": {}, "metrics": {"items": {"med": 3}}})", "is taken for a time");
  ExpectWarning(R"json({"root_group": {}, "metrics": {"items": {"p(95)": 3}}})json",
                "has neither med nor avg");
}

}  // namespace
}  // namespace benchsieve::formats
