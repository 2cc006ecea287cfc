#pragma once

#include <atomic>
#include <barrier>
#include <functional>
#include <thread>
#include <vector>

namespace benchsieve::kernel {

// Threads that wait for tasks, so that starting them is no part of the time that the tasks take.
class Team {
 public:
  // The calling thread is one of the `size`. REQUIRES: size >= 1.
  explicit Team(size_t size);
  ~Team();

  // Calls task(0) to task(count - 1), and returns when all have returned.
  void Run(size_t count, const std::function<void(size_t)>& task);

 private:
  void Work();

  std::barrier<> barrier_;
  const std::function<void(size_t)>* task_ = nullptr;  // Null sends the threads home.
  size_t count_ = 0;
  std::atomic<size_t> next_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace benchsieve::kernel
