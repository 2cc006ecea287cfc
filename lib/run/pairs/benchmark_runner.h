// Runs one benchmark of a suite on one side, or on both at once, and reads what came of it.
#pragma once

#include <optional>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "analysis/side_splitter.h"
#include "run/suites/suite.h"

namespace benchsieve::run {

// A benchmark on one side. All three outlive it.
struct BenchmarkOnSide {
  Side side = kBase;
  const Suite* suite = nullptr;
  const SuiteProgram* program = nullptr;
  const SuiteBenchmark* benchmark = nullptr;
};

struct BenchmarkRun {
  HarnessFigures figures;
  double wall_ns = 0;  // These two are of the whole process.
  double cpu_ns = 0;
  CoreUse use;
};

struct BenchmarkFailure {
  Side side = kBase;
  bool is_skip = false;  // The benchmark ran without error, but gave no result.
  std::string message;
};

class BenchmarkRunner {
 public:
  // `scratch` is a folder for the files that harnesses write. The supervisor must outlive it.
  BenchmarkRunner(Supervisor& supervisor, std::string scratch, std::optional<Seconds> timeout,
                  uint64_t seed);

  // Runs all of `sides` at once. Pinned runs use the current core.
  absl::StatusOr<std::vector<BenchmarkRun>> Run(std::span<const BenchmarkOnSide> sides,
                                                SampleOrder order, bool watches_core_use = false);
  absl::StatusOr<BenchmarkRun> RunAlone(const BenchmarkOnSide& side, const SampleOrder& order,
                                        bool watches_core_use = false);

  // Returns the failure of the benchmark that an error from the latest run stands for. It returns
  // null for any other status, which must stop the experiment.
  const BenchmarkFailure* FailureIn(const absl::Status& status) const {
    return absl::IsAborted(status) ? &failure_ : nullptr;
  }

  // Each core has its own speed at any moment, so both halves of a pair use the same.
  void ChooseCore() { core_ = cores_[random_() % cores_.size()]; }
  uint32_t Random() { return static_cast<uint32_t>(random_()); }

 private:
  Supervisor& supervisor_;
  std::string scratch_;
  std::optional<Seconds> timeout_;
  std::mt19937_64 random_;
  BenchmarkFailure failure_;
  std::vector<int> cores_ = UsableCores();
  int core_ = cores_.front();
};

}  // namespace benchsieve::run
