#include "run/workloads/timed_batch.h"

#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <deque>

#include "os/counters.h"
#include "run/process/launcher.h"

namespace benchsieve::run {
namespace {

// A report is an array of doubles: this head, and then the figures and counts of each timing.
enum Head : uint8_t { kFailedProgram, kWaitStatus, kHeadSize };
enum Figure : uint8_t { kWall, kUser, kSystem, kPeak, kFigureCount };

double Nanoseconds(timeval time) {
  return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_usec) * 1e3;
}

class BatchRunner {
 public:
  BatchRunner(const TimedBatch& batch, const Counters& counters)
      : batch_(batch),
        counters_(counters),
        calls_(batch.ok_exits.size()),
        parallel_(batch.parallel_steps || batch.parallel_calls),
        width_(kFigureCount + batch.counters.size()),
        report_(kHeadSize + width_ * (parallel_ ? 1 : 1 + calls_)),
        counted_(batch.counters.size()),
        started_in_step_(batch.programs.size() / calls_),
        finished_in_step_(started_in_step_.size()) {
    report_[kFailedProgram] = -1;
    for (const auto& arguments : batch.programs) programs_.emplace_back(arguments);
  }

  absl::StatusOr<std::vector<double>> Run() {
    const auto start = std::chrono::steady_clock::now();
    for (size_t step = 0; step < (batch_.parallel_steps ? started_in_step_.size() : 1); ++step)
      Release(step);
    while (!ready_.empty() || launcher_.running() > 0) {
      if (!ready_.empty() && launcher_.running() < batch_.most_at_once) {
        StartNext();
        continue;
      }
      const ProgramExit finished = launcher_.AwaitOne();
      const JobResult result = JobResult::OfWaitStatus(finished.wait_status);
      if (result.kind != JobResult::Kind::kExited ||
          !batch_.ok_exits[finished.tag % calls_].contains(result.code)) {
        return std::vector<double>{static_cast<double>(finished.tag),
                                   static_cast<double>(finished.wait_status)};
      }
      RETURN_IF_ERROR(Add(finished));
      Advance(finished.tag / calls_);
    }
    if (parallel_) {
      report_[size_t{kHeadSize} + kWall] =
          std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start)
              .count();
    }
    return report_;
  }

 private:
  // Makes the step's next call ready, or all its calls if they run at once.
  void Release(size_t step) {
    size_t& started = started_in_step_[step];
    for (const size_t end = batch_.parallel_calls ? calls_ : started + 1; started < end;
         ++started) {
      ready_.push_back(step * calls_ + started);
    }
  }

  void Advance(size_t step) {
    if (++finished_in_step_[step] < calls_) {
      Release(step);
    } else if (!batch_.parallel_steps && step + 1 < started_in_step_.size()) {
      Release(step + 1);
    }
  }

  void StartNext() {
    const size_t index = ready_.front();
    ready_.pop_front();
    if (!batch_.outputs.empty()) dup2(batch_.outputs[index], STDOUT_FILENO);
    launcher_.Start(programs_[index], index);
  }

  absl::Status Add(const ProgramExit& finished) {
    ASSIGN_OR_RETURN(const std::vector<double> counts, counters_.Read());
    for (size_t line = 0; line < (parallel_ ? 1 : 2); ++line) {
      double* const figures = &report_[kHeadSize + line * (1 + finished.tag % calls_) * width_];
      figures[kWall] += static_cast<double>(finished.wall.count());
      figures[kUser] += Nanoseconds(finished.usage.ru_utime);
      figures[kSystem] += Nanoseconds(finished.usage.ru_stime);
      figures[kPeak] =
          std::max(figures[kPeak], 1024 * static_cast<double>(finished.usage.ru_maxrss));
      for (size_t i = 0; i < counts.size(); ++i)
        figures[kFigureCount + i] += counts[i] - counted_[i];
    }
    counted_ = counts;
    return absl::OkStatus();
  }

  const TimedBatch& batch_;
  const Counters& counters_;
  size_t calls_;
  bool parallel_;
  size_t width_;
  std::vector<double> report_;
  std::vector<double> counted_;
  std::vector<size_t> started_in_step_, finished_in_step_;
  std::vector<Program> programs_;
  std::deque<size_t> ready_;
  Launcher launcher_;
};

absl::StatusOr<std::vector<double>> Measure(const TimedBatch& batch) {
  ASSIGN_OR_RETURN(const Counters counters,
                   Counters::Open(batch.counters, Counters::Start::kAtExec));
  return BatchRunner(batch, counters).Run();
}

}  // namespace

int RunTimedBatch(const TimedBatch& batch, int report) {
  const absl::StatusOr<std::vector<double>> numbers = Measure(batch);
  if (!numbers.ok()) {
    WriteAll(STDERR_FILENO, MessageOf(numbers.status()) + '\n');
    return 1;
  }
  return WriteAll(report, {reinterpret_cast<const char*>(numbers->data()),
                           numbers->size() * sizeof(double)})
             ? 0
             : 1;
}

BatchReport ParseBatchReport(const TimedBatch& batch, std::string_view report) {
  std::vector<double> numbers(std::max<size_t>(report.size() / sizeof(double), kHeadSize));
  std::memcpy(numbers.data(), report.data(), report.size() / sizeof(double) * sizeof(double));
  BatchReport parsed;
  if (numbers[kFailedProgram] >= 0) {
    parsed.failure.emplace(static_cast<size_t>(numbers[kFailedProgram]),
                           JobResult::OfWaitStatus(static_cast<int>(numbers[kWaitStatus])));
  }
  const size_t width = kFigureCount + batch.counters.size();
  for (std::span rest = std::span(numbers).subspan(kHeadSize); rest.size() >= width;
       rest = rest.subspan(width)) {
    parsed.timings.push_back(
        {.ns = rest[kWall],
         .others = {{"user-ns/op", rest[kUser]},
                    {"sys-ns/op", rest[kSystem]},
                    {"peak-RSS-bytes", rest[kPeak]}},
         .counts = {rest.begin() + kFigureCount, rest.begin() + static_cast<ptrdiff_t>(width)}});
  }
  return parsed;
}

}  // namespace benchsieve::run
