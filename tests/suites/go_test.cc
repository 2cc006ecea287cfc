// Drives real `go test` programs. The slowdowns are large, so that no verdict depends on the
// machine.

#include "os/machine.h"
#include "tests/suites/project.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::StartsWith;

class GoSuiteTest : public ProjectTest {
 protected:
  void SetUp() override {
    if (Shell("command -v go").status != 0) GTEST_SKIP() << "Go is not installed";
    Write("go.mod", "module example.org/p\n\ngo 1.19\n");
    SetFactor(1);
  }

  void SetFactor(int factor) const {
    Write("work.go", Concat("package p\n\nvar factor, sink = ", std::to_string(factor), R"(, 1

//go:noinline
func spin(n int) {
	for i := 0; i < n; i++ {
		sink = sink*31 + i
	}
}
)"));
  }

  void WriteBenchmarks(const std::string& imports, const std::string& functions) const {
    Write("p_test.go", Concat("package p\n\nimport (\"testing\"; ", imports, ")\n", functions));
  }

  // Go needs a cache, and Bazel gives a test no home.
  std::string Measure(const std::string& flags) const {
    return Try(
        "export "
        "GOCACHE=${GOCACHE:-${XDG_CACHE_HOME:-${HOME:-${TEST_TMPDIR:-/tmp}}/.cache}/go-build}; "
        "benchsieve run --budget 60s " +
        flags);
  }

  static constexpr char kTwo[] = R"(
func BenchmarkSteady(b *testing.B) { for i := 0; i < b.N; i++ { spin(1000) } }
func BenchmarkWork(b *testing.B) {
	b.Run("n=1", func(b *testing.B) { for i := 0; i < b.N; i++ { spin(1000 * factor) } })
})";
};

TEST_F(GoSuiteTest, NamesTheSlowerBenchmarkAndTheStoredSamplesSayTheSame) {
  WriteBenchmarks("", kTwo);
  Commit();
  SetFactor(3);
  const std::string flags =
      " --threshold 50% --format json | grep -v '\"method\"\\|follow_up\\|layout of' | tr -d ' "
      ",\\n' | sed 's/.*comparisons//'";
  EXPECT_THAT(
      Measure("--rev main -o out --threshold 50%"),
      AllOf(StartsWith("1 FAIL: 1 regressed"), ContainsRegex("Regressed\n.* Work/n=1(-[0-9]+)? ")));
  EXPECT_EQ(Shell("git status --short").out, " M work.go\n?? out/\n");
  const std::string resumed = Measure("--resume out" + flags + " > run.json");
  EXPECT_THAT(folder().Read("run.json"), HasSubstr("regressed")) << resumed;
  EXPECT_EQ(Shell("benchsieve gate out/main.txt out/working-tree.txt" + flags).out,
            folder().Read("run.json"));
}

TEST_F(GoSuiteTest, TheSameProgramIsNotMeasuredUnlessItsTestdataChanged) {
  WriteBenchmarks("", std::string(kTwo) + "\nfunc BenchmarkNever(b *testing.B) { panic(1) }");
  Shell("rm testdata; mkdir testdata; echo 1 > testdata/input");
  Commit();
  Write("README", "harmless");
  EXPECT_THAT(
      Measure("--rev main"),
      StartsWith("0 PASS: no regression found (3 unchanged)\nBoth sides build the same programs"));
  Write("testdata/input", "2");
  EXPECT_THAT(Measure("--rev main --rounds 2 --only Steady"), HasSubstr("measuring 1 benchmark\n"));
  EXPECT_THAT(Measure("--rev main --only steady"), HasSubstr("did you mean Steady?"));
}

TEST_F(GoSuiteTest, TheSameProgramIsMeasuredIfItReadsAChangedFile) {
  WriteBenchmarks(R"("os")", R"(
func BenchmarkSkips(b *testing.B) { b.Skip() }
func BenchmarkWork(b *testing.B) {
	b.Run("n=1", func(b *testing.B) {
		steps, err := os.ReadFile("settings/steps")
		if err != nil { steps = []byte("the default") }
		for i := 0; i < b.N; i++ { spin(1000 * len(steps)) }
	})
})");
  Write("settings/steps", "1");
  Write("settings/unread", "1");
  Commit();
  Write("settings/unread", "2");
  EXPECT_THAT(Measure("--rev main"), HasSubstr("Both sides build the same programs"));
  const std::string flags = "--rev main --threshold 50% --only Work/n=1";
  Write("settings/steps", "12345");
  EXPECT_THAT(Measure(flags), StartsWith("1 FAIL: 1 regressed"));
  Shell("rm settings/steps");
  EXPECT_THAT(Measure(flags), StartsWith("1 FAIL: 1 regressed"));
}

TEST_F(GoSuiteTest, EachKindOfBenchmarkGetsItsMethod) {
  WriteBenchmarks(R"("time"; "os")", R"(
func BenchmarkSleep(b *testing.B) {
	for i := 0; i < b.N; i++ { time.Sleep(time.Duration(factor) * 4 * time.Millisecond) }
}
func BenchmarkStopped(b *testing.B) {
	for i := 0; i < b.N; i++ { b.StopTimer(); spin(1000000); b.StartTimer(); spin(100000 * factor) }
}
func BenchmarkSetUp(b *testing.B) {
	spin(50000000)
	b.ResetTimer()
	for i := 0; i < b.N; i++ { spin(1000 * factor) }
}
func BenchmarkExclusive(b *testing.B) {
	if os.Mkdir(os.Getenv("LOCK"), 0700) != nil { b.Fatal("in use") }
	for i := 0; i < b.N; i++ { spin(1000 * factor) }
	os.Remove(os.Getenv("LOCK"))
})");
  Commit();
  SetFactor(4);
  Write("x.yaml", "env: {LOCK: '" + std::string(Trim(Shell("pwd").out)) + "/lock'}");
  EXPECT_THAT(
      Measure("-f x.yaml --rev main --threshold 50%"),
      AllOf(StartsWith("1 FAIL: 4 regressed"), ContainsRegex("Sleep[^\n]*in turns, as it waits"),
            ContainsRegex("Exclusive[^\n]*in turns")));
}

TEST_F(GoSuiteTest, ThreadsThatOnlyWakeTogetherAreNotParallelWork) {
  WriteBenchmarks(R"("time")", R"(
func BenchmarkWake(b *testing.B) {
	for i := 0; i < b.N; i++ {
		time.Sleep(time.Duration(factor) * 10 * time.Millisecond)
		done := make(chan bool)
		go func() { spin(500000); done <- true }()
		spin(500000)
		<-done
	}
})");
  Commit();
  SetFactor(2);
  EXPECT_THAT(Measure("--rev main --rounds 2 --all"), HasSubstr("in turns, as it waits"));
}

TEST_F(GoSuiteTest, AParallelBenchmarkKeepsItsCores) {
  if (UsableCpus() < 2) GTEST_SKIP() << "this needs two cores";
  WriteBenchmarks("", R"(
func BenchmarkParallel(b *testing.B) {
	b.RunParallel(func(pb *testing.PB) {
		x := factor
		for pb.Next() { for i := 0; i < 10000; i++ { x = x*31 + i } }
		sink = x
	})
})");
  Commit();
  SetFactor(2);
  EXPECT_THAT(Measure("--rev main --rounds 2 --all"),
              HasSubstr("in turns, as it uses several cores"));
}

TEST_F(GoSuiteTest, OnlyAFailureOfTheNewSideFails) {
  WriteBenchmarks("", std::string(kTwo) + R"(
func BenchmarkMended(b *testing.B) { if factor == 1 { panic("old") }; spin(b.N) }
func BenchmarkBroken(b *testing.B) { if factor == 2 { b.Fatal("new") }; spin(b.N) })");
  Commit();
  SetFactor(2);
  EXPECT_THAT(Measure("--rev main --rounds 2 --only Mended --only Steady --threshold 900%"),
              AllOf(StartsWith("0 UNDECIDED"), HasSubstr("Mended fails on the base"),
                    HasSubstr("New\n  - Mended")));
  EXPECT_THAT(Measure("--rev main --rounds 2 --only Broken --only Steady"),
              AllOf(StartsWith("1 FAIL: 1 failed"), HasSubstr("Broken fails on the new side")));
}

TEST_F(GoSuiteTest, ABaseThatDoesNotBuildDoesNotBlockItsFix) {
  WriteBenchmarks("", std::string(kTwo) + "oops");
  Commit();
  EXPECT_THAT(Measure("--rev main"), AllOf(StartsWith("2 "), HasSubstr("p_test.go")));
  WriteBenchmarks("", kTwo);
  EXPECT_THAT(
      Measure("--rev main"),
      AllOf(StartsWith("0 UNDECIDED"), HasSubstr("the base main gives nothing to compare with")));
}

TEST_F(GoSuiteTest, AMistakeGetsTheLineToType) {
  Commit();
  EXPECT_THAT(Measure("--rev main"),
              AllOf(StartsWith("2 "), HasSubstr("the suite go has no benchmarks")));
  EXPECT_THAT(Measure("--rev main -- -count=3"), HasSubstr("benchsieve chooses -count itself"));
  EXPECT_THAT(Measure("--rev main --suite og"), HasSubstr("unknown suite \"og\""));
  EXPECT_THAT(Measure("--rev main --suite gbench"), HasSubstr("--suite gbench:build/bench"));
  EXPECT_THAT(Measure("--rev main --suite gbench:x"), HasSubstr("add a line such as --build"));
  EXPECT_THAT(Measure("--rev main --range n=1:2"),
              HasSubstr("a suite cannot be used with --range"));
  EXPECT_THAT(Measure("--suite go"), HasSubstr("compares just two variants, as with --rev main"));
  EXPECT_THAT(Try("mkdir tools; for p in git env benchsieve; do ln -s $(command -v $p) tools; "
                  "done; PATH=$PWD/tools benchsieve run --rev main"),
              HasSubstr("there is no go on the PATH"));
  Shell("rm go.mod");
  EXPECT_THAT(Measure("--rev main"), HasSubstr("found no project with benchmarks in this folder"));
}

}  // namespace
}  // namespace benchsieve
