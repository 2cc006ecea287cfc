#include "kernel/execute.h"

#include <algorithm>

#include "kernel/invocation.h"
#include "kernel/thread_pool.h"

namespace benchsieve::kernel {
namespace {

using std::chrono::nanoseconds;

// Refills and counters can take far longer than a tiny call. Repeating stops once all together has
// taken this many times `min_time`.
constexpr int kPatience = 50;

class Executor {
 public:
  Executor(const Plan& plan, const Memory& memory, const ExecuteOptions& options,
           std::vector<Invocation> invocations)
      : plan_(plan),
        memory_(memory),
        options_(options),
        invocations_(std::move(invocations)),
        pool_(plan.parallel.any() ? std::clamp<size_t>(options.workers, 1, invocations_.size())
                                  : 1),
        timing_{.parts = std::vector<nanoseconds>(plan.parallel.any() ? 1 : plan.kernels.size())} {}

  absl::StatusOr<Timing> Run() {
    while (repetition_ < options_.warmup) RETURN_IF_ERROR(RepeatOnce());
    recording_ = true;
    const bool lone =
        invocations_.size() == 1 && std::ranges::none_of(plan_.operands, &Operand::refilled);
    const auto start = options_.now();
    do {
      const int64_t count = lone ? NextLoopLength() : 1;
      RETURN_IF_ERROR(lone ? TimeAlone(0, count) : RepeatOnce());
      timing_.repetitions += count;
    } while (timed_ < options_.min_time &&
             (options_.now() - start) / kPatience < options_.min_time);
    return timing_;
  }

 private:
  // Aims to reach `min_time` at the pace so far, but grows with care while that pace rests on few
  // repetitions.
  int64_t NextLoopLength() const {
    const auto done = static_cast<double>(timing_.repetitions);
    const double ratio = static_cast<double>((options_.min_time - timed_).count()) /
                         static_cast<double>(std::max<int64_t>(timed_.count(), 1));
    return 1 + static_cast<int64_t>(done * std::min(ratio, 100.0));
  }

  absl::Status RepeatOnce() {
    const size_t calls = plan_.kernels.size();
    if (repetition_ > 0) RestoreAfterRepetition();
    if (plan_.parallel.sum) {
      RETURN_IF_ERROR(TimeTogether(0, invocations_.size(), plan_.parallel.calls ? 1 : calls));
    }
    for (size_t step = 0; !plan_.parallel.sum && step < plan_.steps.size(); ++step) {
      if (step > 0) RestoreBeforeStep(step);
      if (plan_.parallel.calls) RETURN_IF_ERROR(TimeTogether(step * calls, calls, 1));
      for (size_t call = 0; !plan_.parallel.calls && call < calls; ++call) {
        RETURN_IF_ERROR(TimeAlone(step * calls + call, 1));
      }
    }
    ++repetition_;
    return absl::OkStatus();
  }

  // Refills the copies that were just used, so that they have left the cache again by their next
  // turn.
  void RestoreAfterRepetition() const {
    for (size_t index = 0; index < plan_.operands.size(); ++index) {
      const Operand& operand = plan_.operands[index];
      if (!operand.refilled) continue;
      // Steps that run at once on one copy may each reach cells that the first does not.
      const bool all = operand.copy_per_step || plan_.parallel.sum;
      for (size_t step = 1; all && step < plan_.steps.size(); ++step) {
        memory_.Refill(index, step, repetition_ - 1);
      }
      memory_.Refill(index, 0, repetition_ - 1);
    }
  }

  void RestoreBeforeStep(size_t step) const {
    for (size_t index = 0; index < plan_.operands.size(); ++index) {
      const Operand& operand = plan_.operands[index];
      if (operand.refilled && !operand.copy_per_step) memory_.Refill(index, step, repetition_);
    }
  }

  absl::Status TimeAlone(size_t index, int64_t count) {
    Invocation& invocation = invocations_[index];
    Mark(index, true);
    Time(plan_.calls[index].call, [&] { invocation.Repeat(count); });
    Mark(index, false);
    return CheckInfo(index);
  }

  // Runs `count` invocations from `first`, of which each thread takes `per_task` at a time.
  absl::Status TimeTogether(size_t first, size_t count, size_t per_task) {
    const std::function<void(size_t)> task = [&](size_t number) {
      const size_t begin = first + number * per_task;
      for (size_t index = begin; index < begin + per_task; ++index) {
        Mark(index, true);
        invocations_[index].Repeat(1);
        Mark(index, false);
      }
    };
    Time(0, [&] { pool_.Run(count / per_task, task); });
    for (size_t index = first; index < first + count; ++index) RETURN_IF_ERROR(CheckInfo(index));
    return absl::OkStatus();
  }

  template <typename Work>
  void Time(size_t part, const Work& work) {
    if (!recording_) return work();
    if (options_.before_timing) options_.before_timing();
    const auto start = options_.now();
    work();
    const nanoseconds taken = options_.now() - start;
    if (options_.after_timing) options_.after_timing(part);
    timing_.parts[part] += taken;
    timed_ += taken;
  }

  void Mark(size_t index, bool running) const {
    if (!options_.running.empty()) options_.running[index] = static_cast<std::byte>(running);
  }

  absl::Status CheckInfo(size_t index) const {
    const int32_t info = invocations_[index].info();
    if (info == 0) return absl::OkStatus();
    const std::string meaning =
        info < 0 ? absl::StrFormat(", so argument %d is wrong", -int64_t{info}) : "";
    return Error("%s returned info %d%s", Describe(plan_, plan_.calls[index]), info, meaning);
  }

  const Plan& plan_;
  const Memory& memory_;
  const ExecuteOptions& options_;
  std::vector<Invocation> invocations_;
  ThreadPool pool_;
  Timing timing_;
  nanoseconds timed_{0};
  int64_t repetition_ = 0;  // With those of the warm-up.
  bool recording_ = false;
};

}  // namespace

absl::StatusOr<Timing> Execute(const Plan& plan, const Library& library, const Memory& memory,
                               const ExecuteOptions& options) {
  std::vector<Function> functions;
  for (const std::string& kernel : plan.kernels) {
    ASSIGN_OR_RETURN(functions.emplace_back(), library.Find(kernel));
  }
  std::vector<Invocation> invocations;
  for (const PlannedCall& call : plan.calls) {
    ASSIGN_OR_RETURN(Invocation invocation,
                     Invocation::Prepare(plan, call, functions[call.call], memory));
    invocations.push_back(std::move(invocation));
  }
  return Executor(plan, memory, options, std::move(invocations)).Run();
}

}  // namespace benchsieve::kernel
