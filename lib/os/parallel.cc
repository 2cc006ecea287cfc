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

// The threads of one call.
class Crew {
 public:
  // `work` is told whether it runs on the calling thread, which alone may call Recruit.
  Crew(std::chrono::microseconds head_start, std::function<void(Crew&, bool leads)> work)
      : work_(std::move(work)), start_(Clock::now() - head_start) {}

  void Run() {
    Try([&] { work_(*this, true); });
    for (std::thread& helper : helpers_) helper.join();
    if (failure_) std::rethrow_exception(failure_);
  }

  void Recruit(size_t most_threads) {
    // Several times what it costs to start a thread.
    constexpr std::chrono::microseconds kWorkPerHelper(300);
    if (complete_) return;
    const auto deserved = static_cast<size_t>((Clock::now() - start_) / kWorkPerHelper);
    while (!complete_ && helpers_.size() < deserved) {
      complete_ = helpers_.size() + 1 >= std::min(most_threads, Jobs()) || !StartHelper();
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
  bool StartHelper() {
    try {
      helpers_.emplace_back([this] { Try([&] { work_(*this, false); }); });
      return true;
    } catch (const std::system_error&) {
      return false;
    }
  }

  std::function<void(Crew&, bool)> work_;
  Clock::time_point start_;
  std::vector<std::thread> helpers_;
  bool complete_ = false;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
};

// Claims neighbouring indexes together, so that threads seldom write to the same cache line.
class ClaimedTasks final : public Tasks {
 public:
  ClaimedTasks(size_t count, std::atomic<size_t>& unclaimed, Crew& crew, bool leads)
      : count_(count), unclaimed_(unclaimed), crew_(crew), leads_(leads) {}

  std::optional<size_t> Next() override {
    if (next_ >= end_) {
      const size_t claim = std::clamp<size_t>(count_ / 256, 1, 64);
      next_ = unclaimed_.fetch_add(claim);
      end_ = std::min(count_, next_ + claim);
      if (next_ >= end_ || crew_.failed()) return std::nullopt;
      if (leads_ && end_ < count_) crew_.Recruit(count_);
    }
    return next_++;
  }

 private:
  size_t count_;
  std::atomic<size_t>& unclaimed_;
  Crew& crew_;
  bool leads_;
  size_t next_ = 0;
  size_t end_ = 0;
};

// Lets threads through one at a time, in the order of their tickets.
class Turnstile {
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
  Turnstile taking, delivering;
  std::atomic<bool> exhausted = false;
  std::atomic<bool> refused = false;
};

class PipelineSeat final : public Pipeline {
 public:
  PipelineSeat(PipelineState& state, Crew& crew, bool leads)
      : state_(state), crew_(crew), leads_(leads) {}

  // Whatever happens, each ticket passes both turnstiles, or later ones would wait for ever.
  void Serve(const std::function<bool()>& take, const std::function<void()>& work,
             const std::function<bool()>& deliver) override {
    for (bool taken = true; taken;) {
      const size_t ticket = state_.tickets++;
      taken = false;
      state_.taking.Enter(ticket);
      if (!state_.exhausted) UnlessStopped([&] { taken = take(); });
      state_.exhausted = !taken;
      state_.taking.Leave();

      // With more threads than this, they would only queue at the turnstiles.
      constexpr size_t kMostUseful = 8;
      if (taken && leads_) UnlessStopped([&] { crew_.Recruit(kMostUseful); });
      if (taken) UnlessStopped(work);

      state_.delivering.Enter(ticket);
      if (taken) UnlessStopped([&] { state_.refused = !deliver(); });
      state_.delivering.Leave();
    }
  }

 private:
  template <typename Step>
  void UnlessStopped(const Step& step) {
    if (!state_.refused && !crew_.failed()) crew_.Try(step);
  }

  PipelineState& state_;
  Crew& crew_;
  bool leads_;
};

}  // namespace

void SetJobs(size_t jobs) { wanted_jobs = jobs; }

void ShareOut(size_t count, const std::function<void(Tasks&)>& worker) {
  std::atomic<size_t> unclaimed = 0;
  Crew({}, [&](Crew& crew, bool leads) {
    ClaimedTasks tasks(count, unclaimed, crew, leads);
    worker(tasks);
  }).Run();
}

void RunPipeline(std::chrono::microseconds expected, const std::function<void(Pipeline&)>& worker) {
  PipelineState state;
  Crew(expected, [&](Crew& crew, bool leads) {
    PipelineSeat seat(state, crew, leads);
    worker(seat);
  }).Run();
}

}  // namespace benchsieve
