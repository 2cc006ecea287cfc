#include "os/parallel.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "os/machine.h"

namespace benchsieve {
namespace {

std::atomic<size_t> wanted_jobs = 0;

size_t Jobs() {
  if (const size_t jobs = wanted_jobs; jobs > 0) return jobs;
  static const size_t cpus = CpusToKeepBusy();
  return cpus;
}

// Owns the threads of one call, and starts more of them the longer the work lasts.
class ThreadGroup {
 public:
  // `work` is told whether it runs on the calling thread, which alone may call AddThreads.
  ThreadGroup(std::chrono::microseconds head_start,
              std::function<void(ThreadGroup&, bool is_caller)> work)
      : work_(std::move(work)), start_(Clock::now() - head_start) {}

  void Run() {
    Try([&] { work_(*this, true); });
    for (std::thread& thread : threads_) thread.join();
    if (failure_) std::rethrow_exception(failure_);
  }

  void AddThreads(size_t most_threads) {
    // Several times what it costs to start a thread.
    constexpr std::chrono::microseconds kWorkPerThread(300);
    if (complete_) return;
    const auto wanted = static_cast<size_t>((Clock::now() - start_) / kWorkPerThread);
    while (!complete_ && threads_.size() < wanted) {
      complete_ = threads_.size() + 1 >= std::min(most_threads, Jobs()) || !StartThread();
    }
  }

  template <typename Step>
  void Try(const Step& step) {
    try {
      step();
    } catch (...) {
      if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
  }

  bool failed() const { return failed_; }

 private:
  using Clock = std::chrono::steady_clock;

  // The work gets done without it, if the system has no thread to spare.
  bool StartThread() {
    try {
      threads_.emplace_back([this] { Try([&] { work_(*this, false); }); });
      return true;
    } catch (const std::system_error&) {
      return false;
    }
  }

  std::function<void(ThreadGroup&, bool)> work_;
  Clock::time_point start_;
  std::vector<std::thread> threads_;
  bool complete_ = false;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
};

// Claims neighbouring indexes together, so that threads seldom write to the same cache line.
class ClaimedTasks final : public Tasks {
 public:
  ClaimedTasks(size_t count, std::atomic<size_t>& unclaimed, ThreadGroup& group, bool is_caller)
      : count_(count), unclaimed_(unclaimed), group_(group), is_caller_(is_caller) {}

  std::optional<size_t> Next() override {
    if (next_ >= end_) {
      const size_t claim = std::clamp<size_t>(count_ / 256, 1, 64);
      next_ = unclaimed_.fetch_add(claim);
      end_ = std::min(count_, next_ + claim);
      if (next_ >= end_ || group_.failed()) return std::nullopt;
      if (is_caller_ && end_ < count_) group_.AddThreads(count_);
    }
    return next_++;
  }

 private:
  size_t count_;
  std::atomic<size_t>& unclaimed_;
  ThreadGroup& group_;
  bool is_caller_;
  size_t next_ = 0;
  size_t end_ = 0;
};

// Lets threads through one at a time, in the order of their tickets.
class TicketLock {
 public:
  void Enter(size_t ticket) {
    // Most waits are shorter than falling asleep and being woken.
    constexpr int kMostYields = 200;
    for (int yields = 0; yields < kMostYields; ++yields) {
      if (turn_ == ticket) return;
      std::this_thread::yield();
    }
    std::unique_lock lock(mutex_);
    turned_.wait(lock, [&] { return turn_ == ticket; });
  }

  void Leave() {
    const std::lock_guard lock(mutex_);
    ++turn_;
    turned_.notify_all();
  }

 private:
  std::atomic<size_t> turn_ = 0;
  std::mutex mutex_;
  std::condition_variable turned_;
};

struct PipelineState {
  std::atomic<size_t> tickets = 0;
  TicketLock taking, delivering;
  std::atomic<bool> exhausted = false;
  std::atomic<bool> refused = false;
};

class PipelineWorker final : public Pipeline {
 public:
  PipelineWorker(PipelineState& state, ThreadGroup& group, bool is_caller)
      : state_(state), group_(group), is_caller_(is_caller) {}

  // Whatever happens, each ticket passes both locks, or later ones would wait for ever.
  void Serve(const std::function<bool()>& take, const std::function<void()>& work,
             const std::function<bool()>& deliver) override {
    for (bool taken = true; taken;) {
      const size_t ticket = state_.tickets++;
      taken = false;
      state_.taking.Enter(ticket);
      if (!state_.exhausted) UnlessStopped([&] { taken = take(); });
      state_.exhausted = !taken;
      state_.taking.Leave();

      // With more threads than this, they would only queue at the locks.
      constexpr size_t kMostUseful = 8;
      if (taken && is_caller_) UnlessStopped([&] { group_.AddThreads(kMostUseful); });
      if (taken) UnlessStopped(work);

      state_.delivering.Enter(ticket);
      if (taken) UnlessStopped([&] { state_.refused = !deliver(); });
      state_.delivering.Leave();
    }
  }

 private:
  template <typename Step>
  void UnlessStopped(const Step& step) {
    if (!state_.refused && !group_.failed()) group_.Try(step);
  }

  PipelineState& state_;
  ThreadGroup& group_;
  bool is_caller_;
};

}  // namespace

void SetJobs(size_t jobs) { wanted_jobs = jobs; }

void ParallelFor(size_t count, const std::function<void(Tasks&)>& worker) {
  std::atomic<size_t> unclaimed = 0;
  ThreadGroup({}, [&](ThreadGroup& group, bool is_caller) {
    ClaimedTasks tasks(count, unclaimed, group, is_caller);
    worker(tasks);
  }).Run();
}

void RunPipeline(std::chrono::microseconds expected, const std::function<void(Pipeline&)>& worker) {
  PipelineState state;
  ThreadGroup(expected, [&](ThreadGroup& group, bool is_caller) {
    PipelineWorker pipeline(state, group, is_caller);
    worker(pipeline);
  }).Run();
}

}  // namespace benchsieve
