#include "tests/support/cli.h"

namespace benchsieve {
namespace {

using testing::HasSubstr;

using ConvertTest = CliTest;

TEST_F(ConvertTest, EveryFormatGivesTheSameTable) {
  const std::string table = Output({"old=testdata/old.txt", "new=testdata/new.txt"});
  for (const std::string format : {"bench", "json", "csv", "sddf", "sddf-binary"}) {
    EXPECT_EQ(Shell("benchsieve convert --to " + format +
                    " testdata/new.txt | benchsieve old=testdata/old.txt new=-")
                  .out,
              table)
        << format;
    EXPECT_EQ(Shell("benchsieve convert --to " + format + " | benchsieve gate testdata/old.txt -",
                    "--- FAIL: BenchmarkRank\n")
                  .status,
              1)
        << format;
  }
}

TEST_F(ConvertTest, SetOverridesAddsAndRemoves) {
  EXPECT_EQ(Run({"convert", "--set", "a=9", "--set", "b=", "--set", "c=x=y", "--filter", "a:1"},
                "a: 1\nb: 2\nBenchmarkA 1 1 u\na: 3\nBenchmarkB 1 1 u\n")
                .out,
            "a: 9\nc: x=y\nBenchmarkA 1 1 u\n");
  EXPECT_THAT(Refusal({"convert", "--set", "Commit=1"}), HasSubstr("is not KEY=VALUE"));
  EXPECT_THAT(Refusal({"convert", "--set", "a=1\nb"}), HasSubstr("line break"));
}

TEST_F(ConvertTest, AUnitThatIsLeftOutTakesItsPropertiesAlong) {
  const std::string time = "Unit sec/op assume=exact\n";
  const std::string bytes = "Unit B/op assume=exact\n";
  const auto kept = [&](const std::string& query) {
    const std::string out =
        Run({"convert", "--filter=" + query}, time + bytes + "BenchmarkA 1 1 ns/op 3 B/op\n").out;
    return out.substr(0, out.find("Benchmark"));
  };
  EXPECT_EQ(kept(".unit:ns/op"), time);
  EXPECT_EQ(kept(".name:A -.unit:B/op"), time);
  EXPECT_EQ(kept(".unit:B/op"), bytes);
  EXPECT_EQ(kept(".unit:ns/op OR .name:A"), time + bytes);
}

TEST_F(ConvertTest, WritesNothingIfAnyInputIsBad) {
  EXPECT_THAT(Refusal({"convert", "testdata/old.txt", "absent"}), HasSubstr("absent"));
  EXPECT_THAT(Refusal({"convert", "--from", "sdff", "testdata/old.txt"}),
              HasSubstr("did you mean sddf?"));
  EXPECT_THAT(Output({"convert", "--list"}), HasSubstr("sddf-binary"));
}

}  // namespace
}  // namespace benchsieve
