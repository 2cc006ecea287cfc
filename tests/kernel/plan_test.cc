// From YAML to plans. Nothing here loads a library.

#include "gmock/gmock.h"
#include "kernel/memory.h"
#include "tests/kernel/plans.h"

namespace benchsieve::kernel {
namespace {

using testing::ElementsAre;

std::vector<std::string> Lines(const std::string& yaml, const Point& point = {}) {
  const absl::StatusOr<Plan> plan = PlanOf(yaml, point);
  return plan.ok() ? Describe(*plan) : std::vector{MessageOf(plan.status())};
}

std::string Refusal(const std::string& yaml, const Point& point = {}) {
  return MessageOf(PlanOf(yaml, point).status());
}

double Flops(const std::string& call, const Point& point = {}) {
  return PlanOf("calls: [" + call + "]", point).value().flops[0].value_or(-1);
}

TEST(PlanTest, InfersWhatTheCallOmits) {
  EXPECT_THAT(Lines("calls: [{kernel: dgemm, args: {transa: T, m: 2, n: 3, k: size, ldc: 9}}]"),
              ElementsAre("dgemm(transa=T, transb=N, m=2, n=3, k=4, alpha=1, A=A, lda=4, B=B, "
                          "ldb=4, beta=1, C=C, ldc=9)",
                          "A: double[4, 2] random, 64 bytes", "B: double[4, 3] random, 96 bytes",
                          "C: double[2, 3] random, 216 bytes"));
}

TEST(PlanTest, TakesFlagsFromVariablesAndComplexNumbersAsPairs) {
  EXPECT_EQ(Lines("calls: [{kernel: ztrsm_, args: {side: side, m: 0, n: size / 2, alpha: [1, -2], "
                  "uplo: \"if(size > 1, 'U', 'L')\"}}]")[0],
            "ztrsm_(side=R, uplo=U, transa=N, diag=N, m=0, n=2, alpha=1,-2, A=A, lda=2, B=B, "
            "ldb=1)");
}

TEST(PlanTest, StridedVectorsGetRoomForTheirGaps) {
  EXPECT_THAT(Lines("calls: [{kernel: scopy, args: {n: 4, incx: -3}}]"),
              ElementsAre("scopy(n=4, x=x, incx=-3, y=y, incy=1)", "x: float[10] random, 40 bytes",
                          "y: float[4] random, 16 bytes"));
}

TEST(PlanTest, SharedOperandsHaveOneLeadingDimensionAndRoomForTheLargestUse) {
  EXPECT_THAT(Lines("calls:\n"
                    "- {kernel: dpotrf, args: {n: j, lda: j + 1}}\n"
                    "- {kernel: dlauum, args: {n: j}}\n"
                    "- {kernel: touch, args: ['double* A[j * j]', 'char* n{{j}}', 'float 0.5']}\n",
                    {.sum = {3, 2}}),
              ElementsAre("j=3: dpotrf(uplo=L, n=3, A=A, lda=4, info)",
                          "j=3: dlauum(uplo=L, n=3, A=A, lda=4, info)",
                          "j=3: touch(double* A, char* n3, float 0.5)",
                          "j=2: dpotrf(uplo=L, n=2, A=A, lda=3, info)",
                          "j=2: dlauum(uplo=L, n=2, A=A, lda=3, info)",
                          "j=2: touch(double* A, char* n2, float 0.5)",
                          "A: double[3, 3] spd fresh, 96 bytes"));
}

TEST(PlanTest, EachCallHasItsOwnScratchSpace) {
  const std::vector<std::string> lines =
      Lines("calls: [{kernel: dgetri, args: {n: 2}}, {kernel: dgetri, args: {n: 2, lwork: 5}}]");
  EXPECT_THAT(lines, testing::IsSupersetOf({"1_dgetri.work: double[128] random, 1024 bytes",
                                            "2_dgetri.work: double[5] random, 40 bytes"}));
}

TEST(PlanTest, CountsFlops) {
  EXPECT_EQ(Flops("{kernel: dgemm, args: {m: 2, n: 3, k: j}}", {.sum = {1, 10}}), 2 * 2 * 3 * 11);
  EXPECT_EQ(Flops("{kernel: zgemm, args: {m: 2, n: 3, k: 5}}"), 8 * 2 * 3 * 5);
  EXPECT_EQ(Flops("{kernel: dgemm, args: {m: 2, n: 3, k: 5}, flops: size * k}"), 20);
  EXPECT_EQ(Flops("{kernel: dgetrf, args: {m: 3, n: 3}}"), 18);
  EXPECT_EQ(Flops("{kernel: f, args: [], flops: size}"), 4);
  EXPECT_EQ(Flops("{kernel: f, args: []}"), -1);
}

TEST(PlanTest, BandFlopsMatchACountOfTheBandsCells) {
  for (const auto& [m, n, kl, ku] : {std::array{7, 4, 1, 2}, {3, 9, 0, 2}, {5, 5, 8, 0}}) {
    int cells = 0, triangle = 0;
    for (int col = 0; col < n; ++col) {
      for (int row = 0; row < m; ++row) cells += row - col <= kl && col - row <= ku;
      for (int row = col + 1; row < n; ++row) triangle += row - col <= kl;
    }
    EXPECT_EQ(Flops(absl::StrFormat("{kernel: dgbmv, args: {m: %d, n: %d, kl: %d, ku: %d}}", m, n,
                                    kl, ku)),
              2 * cells);
    EXPECT_EQ(Flops(absl::StrFormat("{kernel: dsbmv, args: {n: %d, k: %d}}", n, kl)),
              2 * (n + 2 * triangle));
  }
}

Operand MatrixWith(const std::string& settings, const std::string& more_args = "") {
  const std::string yaml = absl::StrFormat(
      "calls: [{kernel: dger, args: {m: j, n: 2%s}}]\noperands: {A: {%s}}", more_args, settings);
  return PlanOf(yaml, {.sum = {3, 5}}).value().operands[2];
}

auto ViewAt(int64_t start, int64_t ld) {
  return AllOf(testing::Field(&View::start, start), testing::Field(&View::ld, ld));
}

TEST(LayoutTest, CopiesLieSideBySideAlignedUnlessAnOffsetIsGiven) {
  EXPECT_THAT(MatrixWith("vary: j").views, ElementsAre(ViewAt(0, 3), ViewAt(8, 5)));
  EXPECT_THAT(MatrixWith("vary: j, offset: j - 2").views, ElementsAre(ViewAt(0, 3), ViewAt(7, 5)));
  EXPECT_THAT(MatrixWith("").views, ElementsAre(ViewAt(0, 3), ViewAt(0, 5)));
}

TEST(LayoutTest, StackedRowsWidenTheLeadingDimension) {
  const Operand stacked = MatrixWith("vary: [j], along: 0, offset: 1");
  EXPECT_THAT(stacked.views, ElementsAre(ViewAt(0, 10), ViewAt(4, 10)));
  EXPECT_EQ(stacked.cells, 20);
  EXPECT_THAT(MatrixWith("vary: j, along: 0", ", lda: 50").views,
              ElementsAre(ViewAt(0, 50), ViewAt(3, 50)));
}

TEST(LayoutTest, ARingTouchesTwiceTheCache) {
  EXPECT_EQ(MatrixWith("vary: [round, j]").ring, 2 * 4096 / (16 * 8));
  EXPECT_EQ(MatrixWith("vary: round").ring, 103);  // Of 10 cells each.
  EXPECT_EQ(MatrixWith("vary: round, along: 0").views[0].ld, 103 * 5);
  EXPECT_EQ(MatrixWith("vary: round, offset: 100000").ring, 2);
}

TEST(CapacityTest, FindsACacheSmallerThanTheMemory) {
  const MemorySizes capacity = MachineMemorySizes();
  EXPECT_GE(capacity.cache_bytes, 16 << 10);
  EXPECT_GT(capacity.memory_bytes, capacity.cache_bytes);
}

using Case = std::pair<std::string, std::string>;

TEST(RefusalTest, BadCalls) {
  const Case cases[] = {
      {"{kernel: dpotfr}", "dpotfr: no signature has this name; did you mean dpotrf?"},
      {"{kernel: transform}",
       "transform: no signature has this name; add one under signatures, or give args as a list"},
      {"{kernel: dscal, arg: {}}", "unknown key \"arg\"; did you mean args?"},
      {"{args: []}", "expected \"kernel:\" and the name of a function"},
      {"dgemm", "expected a map, not \"dgemm\""},
      {"{kernel: dgemm, args: {m: 1}}", "dgemm: args needs a value for n, k"},
      {"{kernel: dscal, args: {alfa: 1}}",
       "dscal: unknown argument \"alfa\"; use n, alpha, x or incx"},
      {"{kernel: dscal, args: {n: sise}}",
       "dscal: n: unknown variable \"sise\"; did you mean size?"},
      {"{kernel: dscal, args: {n: 1 +}}", "dscal: n: syntax error: expected a value at the end"},
      {"{kernel: dscal, args: {n: '{{size}}'}}", "dscal: n: write the expression without {{ }}"},
      {"{kernel: dscal, args: {n: -1}}", "dscal: n: -1 is less than 0"},
      {"{kernel: dscal, args: {n: 1.5}}", "dscal: n: 1.5 is not a whole number"},
      {"{kernel: dscal, args: {n: 1e30}}", "dscal: n: 1e+30 is more than 2147483647"},
      {"{kernel: dscal, args: {n: 1, incx: 0}}", "dscal: incx: it cannot be 0"},
      {"{kernel: dscal, args: {n: 1, alpha: side}}", "dscal: alpha: \"R\" is not a number"},
      {"{kernel: sscal, args: {n: 1, alpha: 1e40}}",
       "sscal: alpha: 1e+40 is too large for a float"},
      {"{kernel: dscal, args: {n: 1, alpha: [1, 2]}}",
       "dscal: alpha: only a complex number is a list, of two: [re, im]"},
      {"{kernel: dscal, args: {n: 1, x: 2}}", "dscal: x: \"2\" is no name for an operand"},
      {"{kernel: dscal, args: {n: }}", "dscal: n: expected text, not nothing"},
      {"{kernel: dscal, args: {n: 1}, flops: -1}", "dscal: flops: -1 is no count"},
      {"{kernel: dpotrf, args: {n: 1, uplo: X}}", "dpotrf: uplo: \"X\" is not L or U"},
      {"{kernel: dpotrf, args: {n: 1, info: 0}}", "dpotrf: info: it is supplied; leave it out"},
      {"{kernel: dpotrf, args: {n: 4, lda: 3}}",
       "dpotrf: lda: 3 is less than 4, the least for the 4 rows of A"},
      {"{kernel: dpotrf, args: {n: 4096}}",
       "dpotrf: A: the operands take 128 MiB, 128 of them for A, but the memory has 64 MiB"},
      {"{kernel: dpotrf, args: {n: 2e9}}", "dpotrf: A: A is larger than any memory"},
      {"{kernel: dgemm, args: {m: 2, n: 3, k: 2, B: A}}",
       "dgemm: B: A is double[2, 3] here, but double[2, 2] on line 2; give one of them another "
       "name"},
      {"{kernel: dgemm, args: {m: 2, n: 2, k: 2, B: A, lda: 3, ldb: 4}}",
       "dgemm: B: A has the leading dimension 4 here, but 3 before"},
      {"{kernel: f, args: ['int* x[1]', 'long* x[1]']}",
       "f: argument 2: x is long[1] here, but int[1] on line 2; give one of them another name"},
      {"{kernel: f, args: [doble 1]}",
       "f: argument 1: expected TYPE VALUE, such as \"double* 1,2\" with its quotes: unknown type "
       "\"doble\"; did you mean double?"},
      {"{kernel: f, args: ['int 1,2']}",
       "f: argument 1: too many values; int* passes a pointer to several"},
      {"{kernel: f, args: ['complex* 1,2,3']}",
       "f: argument 1: complex values come in pairs: re,im,re,im"},
      {"{kernel: f, args: [int 1 2]}", "f: argument 1: unexpected \"2\""},
      {"{kernel: f, args: [char ab]}",
       "f: argument 1: \"ab\" is not one character; char* passes a string"},
      {"{kernel: f, args: ['int* x[1 - size]']}", "f: argument 1: 1 - size: -3 is less than 0"},
      {"{kernel: f, args: ['int* x[1, 1] spd']}", "f: argument 1: spd is not for cells of int"},
      {"{kernel: f, args: ['float* x[4] spd']}",
       "f: argument 1: spd needs a square matrix, not [4, 1]"},
      {"{kernel: f, args: ['float* x[4] swaps']}",
       "f: argument 1: swaps are integers, but the cells are float"},
      {"{kernel: f, args: ['int* x[4] small']}", "f: argument 1: small is not for cells of int"},
      {"{kernel: f, args: ['float* x[4, 2] upper']}",
       "f: argument 1: upper needs a square matrix, not [4, 2]"},
      {"{kernel: f, args: ['float* x[4] pivots']}",
       "f: argument 1: pivots are integers, but the cells are float"},
  };
  for (const auto& [call, message] : cases) {
    EXPECT_EQ(Refusal("calls:\n- " + call), "x.yaml:2: " + message);
  }
  EXPECT_EQ(Refusal("calls: []"), "x.yaml:1: expected \"calls:\" and a list under it");
}

TEST(RefusalTest, NamesTheArgumentsLineAndTheValueOfTheSum) {
  EXPECT_EQ(Refusal("calls:\n- kernel: dscal\n  args:\n    n: size - j\n", {.sum = {4, 5}}),
            "x.yaml:4: dscal: n: -1 is less than 0 (with j=5)");
}

TEST(RefusalTest, BadOperands) {
  const Case cases[] = {
      {"B: {}", "unknown operand \"B\"; did you mean A?"},
      {"A: {very: j}", "A: unknown key \"very\"; did you mean vary?"},
      {"A: {vary: [size]}", "A: vary: unknown variable \"size\"; use round or j"},
      {"A: {vary: j, along: 2}", "A: along: expected 0 (rows) or 1 (columns), not \"2\""},
      {"A: {offset: 2}", "A: offset: it places the copies that vary makes, but there is no vary"},
      {"A: {vary: j, offset: -j}", "A: offset: -1 is less than 0 (with j=1)"},
      {"A: {fill: zeros}", "A: fill: unknown fill \"zeros\"; did you mean zero?"},
      {"A: {fill: {path: x}}", "A: fill: unknown key \"path\"; use file"},
      {"A: {vary: j, along: 0}",
       "A: along: 0 needs one leading dimension of at least 4, but a call has 3; leave it out"},
  };
  for (const auto& [operand, message] : cases) {
    EXPECT_EQ(Refusal("calls: [{kernel: dpotrf, args: {n: 2, lda: 3}}]\noperands:\n  " + operand,
                      {.sum = {1, 2}}),
              "x.yaml:3: operands: " + message);
  }
}

TEST(RefusalTest, BadSignatures) {
  const Case cases[] = {
      {"f: {flops: 1}", "f: a signature needs args"},
      {"f: {args: {n: dims}}", "f: n: unknown kind of argument \"dims\"; did you mean dim?"},
      {"f: {args: {n: dim 3}}", "f: n: unexpected \"3\""},
      {"f: {args: {u: flag LU}}", "f: u: a flag lists single letters, as in \"flag L U\""},
      {"f: {args: {rows: dim, A: 'int[row]'}}", "f: A: unknown name \"row\"; did you mean rows?"},
      {"f: {args: {A: 'int[1] frash'}}", "f: A: unknown word \"frash\"; did you mean fresh?"},
      {"f: {args: {A: 'int[1, 1, 1]'}}",
       "f: A: a shape is [rows] or [rows, cols]; inside { } or [ ], put it all in quotes"},
      {"f: {args: {A: 'int[1]', lda: ld A}}", "f: lda: unknown matrix \"A\""},
      {"f: {args: {n: dim = later, later: dim}}", "f: n: unknown name \"later\"; use weight"},
      {"f: {args: {}, flops: size}", "f: flops: unknown name \"size\"; use weight"},
      {"f: {args: {}, precisions: sd}",
       "f: precisions and a ? in the name, for their letter, go together"},
      {"f?: {args: {}, precisions: sq}", "f?: precisions: \"sq\" is not made of s, d, c and z"},
  };
  for (const auto& [signature, message] : cases) {
    EXPECT_EQ(Refusal("calls: [{kernel: f}]\nsignatures:\n  " + signature),
              "x.yaml:3: signatures: " + message);
  }
}

TEST(RefusalTest, FactorisationsThatWouldRace) {
  const std::string call = "- {kernel: dpotrf, args: {n: 2}}\n";
  EXPECT_EQ(Refusal("calls:\n" + call, {.sum = {1, 2}, .parallel = {.sum = true}}),
            "x.yaml:2: dpotrf: A: the parallel sum would overwrite A from several threads; add "
            "operands: {A: {vary: [j]}}");
  EXPECT_EQ(Refusal("calls:\n" + call + call, {.parallel = {.calls = true}}),
            "x.yaml:3: dpotrf: A: two parallel calls would overwrite A; give one of them another "
            "name");
}

}  // namespace
}  // namespace benchsieve::kernel
