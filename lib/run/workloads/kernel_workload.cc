// The workload of kernels, which are functions in shared libraries. Only a child process loads a
// library, so a kernel that crashes cannot take benchsieve with it.

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <set>

#include "io/glob.h"
#include "kernel/execute.h"
#include "kernel/memory.h"
#include "os/counters.h"
#include "run/workloads/workload.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

// The first byte of what a child reports. A message follows, or for a sample its figures.
enum Reply : char { kDone = 'D', kCannotStart = 'S', kCallFailed = 'F' };

// For each part of a kernel::Timing, the nanoseconds and then each count, all for one repetition.
using Figures = std::vector<double>;

std::string ReportOf(Reply reply, const absl::Status& status) {
  return Concat(static_cast<char>(reply), MessageOf(status));
}

// Runs `work` in a child, and makes its text the report.
absl::StatusOr<JobResult> InChild(Job job, Supervisor& supervisor,
                                  const std::function<std::string()>& work) {
  job.out = Job::Stream::kWithErrors;
  return supervisor.Run(job, [&](int report) {
    sigset_t none;  // A kernel that hangs has nothing to clean up, so SIGTERM may end it.
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, nullptr);
    const std::string text = work();
    std::fflush(stdout);
    return WriteAll(report, text) ? 0 : 1;
  });
}

// REQUIRES: the working directory is the setup's.
absl::StatusOr<kernel::Library> LoadLibrary(const SampleSetup& setup) {
  const bool is_beside = setup.library.find('/') == std::string::npos && PathExists(setup.library);
  return kernel::Library::Load(is_beside ? "./" + setup.library : setup.library);
}

// BLAS has no `info`. It prints a complaint and returns at once, which would look very fast.
bool HasBlasError(std::string_view output) {
  return output.find("had an illegal value") != std::string_view::npos ||
         (output.find("Parameter ") != std::string_view::npos &&
          output.find(" was incorrect") != std::string_view::npos);
}

// Names the calls that were running when the child ended.
std::string RunningCalls(const kernel::Plan& plan, const Mapping& running) {
  std::vector<std::string> calls;
  for (size_t index = 0; index < plan.calls.size(); ++index) {
    if (running.data()[index] != std::byte{0}) calls.push_back(Describe(plan, plan.calls[index]));
  }
  return calls.empty() ? "the sample, outside its calls," : Join(calls, " or ");
}

std::vector<Timing> TimingsOf(const kernel::Plan& plan, std::string_view report, size_t counters) {
  Figures figures(report.size() / sizeof(double));
  std::memcpy(figures.data(), report.data(), figures.size() * sizeof(double));
  Timing total = {.counts = std::vector<double>(counters)};
  for (const std::optional<double>& flops : plan.flops) {
    if (flops) total.flops = total.flops.value_or(0) + *flops;
  }
  std::vector<Timing> timings;
  for (std::span rest(figures); !rest.empty(); rest = rest.subspan(1 + counters)) {
    const size_t call = timings.size();
    const std::span counts = rest.subspan(1, counters);
    timings.push_back({.call = absl::StrFormat("%d_%s", call + 1, plan.kernels[call]),
                       .ns = rest[0],
                       .flops = plan.flops[call],
                       .counts = {counts.begin(), counts.end()}});
    total.ns += rest[0];
    for (size_t i = 0; i < counters; ++i) total.counts[i] += counts[i];
  }
  if (timings.size() == 1) timings.clear();
  timings.insert(timings.begin(), std::move(total));
  return timings;
}

absl::StatusOr<Figures> TimeAndCount(const kernel::Plan& plan, const kernel::Library& library,
                                     const kernel::Memory& memory, const Counters& counters,
                                     size_t count, kernel::ExecuteOptions options) {
  const size_t width = 1 + count;
  Figures figures(plan.kernels.size() * width);
  std::vector<double> earlier(count);
  absl::Status counted;
  if (count > 0) {
    options.before_timing = [&] { counters.Enable(); };
    options.after_timing = [&](size_t part) {
      counters.Disable();
      // Counters that share the hardware may need a while for their first turn, so only the last
      // reading decides.
      const absl::StatusOr<std::vector<double>> totals = counters.Read();
      counted = totals.status();
      for (size_t i = 0; totals.ok() && i < count; ++i) {
        figures[part * width + 1 + i] += (*totals)[i] - std::exchange(earlier[i], (*totals)[i]);
      }
    };
  }
  ASSIGN_OR_RETURN(const kernel::Timing timing, Execute(plan, library, memory, options));
  RETURN_IF_ERROR(counted);
  figures.resize(timing.parts.size() * width);
  for (size_t part = 0; part < timing.parts.size(); ++part) {
    figures[part * width] = static_cast<double>(timing.parts[part].count());
  }
  for (double& figure : figures) figure /= static_cast<double>(timing.repetitions);
  return figures;
}

class KernelWorkload final : public Workload {
 public:
  KernelWorkload(const Experiment& experiment, kernel::Program program)
      : experiment_(experiment), program_(std::move(program)) {
    if (experiment.runs_elsewhere) sizes_.memory_bytes = INT64_MAX;
  }

  std::string DefaultName() const override { return program_.calls[0].kernel; }
  // Each sample warms up its own process.
  int64_t WarmupSamples(const Experiment& /*experiment*/) const override { return 0; }
  bool CountsFlops() const override {
    return std::ranges::any_of(program_.calls, [](const kernel::Call& call) {
      return call.flops || call.signature.flops;
    });
  }

  absl::StatusOr<std::string> Check(const SampleSetup& setup) override {
    if (setup.library.empty()) {
      return program_.calls[0].place.Blame(
          Error("a kernel needs a library, such as \"library: libopenblas.so.0\""));
    }
    ASSIGN_OR_RETURN(const kernel::Plan plan, PlanAt(setup));
    return Concat("  library: ", setup.library, "\n  ", Join(Describe(plan), "\n  "), '\n');
  }

  absl::Status CheckBuilt(const SampleSetup& setup, Supervisor& supervisor) override {
    if (experiment_.prepare.empty()) {  // Otherwise `prepare` may write the files.
      ASSIGN_OR_RETURN(const kernel::Plan plan, PlanAt(setup));
      RETURN_IF_ERROR(CheckFiles(plan));
    }
    if (!checked_libraries_.emplace(setup.directory, setup.library).second) return absl::OkStatus();
    const absl::StatusOr<JobResult> result = InChild(JobFor(experiment_, setup), supervisor, [&] {
      const absl::Status status = FindSymbols(setup);
      return ReportOf(status.ok() ? kDone : kCannotStart, status);
    });
    if (!result.ok()) return result.status();
    if (result->report.starts_with(kDone) || result->kind == JobResult::Kind::kInterrupted) {
      return absl::OkStatus();
    }
    if (!result->report.empty()) return Error("%s", result->report.substr(1));
    return program_.calls[0].place.Blame(
        Error("loading %s %s%s", setup.library, result->Describe(), result->LastLines()));
  }

  absl::StatusOr<SampleAttempt> Take(const SampleRequest& request,
                                     Supervisor& supervisor) override {
    ASSIGN_OR_RETURN(const kernel::Plan plan, PlanAt(request.setup));
    ASSIGN_OR_RETURN(const Mapping running, Mapping::SharedWithChildren(plan.calls.size()));
    ASSIGN_OR_RETURN(const JobResult result,
                     InChild(JobFor(experiment_, request.setup), supervisor, [&] {
                       const absl::StatusOr<std::string> report = Sample(plan, request, running);
                       return report.ok() ? *report : ReportOf(kCannotStart, report.status());
                     }));
    SampleAttempt attempt;
    if (!result.succeeded() || result.report.empty()) {
      attempt.failure = Concat(RunningCalls(plan, running), ' ', result.Describe());
    } else if (result.report[0] == kCannotStart) {
      return Error("%s", result.report.substr(1));
    } else if (result.report[0] == kCallFailed) {
      attempt.failure = result.report.substr(1);
    } else if (HasBlasError(result.errors)) {
      attempt.failure = "the library refused an argument";
    } else {
      attempt.timings = TimingsOf(plan, result.report.substr(1), request.counters.size());
      return attempt;
    }
    attempt.failure += result.LastLines();
    return attempt;
  }

 private:
  absl::StatusOr<kernel::Plan> PlanAt(const SampleSetup& setup) const {
    return Resolve(program_, setup.steps, {experiment_.parallel_sum, experiment_.parallel_calls},
                   sizes_);
  }

  // This runs in a child.
  absl::Status FindSymbols(const SampleSetup& setup) const {
    ASSIGN_OR_RETURN(const kernel::Library library,
                     program_.calls[0].place.Blame(LoadLibrary(setup)));
    for (const kernel::Call& call : program_.calls) {
      RETURN_IF_ERROR(call.place.Blame(library.Find(call.kernel).status()));
    }
    return absl::OkStatus();
  }

  // This runs in a child. An error means that no call was made.
  absl::StatusOr<std::string> Sample(const kernel::Plan& plan, const SampleRequest& request,
                                     const Mapping& running) const {
    // The counters are opened first, so that they cover the threads that a library starts when it
    // is loaded.
    ASSIGN_OR_RETURN(const Counters counters,
                     Counters::Open(request.counters, Counters::Start::kByHand));
    ASSIGN_OR_RETURN(const kernel::Library library, LoadLibrary(request.setup));
    ASSIGN_OR_RETURN(const kernel::Memory memory, kernel::Memory::Allocate(plan));
    const absl::StatusOr<Figures> figures = TimeAndCount(
        plan, library, memory, counters, request.counters.size(),
        {.warmup = experiment_.warmup.value_or(1),
         .min_time = std::chrono::duration_cast<std::chrono::nanoseconds>(experiment_.min_time),
         .workers = Parallelism(request.setup),
         .running = {running.data(), running.size()}});
    if (!figures.ok()) return ReportOf(kCallFailed, figures.status());
    return std::string(1, kDone).append(reinterpret_cast<const char*>(figures->data()),
                                        figures->size() * sizeof(double));
  }

  const Experiment& experiment_;
  kernel::Program program_;
  kernel::MemorySizes sizes_ = kernel::MachineMemorySizes();
  std::set<std::pair<std::string, std::string>> checked_libraries_;  // By directory and name.
};

}  // namespace

absl::StatusOr<std::unique_ptr<Workload>> MakeKernelWorkload(const Experiment& experiment,
                                                             std::span<const YamlNode> /*calls*/) {
  ASSIGN_OR_RETURN(kernel::Program program,
                   kernel::ParseProgram(experiment.document, experiment.path,
                                        experiment.sum ? experiment.sum->variable() : ""));
  program.folder = experiment.directory;
  return std::make_unique<KernelWorkload>(experiment, std::move(program));
}

}  // namespace benchsieve::run
