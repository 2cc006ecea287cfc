// Runs benchmarks of a suite, alone or several at once, and reads what came of it.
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

struct BenchmarkCall {
  BenchmarkOnSide where;
  SampleOrder order;
  size_t lane = 0;                   // Pinned calls of one lane share a core.
  std::vector<std::string> wrapper;  // Words to put before the command, such as a profiler.
};

struct BenchmarkRun {
  HarnessFigures figures;
  double wall_ns = 0;  // These three are of the whole process.
  double cpu_ns = 0;
  double peak_bytes = 0;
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

  // Makes all of the calls at once.
  absl::StatusOr<std::vector<BenchmarkRun>> Run(std::vector<BenchmarkCall> calls,
                                                bool watches_core_use = false);
  absl::StatusOr<BenchmarkRun> RunAlone(const BenchmarkOnSide& side, const SampleOrder& order,
                                        bool watches_core_use = false);

  // Returns the failure of the benchmark that an error from the latest run stands for. It returns
  // null for any other status, which must stop the experiment.
  const BenchmarkFailure* FailureIn(const absl::Status& status) const {
    return absl::IsAborted(status) ? &failure_ : nullptr;
  }

  // Each core has its own speed at any moment, so both halves of a pair use the same.
  void ChooseCores() { first_core_ = random_() % cores_.size(); }
  // How many pairs may run at once, each on a core of its own.
  size_t lanes() const { return lanes_; }
  uint32_t Random() { return static_cast<uint32_t>(random_()); }

 private:
  Supervisor& supervisor_;
  std::string scratch_;
  std::optional<Seconds> timeout_;
  std::mt19937_64 random_;
  BenchmarkFailure failure_;
  std::vector<int> cores_ = UsableCores();
  size_t first_core_ = 0;  // The index of the core of lane 0.
  size_t lanes_;
};

}  // namespace benchsieve::run
