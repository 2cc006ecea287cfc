// How the units and the `/key:value` parts of any input come out in the commands.

#include "absl/strings/str_format.h"
#include "tests/support/cli.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class UnitsAndKeysTest : public CliTest {
 protected:
  void WriteSides(double base, double next, std::string_view unit) const {
    std::string old_text, new_text;
    for (int i = -3; i <= 3; ++i) {
      old_text += absl::StrFormat("BenchmarkA 1 %f %s\n", base * (1 + i * 1e-3), std::string(unit));
      new_text += absl::StrFormat("BenchmarkA 1 %f %s\n", next * (1 + i * 1e-3), std::string(unit));
    }
    Write("old", old_text);
    Write("new", new_text);
  }
};

TEST_F(UnitsAndKeysTest, AFasterSimulationPassesAndASlowerOneFails) {
  WriteSides(61, 84, "ns/day");
  EXPECT_EQ(Run({"gate", "old", "new"}).status, 0);
  EXPECT_EQ(Run({"gate", "new", "old"}).status, 1);
  WriteSides(0.393, 0.286, "hours/ns");
  EXPECT_EQ(Run({"gate", "old", "new"}).status, 0);
  EXPECT_EQ(Run({"gate", "new", "old"}).status, 1);
  Write("t.csv", "name,value,unit\nmd,0.286,hour/ns\n");
  EXPECT_EQ(Output({"convert", "t.csv"}), "BenchmarkMd 1 0.286 hour/ns\n");
}

TEST_F(UnitsAndKeysTest, OnlyBenchstatsTextPutsAPrefixOnAUnitThatHasOne) {
  for (const char* unit : {"us/op", "p99-ms", "time_ms", "KiB/op", "GB/s", "GFLOPS", "Mbit/s"}) {
    SCOPED_TRACE(unit);
    WriteSides(2784000, 3500000, unit);
    const auto is_plain = AllOf(HasSubstr("2784000"), Not(testing::ContainsRegex("[0-9]M")));
    EXPECT_THAT(Output({"compare", "--format=markdown", "old", "new"}), is_plain);
    EXPECT_THAT(Output({"compare", "old", "new"}), HasSubstr("2.784M"));
    EXPECT_THAT(Output({"compare", "--format=html", "old", "new"}),
                AllOf(HasSubstr(">3000000<"), Not(HasSubstr("2.784M"))));
  }
  WriteSides(0.5, 1500, "ms/op");
  EXPECT_THAT(Run({"gate", "--ascii", "old", "new"}).out, HasSubstr("0.4995 -> 1498 "));
  WriteSides(2784000, 3500000, "misses/op");
  EXPECT_THAT(Run({"gate", "--ascii", "old", "new"}).out, HasSubstr("2.781M -> 3.496M"));
}

TEST_F(UnitsAndKeysTest, AColonAfterAKeyIsAnEqualsSign) {
  Write("t.csv",
        "name,time (ns)\nA/cells:64/threads:4,1\nB/by:-5,2\nc:d/std::sort/12:30/note: "
        "x/http://h,3\n");
  EXPECT_EQ(Output({"convert", "t.csv"}),
            "BenchmarkA/cells=64/threads=4 1 1 ns/op\nBenchmarkB/by=-5.0 1 2 ns/op\n"
            "BenchmarkC:d/std::sort/12:30/note:_x/http:/h 1 3 ns/op\n");
  Write("go.txt", "BenchmarkA/threads:4 1 1 ns/op\n");
  EXPECT_EQ(Output({"convert", "go.txt"}), "BenchmarkA/threads:4 1 1 ns/op\n");
}

TEST_F(UnitsAndKeysTest, ABaselineThatKeptItsColonsIsStillMet) {
  Write("base.txt", "BenchmarkA/threads:4/n=2 1 1 ns/op\n");
  Write("new.csv", "name,n,time (ns)\nA/threads:4,2,2\n");
  EXPECT_EQ(Output({"convert", "base.txt", "new.csv"}),
            "BenchmarkA/threads:4/n=2 1 1 ns/op\nBenchmarkA/threads:4/n=2 1 2 ns/op\n");
}

}  // namespace
}  // namespace benchsieve::formats
