// Takes profiles of one benchmark on both sides, with the suite's own profiler or one from outside.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "profile/profile.h"
#include "run/pairs/method.h"
#include "run/pairs/suite_builds.h"

namespace benchsieve::run {

constexpr std::string_view kTimeUnit = "sec/op";

constexpr char kWhatCanBeProfiled[] =
    "only sec/op can be profiled, and in Go also allocs/op and B/op";

bool CanProfile(const BenchmarkPair& pair, std::string_view unit);

// Its arguments must outlive it. REQUIRES: CanProfile.
class ProfileTaker {
 public:
  ProfileTaker(const BenchmarkPair& pair, std::string_view unit, const Sided<std::string>& roots,
               BenchmarkRunner& runner, Supervisor& supervisor, std::string scratch)
      : pair_(pair),
        unit_(unit),
        roots_(roots),
        runner_(runner),
        supervisor_(supervisor),
        scratch_(std::move(scratch)) {}

  // Call this first. If there is no profiler, the error says what to install.
  absl::Status Prepare();

  // Returns one more profile of each side. Set-up is taken away by stacks of negative weight.
  absl::StatusOr<Sided<profile::Profile>> Take();

  const ProfilerTraits& profiler() const { return profiler_; }
  bool is_from_outside() const { return outside_ != nullptr; }
  // How much of the base's profiles was timed work, as far as the harness tells.
  double TimedShare() const;

 private:
  struct OutsideProfiler;

  absl::Status ChooseOutsideProfiler();
  absl::StatusOr<std::string> Ask(const std::vector<std::string>& arguments,
                                  std::string_view input);
  absl::Status AddRuns(SampleOrder order, double sign, Sided<profile::Profile>& profiles);
  absl::StatusOr<std::vector<BenchmarkRun>> RunBoth(const std::vector<BenchmarkCall>& calls);
  absl::StatusOr<profile::Profile> Read(Side side);
  absl::Status AddWaiting(Side side, profile::Profile& profile);
  std::string FolderOf(Side side) const;

  const BenchmarkPair& pair_;
  std::string_view unit_;
  const Sided<std::string>& roots_;
  BenchmarkRunner& runner_;
  Supervisor& supervisor_;
  std::string scratch_;
  SuiteTraits traits_ = pair_.program->suites[kBase]->traits();
  ProfilerTraits profiler_ = traits_.profiler;
  const OutsideProfiler* outside_ = nullptr;
  Sided<Method> own_methods_;
  Method method_;
  double timed_ns_ = 0;  // These two are of the base's runs, less those of the set-up.
  double cpu_ns_ = 0;
};

}  // namespace benchsieve::run
