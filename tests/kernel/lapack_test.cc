// Calls LAPACK's drivers in the real OpenBLAS, in each precision, and holds what they return to the
// equation that defines it. A run fails unless `info` is 0.

#include <cmath>
#include <complex>
#include <numbers>

#include "gmock/gmock.h"
#include "tests/kernel/trial.h"
#include "tests/support/scratch.h"
#include "text/strings.h"

namespace benchsieve::kernel {
namespace {

using Wide = std::complex<double>;
using WideMatrix = Matrix<Wide>;

int64_t ColumnsOf(const WideMatrix& a) { return std::ssize(a.cells) / a.rows; }

template <typename CellAt>
WideMatrix Tabulate(int64_t rows, int64_t cols, const CellAt& cell_at) {
  WideMatrix matrix = {rows};
  for (int64_t j = 0; j < cols; ++j) {
    for (int64_t i = 0; i < rows; ++i) matrix.cells.push_back(Wide(cell_at(i, j)));
  }
  return matrix;
}

WideMatrix operator*(const WideMatrix& a, const WideMatrix& b) {
  return Tabulate(a.rows, ColumnsOf(b), [&](int64_t i, int64_t j) {
    Wide sum = 0;
    for (int64_t k = 0; k < b.rows; ++k) sum += a(i, k) * b(k, j);
    return sum;
  });
}

WideMatrix operator+(const WideMatrix& a, const WideMatrix& b) {
  return Tabulate(a.rows, ColumnsOf(a), [&](int64_t i, int64_t j) { return a(i, j) + b(i, j); });
}

WideMatrix Adjoint(const WideMatrix& a) {
  return Tabulate(ColumnsOf(a), a.rows, [&](int64_t i, int64_t j) { return std::conj(a(j, i)); });
}

WideMatrix Diagonal(const WideMatrix& values) {
  return Tabulate(values.rows, values.rows,
                  [&](int64_t i, int64_t j) { return i == j ? values(i, 0) : Wide(); });
}

WideMatrix Identity(int64_t n) {
  return Tabulate(n, n, [](int64_t i, int64_t j) { return i == j ? 1.0 : 0.0; });
}

// The matrix that a routine sees with uplo = L.
WideMatrix HermitianOf(const WideMatrix& a) {
  return Tabulate(a.rows, a.rows, [&](int64_t i, int64_t j) {
    return i == j ? Wide(a(i, i).real()) : i > j ? a(i, j) : std::conj(a(j, i));
  });
}

// The parameter is the letter of the precision.
class LapackTest : public testing::TestWithParam<char> {
 protected:
  static bool IsComplex() { return GetParam() == 'c' || GetParam() == 'z'; }
  static double Tolerance() { return GetParam() == 's' || GetParam() == 'c' ? 2e-4 : 1e-12; }

  // `dsyevd` or `zheevd` for `syevd`, and `dormqr` or `zunmqr` for `ormqr`.
  static std::string Twin(const std::string& real_name) {
    if (!IsComplex()) return Concat(GetParam(), real_name);
    return Concat(GetParam(), real_name.starts_with("sy") ? "he" : "un", real_name.substr(2));
  }

  static std::string Calling(const std::string& kernel, const std::string& args) {
    return Concat("calls: [{kernel: ", kernel, ", args: {", args, "}}]");
  }

  template <typename Cell>
  static WideMatrix Widened(const Matrix<Cell>& narrow) {
    return {narrow.rows, std::vector<Wide>(narrow.cells.begin(), narrow.cells.end())};
  }

  // An operand of any type, in the widest.
  static WideMatrix Read(const Trial& trial, std::string_view name) {
    const std::string_view type = FindByName(trial.plan.operands, name)->type->name;
    if (type == "float") return Widened(trial.Read<float>(name));
    if (type == "double") return Widened(trial.Read<double>(name));
    if (type == "complex") return Widened(trial.Read<std::complex<float>>(name));
    return trial.Read<Wide>(name);
  }

  static void ExpectSame(const WideMatrix& a, const WideMatrix& b) {
    ASSERT_EQ(a.cells.size(), b.cells.size());
    double size = 0;
    for (size_t i = 0; i < a.cells.size(); ++i) {
      ASSERT_LT(std::abs(a.cells[i] - b.cells[i]), Tolerance()) << "cell " << i;
      size += std::abs(a.cells[i]);
    }
    EXPECT_GT(size, 0.1);  // Zeros satisfy most of the equations.
  }
};

TEST_P(LapackTest, SymmetricDriversFindEigenvectors) {
  for (const std::string driver : {"syev", "syevd", "syevr"}) {
    SCOPED_TRACE(driver);
    const bool has_z = driver == "syevr";
    const Trial trial(
        Calling(Twin(driver), Concat("jobz: V, n: 9, lda: 11, w: w", has_z ? ", Z: Z" : "")));
    const WideMatrix a = HermitianOf(Read(trial, "A"));
    ASSERT_EQ(trial.Run().status(), absl::OkStatus());
    const WideMatrix vectors = Read(trial, has_z ? "Z" : "A");
    ExpectSame(a * vectors, vectors * Diagonal(Read(trial, "w")));
    ExpectSame(Adjoint(vectors) * vectors, Identity(9));
  }
}

TEST_P(LapackTest, SygvSolvesTheGeneralizedProblem) {
  const Trial trial(Calling(Twin("sygv"), "jobz: V, n: 7, w: w"));
  const WideMatrix a = HermitianOf(Read(trial, "A")), b = Read(trial, "B");
  ASSERT_EQ(trial.Run().status(), absl::OkStatus());
  const WideMatrix vectors = Read(trial, "A");
  ExpectSame(a * vectors, b * vectors * Diagonal(Read(trial, "w")));
  ExpectSame(Adjoint(vectors) * b * vectors, Identity(7));
}

TEST_P(LapackTest, GeevFindsLeftAndRightEigenvectors) {
  // A symmetric matrix has real eigenvalues, so the real routine packs no pairs of vectors.
  const Trial trial(
      Calling(Concat(GetParam(), "geev"), Concat("jobvl: V, jobvr: V, n: 6, VL: VL, VR: VR, ",
                                                 IsComplex() ? "w: w" : "wr: w")) +
      (IsComplex() ? "" : "\noperands: {A: {fill: spd}}"));
  const WideMatrix a = Read(trial, "A");
  ASSERT_EQ(trial.Run().status(), absl::OkStatus());
  const WideMatrix values = Diagonal(Read(trial, "w"));
  ExpectSame(a * Read(trial, "VR"), Read(trial, "VR") * values);
  ExpectSame(Adjoint(Read(trial, "VL")) * a, values * Adjoint(Read(trial, "VL")));
}

TEST_P(LapackTest, SytrdKeepsTheTraceAndTheNorm) {
  const Trial trial(Calling(Twin("sytrd"), "n: 8, d: d, e: e"));
  const WideMatrix a = HermitianOf(Read(trial, "A"));
  ASSERT_EQ(trial.Run().status(), absl::OkStatus());
  const WideMatrix d = Read(trial, "d"), e = Read(trial, "e");
  double trace = 0, squares = 0;
  for (int64_t i = 0; i < 8; ++i) trace += a(i, i).real() - d(i, 0).real();
  for (const Wide& cell : a.cells) squares += std::norm(cell);
  for (const Wide& cell : d.cells) squares -= std::norm(cell);
  for (const Wide& cell : e.cells) squares -= 2 * std::norm(cell);
  EXPECT_NEAR(trace, 0, Tolerance());
  EXPECT_NEAR(squares, 0, Tolerance());
}

TEST_P(LapackTest, SytrfGivesFactorsThatSolveASystem) {
  constexpr char kCalls[] = R"(
signatures:
  "?%2$strs":
    precisions: %1$c
    args: {uplo: flag L, n: dim, nrhs: dim, A: "number[n, n]", lda: ld A, ipiv: "int[n]",
           B: "number[n, nrhs]", ldb: ld B, info: info}
calls: [{kernel: %1$c%2$strf, args: {n: 6}}, {kernel: %1$c%2$strs, args: {n: 6, nrhs: 2}}]
)";
  for (const std::string kind : {"sy", "he"}) {
    if (kind == "he" && !IsComplex()) continue;
    const Trial trial(absl::StrFormat(kCalls, GetParam(), kind));
    const WideMatrix stored = Read(trial, "A"), b = Read(trial, "B");
    const WideMatrix symmetric = Tabulate(
        6, 6, [&](int64_t i, int64_t j) { return stored(std::max(i, j), std::min(i, j)); });
    ASSERT_EQ(trial.Run().status(), absl::OkStatus());
    ExpectSame((kind == "he" ? HermitianOf(stored) : symmetric) * Read(trial, "B"), b);
  }
}

TEST_P(LapackTest, OrmqrTurnsACopyOfTheMatrixIntoItsR) {
  constexpr char kCalls[] = R"(
calls:
  - {kernel: %1$clacpy, args: {m: 7, n: 4, B: C}}
  - {kernel: %1$cgeqrf, args: {m: 7, n: 4, tau: tau}}
  - {kernel: %2$s, args: {trans: %3$s, m: 7, n: 4}}
)";
  const Trial trial(absl::StrFormat(kCalls, GetParam(), Twin("ormqr"), IsComplex() ? "C" : "T"));
  ASSERT_EQ(trial.Run().status(), absl::OkStatus());
  const WideMatrix factors = Read(trial, "A");
  ExpectSame(Read(trial, "C"),
             Tabulate(7, 4, [&](int64_t i, int64_t j) { return i <= j ? factors(i, j) : Wide(); }));
}

TEST_P(LapackTest, OrmqrAloneDoesNotOverflow) {
  const Trial trial(Calling(Twin("ormqr"), "m: 200, n: 2, k: 200"));
  ASSERT_EQ(trial.Run().status(), absl::OkStatus());
  const WideMatrix c = Read(trial, "C");
  for (const Wide& cell : c.cells) ASSERT_LT(std::abs(cell), 10);
}

TEST_P(LapackTest, TrsylSolvesSylvestersEquation) {
  const Trial trial(Calling(Concat(GetParam(), "trsyl"), "m: 5, n: 3, scale: scale"));
  const WideMatrix c = Read(trial, "C");
  ASSERT_EQ(trial.Run().status(), absl::OkStatus());
  EXPECT_EQ(Read(trial, "scale")(0, 0), 1.0);
  ExpectSame(Read(trial, "A") * Read(trial, "C") + Read(trial, "C") * Read(trial, "B"), c);
}

TEST_P(LapackTest, LacpyCopiesATriangle) {
  const Trial trial(Calling(Concat(GetParam(), "lacpy"), "uplo: U, m: 4, n: 6, ldb: 9"));
  const WideMatrix a = Read(trial, "A"), b = Read(trial, "B");
  ASSERT_EQ(trial.Run().status(), absl::OkStatus());
  ExpectSame(Read(trial, "B"),
             Tabulate(4, 6, [&](int64_t i, int64_t j) { return i <= j ? a(i, j) : b(i, j); }));
}

TEST_P(LapackTest, LaswpReallySwapsRows) {
  const Trial trial(Calling(Concat(GetParam(), "laswp"), "n: 3, k2: 20"));
  WideMatrix swapped = Read(trial, "A");
  const std::vector<int> pivots = trial.Read<int>("ipiv").cells;
  for (int row = 0; row < 20; ++row) {
    ASSERT_THAT(pivots[row], testing::AllOf(testing::Gt(row), testing::Le(20)));
    for (int start = 0; start < 60; start += 20) {
      std::swap(swapped.cells[start + row], swapped.cells[start + pivots[row] - 1]);
    }
  }
  EXPECT_NE(Read(trial, "A").cells, swapped.cells);
  ASSERT_EQ(trial.Run().status(), absl::OkStatus());
  EXPECT_EQ(Read(trial, "A").cells, swapped.cells);
}

// Small matrices take unblocked code, which needs little of the workspace.
TEST_P(LapackTest, DefaultWorkspacesSufficeForBlockedCode) {
  for (const std::string& yaml :
       {Calling(Twin("syevd"), "jobz: V, n: 140"), Calling(Twin("syevr"), "jobz: V, n: 140"),
        Calling(Twin("sygv"), "jobz: V, n: 140"), Calling(Twin("sytrf"), "n: 140"),
        Calling(Twin("ormqr"), "side: R, m: 140, n: 150"),
        Calling(Concat(GetParam(), "geev"), "jobvr: V, n: 140")}) {
    EXPECT_EQ(Trial(yaml).Run().status(), absl::OkStatus());
  }
}

INSTANTIATE_TEST_SUITE_P(Precisions, LapackTest, testing::Values('s', 'd', 'c', 'z'));

TEST(KnownAnswerTest, SyevrPicksEigenvaluesOfTheSecondDifference) {
  const ScratchFolder folder;
  double cells[5][5] = {};
  for (int i = 0; i < 5; ++i) cells[i][i] = 2;
  for (int i = 0; i < 4; ++i) cells[i][i + 1] = cells[i + 1][i] = -1;
  folder.Write("a.bin", {reinterpret_cast<const char*>(cells), sizeof cells});
  const Trial trial(
      "calls: [{kernel: dsyevr, args: {range: I, n: 5, il: 2, iu: 4, m: found, w: w}}]\n"
      "operands: {A: {fill: {file: a.bin}}}",
      {.path = folder.path() + "/x.yaml"});
  ASSERT_EQ(trial.Run().status(), absl::OkStatus());
  EXPECT_EQ(trial.Read<int>("found")(0, 0), 3);
  for (int k = 2; k <= 4; ++k) {
    EXPECT_NEAR(trial.Read("w")(k - 2, 0), 2 - 2 * std::cos(k * std::numbers::pi / 6), 1e-13);
  }
}

}  // namespace
}  // namespace benchsieve::kernel
