// Prints the Gflop/s of dgemm on square matrices, as anyone would time it by hand.
// race_dgemm.py builds it. Usage: plain_dgemm SIZE

#include <chrono>
#include <cstdio>
#include <cstdlib>

extern "C" void dgemm_(const char*, const char*, const int*, const int*, const int*, const double*,
                       const double*, const int*, const double*, const int*, const double*, double*,
                       const int*, size_t, size_t);

static double* RandomMatrix(size_t n) {
  auto* cells = static_cast<double*>(std::aligned_alloc(64, n * n * sizeof(double)));
  for (size_t i = 0; i < n * n; ++i) cells[i] = drand48();
  return cells;
}

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const int n = std::atoi(argv[1]);
  double *a = RandomMatrix(n), *b = RandomMatrix(n), *c = RandomMatrix(n);
  const double one = 1, flops = 2.0 * n * n * n;
  const auto multiply = [&] {
    dgemm_("N", "N", &n, &n, &n, &one, a, &n, b, &n, &one, c, &n, 1, 1);
  };

  multiply();
  const int batch = 1 + static_cast<int>(1e6 / flops);  // So that the clock is seldom read.
  const auto start = std::chrono::steady_clock::now();
  std::chrono::duration<double, std::nano> taken{};
  double calls = 0;
  for (; taken < std::chrono::milliseconds(10); calls += batch) {
    for (int i = 0; i < batch; ++i) multiply();
    taken = std::chrono::steady_clock::now() - start;
  }
  std::printf("%g\n", calls * flops / taken.count());
}
