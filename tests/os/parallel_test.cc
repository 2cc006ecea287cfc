#include "os/parallel.h"

#include <atomic>
#include <numeric>
#include <stdexcept>
#include <thread>

#include "gmock/gmock.h"

namespace benchsieve {
namespace {

// Long enough for all threads to start at once.
constexpr std::chrono::seconds kLongJob(1);

class Parallel : public testing::Test {
 protected:
  Parallel() { SetJobs(4); }
  ~Parallel() override { SetJobs(0); }

  // Sends the numbers below `count` through a pipeline, and returns those that were delivered.
  static std::vector<int> Deliver(int count, const std::function<void(int)>& work,
                                  const std::function<bool(int)>& go_on) {
    std::vector<int> delivered;
    int taken = 0;
    RunPipeline(kLongJob, [&](Pipeline& pipeline) {
      int item = 0;
      const auto take = [&] {
        item = taken++;
        return item < count;
      };
      const auto deliver = [&] {
        delivered.push_back(item);
        return go_on(item);
      };
      pipeline.Serve(
          take, [&] { work(item); }, deliver);
    });
    return delivered;
  }
};

TEST_F(Parallel, SharesEachIndexOutOnce) {
  for (const size_t count : {0, 1, 255, 100'000}) {
    std::vector<int> visits(count);
    ParallelFor(count, [&](Tasks& tasks) {
      while (const std::optional<size_t> index = tasks.Next()) ++visits[*index];
    });
    EXPECT_THAT(visits, testing::Each(1));
  }
}

TEST_F(Parallel, DeliversInOrderThoughALaterItemIsReadyFirst) {
  std::atomic<bool> second_is_ready = false;
  const auto work = [&](int item) {
    if (item == 1) second_is_ready = true;
    while (!second_is_ready) std::this_thread::yield();
  };
  std::vector<int> all(50);
  std::iota(all.begin(), all.end(), 0);
  EXPECT_EQ(Deliver(50, work, [](int) { return true; }), all);
}

TEST_F(Parallel, DeliversNothingAfterARefusal) {
  EXPECT_THAT(Deliver(
                  50, [](int) {}, [](int item) { return item < 2; }),
              testing::ElementsAre(0, 1, 2));
}

TEST_F(Parallel, ThrowsAgainWhatAnyThreadThrew) {
  const auto work = [](int item) {
    if (item == 7) throw std::bad_alloc();
  };
  EXPECT_THROW(Deliver(50, work, [](int) { return true; }), std::bad_alloc);
}

TEST_F(Parallel, OneJobStaysOnTheCallingThread) {
  SetJobs(1);
  const std::thread::id caller = std::this_thread::get_id();
  Deliver(
      50, [&](int) { EXPECT_EQ(std::this_thread::get_id(), caller); }, [](int) { return true; });
}

}  // namespace
}  // namespace benchsieve
