#include "os/counters.h"

#include "gmock/gmock.h"
#include "io/source.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

// The manual's table has rows of PAPI's names and then perf's, each between backticks.
TEST(CounterNameTest, EachPapiNameOfTheManualOpensWhereItsEventDoes) {
  const auto opens = [](std::string_view name) {
    const std::string names[] = {std::string(name)};
    return Counters::Open(names, Counters::Start::kByHand).ok();
  };
  const std::string manual = ReadFile("docs/reference/experiments.md").value();
  int count = 0;
  for (const std::string_view line : Split(manual, '\n')) {
    if (!line.starts_with("| `PAPI_")) continue;
    const std::vector<std::string_view> pieces = Split(line, '`');
    const std::string_view event = pieces[pieces.size() - 2];
    EXPECT_EQ(Counters::CheckName(event), absl::OkStatus());
    for (size_t i = 1; i < pieces.size() - 2; i += 2, ++count) {
      EXPECT_EQ(Counters::CheckName(pieces[i]), absl::OkStatus());
      EXPECT_EQ(opens(pieces[i]), opens(event)) << pieces[i];
    }
  }
  EXPECT_EQ(count, 20);
}

TEST(CounterNameTest, AnotherPapiNameIsNotTakenForATypo) {
  EXPECT_THAT(MessageOf(Counters::CheckName("PAPI_L2_DCM")),
              testing::StartsWith("the counter \"PAPI_L2_DCM\" is none of perf's generic events; "
                                  "give its code as rNNNN, or use PAPI_TOT_CYC, "));
}

}  // namespace
}  // namespace benchsieve
