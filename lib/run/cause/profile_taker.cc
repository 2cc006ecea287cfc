#include "run/cause/profile_taker.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "io/save.h"
#include "profile/callgrind.h"
#include "profile/names.h"
#include "profile/perf.h"
#include "run/process/launcher.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

constexpr Seconds kProfileTime(0.5);

void PlaceInProject(const std::string& root, profile::Frame& frame) {
  frame.file = std::filesystem::path(frame.file).lexically_normal();
  // An environment of installed packages may well lie in the project.
  frame.is_own = frame.file.starts_with(root + '/') &&
                 frame.file.find("/node_modules/", root.size()) == kNowhere;
  if (frame.is_own) frame.file.erase(0, root.size() + 1);
}

}  // namespace

struct ProfileTaker::OutsideProfiler {
  ProfilerTraits traits;
  std::vector<std::string> (*command)(const std::string& folder);
  absl::StatusOr<profile::Profile> (*read)(const std::string& folder, const profile::ToolRunner&);
};

bool CanProfile(const BenchmarkPair& pair, std::string_view unit) {
  return unit == kTimeUnit || ((unit == "allocs/op" || unit == "B/op") &&
                               pair.program->suites[kBase]->traits().profiler.sees_allocations);
}

absl::StatusOr<std::string> ProfileTaker::Ask(const std::vector<std::string>& arguments,
                                              std::string_view input) {
  const Job job = {.directory = scratch_,
                   .input_path = scratch_ + "/input",
                   .out = Job::Stream::kKeep,
                   .is_user_command = false};
  RETURN_IF_ERROR(SaveFile(job.input_path, input));
  ASSIGN_OR_RETURN(JobResult result, supervisor_.RunProgram(job, arguments));
  if (result.succeeded()) return std::move(result.out);
  return Error("%s %s%s", arguments[0], result.Describe(), result.LastLines());
}

absl::Status ProfileTaker::ChooseOutsideProfiler() {
  static constexpr OutsideProfiler kProfilers[] = {
      {{"perf"}, profile::PerfCommand, profile::ReadPerf},
      {{.name = "callgrind's counts of instructions", .is_sampled = false},
       profile::CallgrindCommand,
       profile::ReadCallgrind}};
  RETURN_IF_ERROR(RequireTool("c++filt", "install binutils"));
  for (const OutsideProfiler& profiler : kProfilers) {
    std::vector<std::string> trial = profiler.command(scratch_);
    trial.insert(trial.end(), {"/bin/sh", "-c", ":"});
    if (!Ask(trial, "").ok()) continue;
    outside_ = &profiler;
    profiler_ = profiler.traits;
    return absl::OkStatus();
  }
  if (FindProgram("perf").empty())
    return Error("there is no profiler; install perf (Debian's linux-perf) or valgrind");
  return Error(
      "perf cannot record here; run `sudo sysctl kernel.perf_event_paranoid=2`, or install "
      "valgrind");
}

absl::Status ProfileTaker::Prepare() {
  if (profiler_.name.empty()) RETURN_IF_ERROR(ChooseOutsideProfiler());
  for (const Side side : {kBase, kNew}) {
    ASSIGN_OR_RETURN(own_methods_[side], ChooseMethod(pair_.On(side), runner_));
  }
  method_ = CommonMethod(own_methods_);
  method_.shares_machine &= runner_.lanes() > 1 && method_.pairing < Pairing::kWaits;
  return absl::OkStatus();
}

absl::StatusOr<Sided<profile::Profile>> ProfileTaker::Take() {
  SampleOrder order = {.iterations = method_.iterations,
                       .time = std::max(kProfileTime, traits_.sample_time),
                       .is_pinned = method_.pairing < Pairing::kWaits,
                       .is_profiled = true,
                       .profiles_allocations = unit_ != kTimeUnit};
  // Allocations are counted and not sampled, and callgrind is slow, so those need no long run.
  if (unit_ == kTimeUnit && (traits_.takes_count || traits_.is_timed_from_outside) &&
      profiler_.is_sampled) {
    const double sample_ns =
        method_.iterations > 1 ? traits_.sample_time.count() * 1e9 : method_.alone.ns;
    order.iterations *= std::max<int64_t>(1, std::llround(kProfileTime.count() * 1e9 / sample_ns));
  }
  Sided<profile::Profile> profiles;
  RETURN_IF_ERROR(AddRuns(order, 1, profiles));
  if (!profiler_.sees_timed_part && traits_.can_run_set_up_alone &&
      (!traits_.takes_count || order.iterations >= 3 * kOverheadIterations)) {
    order.iterations = kOverheadIterations;
    order.time = {};
    RETURN_IF_ERROR(AddRuns(order, -1, profiles));
  }
  for (const Side side : {kBase, kNew}) {
    if (unit_ == kTimeUnit && !profiler_.sees_timed_part &&
        own_methods_[side].pairing == Pairing::kWaits)
      RETURN_IF_ERROR(AddWaiting(side, profiles[side]));
  }
  return profiles;
}

std::string ProfileTaker::FolderOf(Side side) const {
  return Concat(scratch_, side == kBase ? "/base" : "/new");
}

absl::Status ProfileTaker::AddRuns(SampleOrder order, double sign,
                                   Sided<profile::Profile>& profiles) {
  std::vector<BenchmarkCall> calls;
  for (const Side side : {kBase, kNew}) {
    RETURN_IF_ERROR(MakeEmptyFolder(FolderOf(side)));
    if (outside_ == nullptr) order.profile_path = FolderOf(side) + "/profile";
    calls.push_back({pair_.On(side), order, side});
    if (outside_ != nullptr) calls.back().wrapper = outside_->command(FolderOf(side));
  }
  ASSIGN_OR_RETURN(const std::vector<BenchmarkRun> runs, RunBoth(calls));
  const BenchmarkRun& base = runs[kBase];
  timed_ns_ += sign * base.figures.ns * static_cast<double>(base.figures.iterations);
  cpu_ns_ += sign * base.cpu_ns;
  for (const Side side : {kBase, kNew}) {
    ASSIGN_OR_RETURN(profile::Profile stacks, Read(side));
    for (profile::Stack& stack : stacks)
      profiles[side].emplace_back(std::move(stack)).weight *= sign;
  }
  return absl::OkStatus();
}

// Only the shares of a profile count, so the two need not have the same core.
absl::StatusOr<std::vector<BenchmarkRun>> ProfileTaker::RunBoth(
    const std::vector<BenchmarkCall>& calls) {
  runner_.ChooseCores();
  if (method_.shares_machine) {
    absl::StatusOr<std::vector<BenchmarkRun>> runs = runner_.Run(calls);
    if (runner_.FailureIn(runs.status()) == nullptr) return runs;
    method_.shares_machine = false;
  }
  std::vector<BenchmarkRun> runs;
  for (const BenchmarkCall& call : calls) {
    RETURN_IF_ERROR(MakeEmptyFolder(FolderOf(call.where.side)));
    ASSIGN_OR_RETURN(const std::vector<BenchmarkRun> one, runner_.Run({call}));
    runs.push_back(one[0]);
  }
  return runs;
}

absl::StatusOr<profile::Profile> ProfileTaker::Read(Side side) {
  const auto ask = [this](const std::vector<std::string>& arguments, std::string_view input) {
    return Ask(arguments, input);
  };
  ASSIGN_OR_RETURN(profile::Profile stacks, outside_ != nullptr
                                                ? outside_->read(FolderOf(side), ask)
                                                : pair_.program->suites[side]->ReadProfile(
                                                      FolderOf(side) + "/profile", unit_));
  for (profile::Stack& stack : stacks) {
    for (profile::Frame& frame : stack.frames) {
      frame.function = profile::StableName(std::move(frame.function));
      PlaceInProject(roots_[side], frame);
    }
  }
  return stacks;
}

// A profile of CPU time lacks the time spent waiting, which would be put down to whatever did run.
absl::Status ProfileTaker::AddWaiting(Side side, profile::Profile& profile) {
  ASSIGN_OR_RETURN(const BenchmarkRun run,
                   runner_.RunAlone(pair_.On(side),
                                    {.iterations = method_.iterations, .time = traits_.sample_time},
                                    /*watches_core_use=*/true));
  const double share = std::clamp(
      run.figures.cpu_ns ? 1 - *run.figures.cpu_ns / run.figures.ns : run.use.waiting, 0.0, 0.999);
  double busy = 0;
  for (const profile::Stack& stack : profile) busy += stack.weight;
  profile.push_back({{{"(waiting)"}}, std::max(busy, 1.0) * share / (1 - share)});
  return absl::OkStatus();
}

// The figures of a harness that finds its own count say only roughly how much it has run.
double ProfileTaker::TimedShare() const {
  if (unit_ != kTimeUnit || traits_.reported_share == 0 || timed_ns_ <= 0 || cpu_ns_ <= 0 ||
      method_.pairing >= Pairing::kWaits) {
    return 1;
  }
  const double share = timed_ns_ / cpu_ns_ / traits_.reported_share;
  return share < (traits_.takes_count ? 0.85 : 0.6) ? share : 1;
}

}  // namespace benchsieve::run
