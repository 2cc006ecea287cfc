// Plans at work, on the real OpenBLAS and the C library.

#include "kernel/execute.h"

#include <complex>
#include <numeric>

#include "gmock/gmock.h"
#include "kernel/invocation.h"
#include "tests/kernel/plans.h"
#include "tests/kernel/trial.h"
#include "tests/support/scratch.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::kernel {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using Complex = std::complex<double>;

constexpr char kLibc[] = "libc.so.6";

// Each look at it takes a millisecond.
std::chrono::steady_clock::time_point FakeClock() {
  static std::chrono::steady_clock::time_point time;
  return time += 1ms;
}

TEST(ResultTest, DgemmWithTransposesAndLeadingDimensions) {
  for (const std::string_view flags : {"NN", "NT", "TN", "TT"}) {
    const Trial trial(
        absl::StrFormat("calls: [{kernel: dgemm, args: {transa: %c, transb: %c, m: 5, n: 3, k: 7, "
                        "alpha: 2, beta: -0.5, lda: 11, ldc: 6}}]",
                        flags[0], flags[1]));
    const auto a = trial.Read("A"), b = trial.Read("B"), before = trial.Read("C");
    ASSERT_TRUE(trial.Run().ok());
    const auto after = trial.Read("C");
    for (int cell = 0; cell < 15; ++cell) {
      const int i = cell % 5, j = cell / 5;
      double sum = 0;
      for (int k = 0; k < 7; ++k) {
        sum += (flags[0] == 'N' ? a(i, k) : a(k, i)) * (flags[1] == 'N' ? b(k, j) : b(j, k));
      }
      EXPECT_GT(sum, 0);
      EXPECT_NEAR(after(i, j), 2 * sum - 0.5 * before(i, j), 1e-12) << flags;
    }
  }
}

TEST(ResultTest, ZgemvWithAComplexScalarAndAStride) {
  const Trial trial(
      "calls: [{kernel: zgemv, args: {trans: C, m: 4, n: 3, alpha: [1, -2], beta: 3, incx: 2}}]");
  const auto a = trial.Read<Complex>("A"), x = trial.Read<Complex>("x");
  const auto y = trial.Read<Complex>("y");
  ASSERT_TRUE(trial.Run().ok());
  for (int64_t j = 0; j < 3; ++j) {
    Complex sum = 0;
    for (int64_t i = 0; i < 4; ++i) sum += std::conj(a(i, j)) * x(2 * i, 0);
    EXPECT_LT(std::abs(trial.Read<Complex>("y")(j, 0) - Complex(1, -2) * sum - 3.0 * y(j, 0)),
              1e-12);
  }
}

// Checks that `factor` is the Cholesky factor of `matrix`, both of whose triangles are used.
template <typename Cell>
void ExpectCholesky(const Matrix<Cell>& matrix, const Matrix<Cell>& factor) {
  for (int64_t i = 0; i < matrix.rows; ++i) {
    for (int64_t j = 0; j < matrix.rows; ++j) {
      Complex sum = 0;
      for (int64_t k = 0; k <= std::min(i, j); ++k) sum += factor(i, k) * std::conj(factor(j, k));
      EXPECT_LT(std::abs(sum - matrix(i, j)), 1e-12) << i << ", " << j;
    }
  }
}

TEST(ResultTest, EveryRepetitionOfZpotrfGetsAFreshHermitianMatrix) {
  Trial trial("calls: [{kernel: zpotrf, args: {n: 6, lda: 9}}]");
  const auto before = trial.Read<Complex>("A");
  trial.options.warmup = 3;
  ASSERT_TRUE(trial.Run().ok());
  ExpectCholesky(before, trial.Read<Complex>("A"));
}

TEST(ResultTest, StepsThatShareAMatrixEachGetAFreshOneOfTheirSize) {
  Trial trial("calls: [{kernel: dpotrf, args: {n: j}}]", {.sum = {3, 9, 5}});
  trial.options.warmup = 1;
  ASSERT_TRUE(trial.Run().ok());
  ExpectCholesky(Trial("calls: [{kernel: dpotrf, args: {n: 5}}]").Read("A"), trial.Read("A", 2));
}

TEST(ResultTest, CallsPassOperandsOn) {
  Trial trial(
      "calls: [{kernel: dgetrf, args: {m: 5, n: 5}}, {kernel: dgetrs, args: {n: 5, nrhs: 1}}]"
      "\noperands: {A: {fill: random}}");
  const auto a = trial.Read("A"), b = trial.Read("B");
  trial.options.warmup = 2;
  ASSERT_TRUE(trial.Run().ok());
  for (int i = 0; i < 5; ++i) {
    double sum = 0;
    for (int k = 0; k < 5; ++k) sum += a(i, k) * trial.Read("B")(k, 0);
    EXPECT_NEAR(sum, b(i, 0), 1e-10);
  }
}

// A call in which each dimension differs, and each flag has its letter number `choice`.
std::string CallOf(const std::string& name, const Signature& signature, size_t choice) {
  std::vector<std::string> args;
  int dimension = choice % 2 == 0 ? 5 : 17;
  for (const Parameter& parameter : signature.parameters) {
    if (parameter.kind == Parameter::Kind::kFlag) {
      const size_t letter = std::min(choice, parameter.letters.size() - 1);
      args.push_back(Concat(parameter.name, ": ", parameter.letters[letter]));
    } else if (parameter.kind == Parameter::Kind::kDim && parameter.values.empty()) {
      dimension += choice % 2 == 0 ? 2 : -3;
      args.push_back(absl::StrFormat("%s: %d", parameter.name, choice == 3 ? 0 : dimension));
    } else if (parameter.kind == Parameter::Kind::kStride && choice == 2) {
      args.push_back(parameter.name + ": -2");
    }
  }
  return absl::StrFormat("calls: [{kernel: %s, args: {%s}}]", name, Join(args, ", "));
}

TEST(BuiltInTest, OpenBlasAcceptsEverySignatureAndWritesOnlyToTheOperands) {
  const Signatures& signatures = BuiltInSignatures().value();
  EXPECT_EQ(signatures.size(), 50 + 66 + 30 + 86);  // BLAS 1, 2 and 3, and LAPACK.
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  std::vector<std::string> faults;
  for (const auto& [name, signature] : signatures) {
    for (size_t choice = 0; choice < 4; ++choice) {
      const std::string yaml = CallOf(name, signature, choice);
      Trial trial(yaml);
      trial.options.warmup = 1;
      if (const auto timing = trial.Run(); !timing.ok()) {
        faults.push_back(MessageOf(timing.status()));
      }
      for (size_t index = 0; index < trial.plan.operands.size(); ++index) {
        const std::byte* first = trial.memory.At(index, 0);
        for (const std::byte* margin : {first - 256, first + trial.plan.operands[index].bytes()}) {
          if (std::count(margin, margin + 256, std::byte{0}) == 256) continue;
          faults.push_back("overrun: " + yaml);
        }
      }
    }
  }
  const std::string printed = testing::internal::GetCapturedStdout();
  EXPECT_EQ(printed + testing::internal::GetCapturedStderr(), "");
  EXPECT_THAT(faults, testing::IsEmpty());
}

TEST(BuiltInTest, ABadInfoIsAnError) {
  EXPECT_EQ(MessageOf(Trial("calls: [{kernel: dpotrf, args: {n: 2}}]\noperands: {A: {fill: zero}}")
                          .Run()
                          .status()),
            "dpotrf(uplo=L, n=2, A=A, lda=2, info) returned info 1");
  testing::internal::CaptureStdout();
  const auto timing = Trial("calls: [{kernel: dgetri, args: {n: 2, lwork: 1}}]").Run();
  EXPECT_THAT(testing::internal::GetCapturedStdout(), testing::HasSubstr("illegal value"));
  EXPECT_THAT(MessageOf(timing.status()), testing::EndsWith("info -6, so argument 6 is wrong"));
}

TEST(SignatureTest, UsersAddRoutinesAndReplaceBuiltInOnes) {
  const Trial trial(R"(
signatures:
  "?laset":
    precisions: sd
    args: {uplo: flag A U L, m: dim, n: dim = m, alpha: number, beta: number = 7,
           A: "number[m, n]", lda: ld A}
  sscal:
    args: {count: dim, by: float, v: "float[count]", step: int}
calls:
  - {kernel: slaset, args: {m: 2, alpha: 3}}
  - {kernel: sscal, args: {count: 4, by: 2, v: A}}
)");
  ASSERT_TRUE(trial.Run().ok());
  EXPECT_THAT(trial.Read<float>("A").cells, ElementsAre(14, 6, 6, 14));
}

TEST(ListTest, PassesFloatsByValueAndPointersToValues) {
  const Trial trial(R"(
calls:
  - kernel: cblas_daxpy
    args: [int 3, double size / 8, "double* 2,4,size*2", int 1, "double* y[3] zero", int 1]
  - {kernel: dscal, args: ["int* 2", "double* 10", "double* y[3]", "int* 2"]}
  - {kernel: cblas_saxpy, args: [int 1, float 1.5, "float* 2", int 1, "float* z[1] zero", int 1]}
)");
  ASSERT_TRUE(trial.Run().ok());
  EXPECT_THAT(trial.Read("y").cells, ElementsAre(10, 2, 40));
  EXPECT_THAT(trial.Read<float>("z").cells, ElementsAre(3));
}

TEST(ListTest, PassesCharactersAndStrings) {
  const Trial trial(R"(
calls:
  - {kernel: memset, args: ["char* s[5]", char -, long 5]}
  - {kernel: strcpy, args: ["char* s[5]", "char* n={{size}}"]}
)");
  ASSERT_TRUE(trial.Run(kLibc).ok());
  EXPECT_THAT(trial.Read<char>("s").cells, ElementsAre('n', '=', '4', 0, '-'));
}

std::vector<double> received;

template <typename... Numbers>
void Receive(Numbers... numbers) {
  received.clear();
  for (const Complex number : {Complex(numbers)...}) {
    received.push_back(number.real() + 100 * number.imag());
  }
}

template <typename... Numbers>
std::vector<double> Received(const std::string& args) {
  const Trial trial("calls: [{kernel: f, args: [" + args + "]}]");
  void (*const function)(Numbers...) = Receive<Numbers...>;
  Invocation::Prepare(trial.plan, trial.plan.calls[0], reinterpret_cast<Function>(function),
                      trial.memory)
      ->Repeat(1);
  return received;
}

template <size_t... kIndex>
void ExpectIntegersArrive(std::index_sequence<kIndex...>) {
  const std::vector<std::string> args = {absl::StrFormat("int -%d", kIndex)...};
  EXPECT_THAT(Received<decltype(static_cast<int>(kIndex))...>(Join(args, ",")),
              testing::ElementsAreArray({-static_cast<double>(kIndex)...}));
}

TEST(ListTest, PassesComplexValuesAndAnyNumberOfIntegers) {
  EXPECT_THAT((Received<std::complex<float>, int, Complex>("'complex 1,2', int -3, zcomplex 4")),
              ElementsAre(201, -3, 4));
  ExpectIntegersArrive(std::make_index_sequence<24>());  // The most without libffi.
  ExpectIntegersArrive(std::make_index_sequence<25>());
}

TEST(FillTest, RandomCellsAreAlignedInRangeAndTheSameEachTime) {
  const std::string yaml =
      "calls: [{kernel: f, args: ['float* x[999]', 'float* y[999]', 'int* i[50]', 'char* s[50]']}]";
  const Trial trial(yaml);
  const std::vector<float> x = trial.Read<float>("x").cells;
  EXPECT_THAT(x, testing::Each(testing::AllOf(testing::Ge(0), testing::Lt(1))));
  EXPECT_NEAR(std::accumulate(x.begin(), x.end(), 0.0) / 999, 0.5, 0.05);
  EXPECT_EQ(x, Trial(yaml).Read<float>("x").cells);
  EXPECT_NE(x, trial.Read<float>("y").cells);
  EXPECT_THAT(trial.Read<int>("i").cells, testing::Each(testing::Lt(50)));
  EXPECT_EQ(strlen(reinterpret_cast<char*>(trial.memory.At(3, 0))), 50);
  EXPECT_EQ(reinterpret_cast<uintptr_t>(trial.memory.At(1, 0)) % 64, 0);
}

TEST(FillTest, AKernelMayReadOneStrideBeyondEitherEnd) {
  const Trial trial("calls: [{kernel: ddot, args: {n: 2, incx: -50000}}]");
  const auto* first = reinterpret_cast<const double*>(trial.memory.At(0, 0));
  EXPECT_EQ(first[-50000], 0);
  EXPECT_EQ(first[100000], 0);
}

TEST(FillTest, FilesGiveRawCellsColumnByColumn) {
  const ScratchFolder folder;
  const double cells[] = {4, 2, 2, 10};
  folder.Write("a4.bin", {reinterpret_cast<const char*>(cells), sizeof cells});
  const Point point = {.path = folder.path() + "/x.yaml"};
  const auto yaml = [](int n, const std::string& file) {
    return absl::StrFormat(
        "calls: [{kernel: dpotrf, args: {n: %d, lda: 5}}]\noperands: {A: {fill: {file: '%s'}}}", n,
        file);
  };
  Trial trial(yaml(2, "a{{size}}.bin"), point);
  trial.options.warmup = 1;
  EXPECT_TRUE(CheckFiles(trial.plan).ok());
  ASSERT_TRUE(trial.Run().ok());
  EXPECT_THAT(trial.Read("A").cells, ElementsAre(2, 1, 2, 3));

  const Plan too_large = PlanOf(yaml(3, "a4.bin"), point).value();
  EXPECT_THAT(MessageOf(CheckFiles(too_large)),
              testing::EndsWith("a4.bin has 32 bytes, but double[3, 3] takes 72"));
  EXPECT_EQ(Memory::Allocate(too_large).status(), CheckFiles(too_large));
  EXPECT_THAT(MessageOf(CheckFiles(PlanOf(yaml(2, "b.bin"), point).value())),
              testing::EndsWith("b.bin: cannot read: No such file or directory"));
}

TEST(ColdTest, EachRepetitionTakesTheNextCopyOfTheRing) {
  for (const char* layout : {"along: 1", "along: 0", "offset: 3"}) {
    Trial trial(Concat("calls: [{kernel: dger, args: {m: j, n: 8}}]\n"
                       "operands: {A: {vary: [round, j], fill: zero, ",
                       layout, "}}"),
                {.sum = {5, 7}});
    const int64_t ring = trial.plan.operands[2].ring;
    ASSERT_EQ(ring, 11);
    trial.options.warmup = ring + 1;
    ASSERT_TRUE(trial.Run().ok());
    for (int64_t copy = 0; copy < ring; ++copy) {
      for (size_t step = 0; step < 2; ++step) {
        const double product = trial.Read("x", step)(4, 0) * trial.Read("y")(7, 0);
        ASSERT_GT(product, 0);
        EXPECT_NEAR(trial.Read("A", step, copy)(4, 7), (copy < 2 ? 2 : 1) * product, 1e-12);
      }
    }
  }
}

TEST(ColdTest, FreshCopiesAreRestoredBeforeTheRingComesRound) {
  for (const char* layout : {"[round, j]", "[round, j], along: 0", "round", "round, along: 0"}) {
    Trial trial(
        Concat("calls: [{kernel: dpotrf, args: {n: j}}]\noperands: {A: {vary: ", layout, "}}"),
        {.sum = {9, 12}});
    trial.options.warmup = 2 * trial.plan.operands[0].ring + 1;
    ASSERT_TRUE(trial.Run().ok());
    ExpectCholesky(Trial("calls: [{kernel: dpotrf, args: {n: 12}}]").Read("A"),
                   trial.Read("A", 1, trial.options.warmup));
  }
}

constexpr char kAddOne[] =
    "- {kernel: daxpy, args: ['int* 1', 'double* 1', 'double* 1', 'int* 1', 'double* %s[1] zero', "
    "'int* 1']}\n";

TEST(TimingTest, ALoneCallIsTimedInLoopsAfterTheWarmUp) {
  Trial trial("calls:\n" + absl::StrFormat(kAddOne, "y"));
  int stretches = 0;
  trial.options = {.warmup = 2, .min_time = 3ms, .now = FakeClock};
  trial.options.before_timing = [&] { ++stretches; };
  const Timing timing = trial.Run().value();
  EXPECT_EQ(stretches, 3);
  EXPECT_EQ(timing.repetitions, 1 + 3 + 3);
  EXPECT_THAT(timing.parts, ElementsAre(3ms));
  EXPECT_EQ(trial.Read("y")(0, 0), 2 + 7);
}

TEST(TimingTest, SeveralCallsAreTimedOneByOneAndAddedUpOverTheSum) {
  Trial trial("calls:\n" + absl::StrFormat(kAddOne, "y") + absl::StrFormat(kAddOne, "z"),
              {.sum = {1, 2, 3}});
  std::string parts;
  trial.options = {.min_time = 10ms, .now = FakeClock};
  trial.options.after_timing = [&](size_t part) { parts += std::to_string(part); };
  const Timing timing = trial.Run().value();
  EXPECT_EQ(timing.repetitions, 2);
  EXPECT_THAT(timing.parts, ElementsAre(6ms, 6ms));
  EXPECT_EQ(parts, "010101010101");
  EXPECT_EQ(trial.Read("z")(0, 0), 3 * 3);
}

TEST(TimingTest, StopsEarlyIfUntimedWorkDwarfsTheCall) {
  Trial trial("calls: [{kernel: dpotrf, args: {n: 1}}]");
  trial.options = {.min_time = 10ms, .now = FakeClock};
  trial.options.before_timing = [] {
    for (int i = 0; i < 250; ++i) FakeClock();
  };
  EXPECT_EQ(trial.Run()->repetitions, 2);
}

TEST(ParallelTest, EveryCallRunsOnceARepetitionAndOnlyTheTotalIsTimed) {
  for (const Parallel parallel : {Parallel{true, false}, {false, true}, {true, true}}) {
    Trial trial("calls:\n" + absl::StrFormat(kAddOne, "y") + absl::StrFormat(kAddOne, "z") +
                    "operands: {y: {vary: j}, z: {vary: j}}",
                {.sum = {1, 2, 3}, .parallel = parallel});
    trial.options = {.warmup = 4, .min_time = 0ns, .workers = 3, .now = FakeClock};
    EXPECT_THAT(trial.Run()->parts, ElementsAre(parallel.sum ? 1ms : 3ms));
    for (size_t step = 0; step < 3; ++step) {
      EXPECT_EQ(trial.Read("y", step)(0, 0), 5);
      EXPECT_EQ(trial.Read("z", step)(0, 0), 5);
    }
  }
}

TEST(ParallelTest, CallsReallyOverlap) {
  const std::string wait = "- {kernel: pthread_barrier_wait, args: ['long* barrier[16] zero']}\n";
  Trial trial("calls:\n" + wait + wait, {.parallel = {.calls = true}});
  auto* const barrier = reinterpret_cast<pthread_barrier_t*>(trial.memory.At(0, 0));
  ASSERT_EQ(pthread_barrier_init(barrier, nullptr, 2), 0);
  trial.options.workers = 2;
  alarm(60);  // One after the other, they would wait for ever.
  EXPECT_TRUE(trial.Run(kLibc).ok());
  alarm(0);
}

TEST(ParallelTest, FactorisationsOfTheirOwnCopiesAreRight) {
  Trial trial("calls: [{kernel: dpotrf, args: {n: j}}]\noperands: {A: {vary: j}}",
              {.sum = {4, 5, 6, 7}, .parallel = {.sum = true}});
  const auto before = trial.Read("A", 2);
  trial.options = {.warmup = 3, .min_time = 0ns, .workers = 2};
  ASSERT_TRUE(trial.Run().ok());
  ExpectCholesky(before, trial.Read("A", 2));
}

TEST(LibraryTest, SaysWhatIsMissing) {
  EXPECT_EQ(MessageOf(Trial("calls: [{kernel: dscal, args: {n: 1}}]").Run(kLibc).status()),
            "libc.so.6 has no symbol dscal or dscal_");
  EXPECT_THAT(MessageOf(Library::Load("libnone.so").status()),
              testing::StartsWith("cannot load the library: libnone.so"));
}

}  // namespace
}  // namespace benchsieve::kernel
