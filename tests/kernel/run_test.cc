// `run` on kernels, through the real command, OpenBLAS and the C library.

#include <filesystem>
#include <map>
#include <sstream>

#include "os/counters.h"
#include "tests/support/cli.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using testing::Not;

// The last value of each unit of each benchmark.
using Values = std::map<std::string, std::map<std::string, double>>;

Values ValuesIn(const std::string& text) {
  Values values;
  for (std::string_view line : Split(text, '\n')) {
    if (!ConsumePrefix(line, "Benchmark")) continue;
    std::istringstream fields{std::string(line)};
    std::string name, iterations, unit;
    fields >> name >> iterations;
    for (double value = 0; fields >> value >> unit;) values[name][unit] = value;
  }
  return values;
}

class RunKernelTest : public CliTest {
 protected:
  CliResult Measure(const std::string& library, const std::string& yaml) const {
    Write("x.yaml", Concat("library: ", library, "\n", yaml, "\nrounds: 1\nmin_time: 1ms\n"));
    return Run({"run", "-f", "x.yaml", "-o", "-"});
  }

  Values ValuesOf(const std::string& library, const std::string& yaml) const {
    const CliResult outcome = Measure(library, yaml);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return ValuesIn(outcome.out);
  }

  // The message of a run that must end with this status and no sample.
  std::string Failure(int status, const std::string& library, const std::string& yaml) const {
    const CliResult outcome = Measure(library, yaml);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_THAT(outcome.out, Not(HasSubstr("ns/op")));
    return outcome.err;
  }
};

constexpr char kOpenBlas[] = "libopenblas.so.0";
constexpr char kLibc[] = "libc.so.6";

TEST_F(RunKernelTest, GemmExampleReportsFlopsAndTheirRate) {
  const std::string example = std::filesystem::absolute("examples/run/gemm.yaml");
  const CliResult outcome = Run({"run", "-f", example, "--rounds", "1", "-o", "-"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  Values values = ValuesIn(outcome.out);
  EXPECT_EQ(values.size(), 5);
  auto& units = values["Dgemm/size=64"];
  EXPECT_EQ(units["flop/op"], 2 * 64 * 64 * 64);
  EXPECT_NEAR(units["Gflop/s"] * units["ns/op"] / units["flop/op"], 1, 1e-5);
}

TEST_F(RunKernelTest, CholeskyExampleAddsUpItsCalls) {
  const std::string example = std::filesystem::absolute("examples/run/cholesky.yaml");
  const CliResult outcome =
      Run({"run", "-f", example, "--range", "size=192", "--rounds", "1", "-o", "out"});
  ASSERT_NE(outcome.status, 2) << outcome.err;
  for (const std::string variant : {"openblas", "system"}) {
    Values values = ValuesIn(folder().Read("out/" + variant + ".txt"));
    const std::string name = "BlockedCholesky/size=192";
    ASSERT_THAT(values, ElementsAre(Key(name), Key(name + "/call=1_dpotrf"),
                                    Key(name + "/call=2_dtrsm"), Key(name + "/call=3_dsyrk")));
    // The blocks together do just the work of the whole factorisation.
    EXPECT_EQ(values[name]["flop/op"], 192 * 193 * 385 / 6);
    double all_lines = 0;
    for (auto& [line, units] : values) all_lines += units["ns/op"];
    EXPECT_NEAR(all_lines / values[name]["ns/op"], 2, 1e-5);
    EXPECT_GT(values[name]["%peak"], 0);
  }
}

TEST_F(RunKernelTest, TheTimeIsThatOfOneRepetition) {
  // Lower bounds hold however busy the machine is.
  Values values = ValuesOf(kLibc,
                           "sum: {j: [1, 2]}\ncalls:\n- {kernel: usleep, args: [int 1000 * j]}\n"
                           "- {kernel: getpid, args: []}");
  EXPECT_GE(values["Usleep/call=1_usleep"]["ns/op"], 3e6);
  EXPECT_THAT(values["Usleep/call=2_getpid"], ElementsAre(Key("ns/op")));
}

TEST_F(RunKernelTest, AParallelSumGivesOnlyTheTotal) {
  Values values =
      ValuesOf(kOpenBlas,
               "threads: 1\nsum: {j: '1:4'}\nparallel: [sum]\n"
               "calls: [{kernel: dpotrf, args: {n: 3}}, {kernel: dscal, args: {n: j}}]\n"
               "operands: {A: {vary: j}, x: {vary: j}}");
  EXPECT_THAT(values, ElementsAre(Key("Dpotrf")));
  EXPECT_EQ(values["Dpotrf"]["flop/op"], 4 * 14 + 10);
}

TEST_F(RunKernelTest, CountersCoverEachCallAndNotTheFilling) {
  const std::string names[] = {"page-faults"};
  if (!Counters::Open(names, Counters::Start::kByHand).ok()) GTEST_SKIP() << "no perf events";
  // madvise(MADV_DONTNEED) drops the pages, which memset then has to fault in again.
  Values values = ValuesOf(kLibc, R"(counters: [page-faults]
calls:
  - {kernel: madvise, args: ["char* x[2^20]", long 2^20, int 4]}
  - {kernel: memset, args: ["char* x[2^20]", int 1, long 2^20]}
  - {kernel: strlen, args: ["char* y[2^20]"]})");
  const double pages = 0x1p20 / getpagesize();
  EXPECT_NEAR(values["Madvise/call=2_memset"]["page-faults/op"], pages, pages / 4);
  EXPECT_LT(values["Madvise/call=3_strlen"].at("page-faults/op"), pages / 4);
  EXPECT_NEAR(values["Madvise"]["page-faults/op"], pages, pages / 4);
}

TEST_F(RunKernelTest, LoadsALibraryThatBuildMakesBesideTheExperiment) {
  Write("work/own.c",
        "#include <stdlib.h>\n"
        "void own(double x) { if (x != 0.5 || *getenv(\"OMP_NUM_THREADS\") != '1') abort(); }\n");
  Write("work/x.yaml",
        "build: cc -shared -fPIC own.c -o libown.so\nlibrary: libown.so\nrounds: 1\nthreads: 1\n"
        "calls: [{kernel: own, args: [double 0.5], flops: 7}]");
  const CliResult outcome = Run({"run", "-f", "work/x.yaml", "-o", "-"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(ValuesIn(outcome.out)["Own"]["flop/op"], 7);
}

TEST_F(RunKernelTest, WhatIsMissingIsFoundBeforeAnythingRuns) {
  const std::string calls =
      "prepare: touch ran\ncalls:\n- {kernel: getpid, args: []}\n- {kernel: dscal, args: {n: 1}}";
  EXPECT_THAT(Failure(2, kLibc, calls),
              HasSubstr("x.yaml:5: dscal: libc.so.6 has no symbol dscal or dscal_"));
  EXPECT_THAT(Failure(2, "libnone.so", calls),
              HasSubstr("x.yaml:4: getpid: cannot load the library: libnone.so"));
  EXPECT_THAT(Failure(2, "''", calls), HasSubstr("x.yaml:4: getpid: a kernel needs a library"));
  EXPECT_FALSE(std::filesystem::exists(folder().path() + "/ran"));
}

TEST_F(RunKernelTest, AnOperandsFileMayComeFromPrepare) {
  const std::string yaml =
      "calls: [{kernel: strlen, args: ['char* s[3]']}]\noperands: {s: {fill: {file: s.txt}}}\n";
  EXPECT_THAT(Failure(2, kLibc, yaml), AllOf(HasSubstr("x.yaml:3: "), HasSubstr("cannot read")));
  EXPECT_THAT(Failure(2, kLibc, yaml + "prepare: echo a >s.txt"), HasSubstr("has 2 bytes"));
  EXPECT_THAT(ValuesOf(kLibc, yaml + "prepare: echo ab >s.txt"), ElementsAre(Key("Strlen")));
}

TEST_F(RunKernelTest, ACallThatEndsItsProcessIsNamedWithItsArguments) {
  const std::string start = "sum: {j: [0, 9]}\ncalls:\n- {kernel: getpid, args: []}\n- ";
  EXPECT_THAT(Failure(1, kLibc, start + "{kernel: raise, args: [int j]}"),
              HasSubstr("j=9: raise(int 9) was killed by SIGKILL"));
  EXPECT_THAT(Failure(1, kLibc, start + "{kernel: _exit, args: [int j]}"),
              HasSubstr("j=0: _exit(int 0) exited with status 0"));
  EXPECT_THAT(Failure(1, kLibc, start + "{kernel: strlen, args: [long 8]}"),
              HasSubstr("j=0: strlen(long 8) "));
  EXPECT_THAT(Failure(1, kLibc, "timeout: 1s\ncalls: [{kernel: pause, args: []}]"),
              HasSubstr("pause() timed out"));
}

TEST_F(RunKernelTest, ACallThatTheLibraryRefusesIsNoSample) {
  EXPECT_THAT(
      Failure(1, kOpenBlas, "calls: [{kernel: dpotrf, args: {n: 2}}]\noperands: {A: {fill: zero}}"),
      HasSubstr("dpotrf(uplo=L, n=2, A=A, lda=2, info) returned info 1"));
  EXPECT_THAT(Failure(1, kOpenBlas,
                      "calls: [{kernel: dspr, args: ['char* X', 'int* 1', 'double* 1', "
                      "'double* 1', 'int* 1', 'double* 1']}]"),
              AllOf(HasSubstr("the library refused an argument"), HasSubstr("DSPR")));
}

}  // namespace
}  // namespace benchsieve
