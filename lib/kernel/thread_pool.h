// Keeps threads waiting for tasks, so that the time to start them is not measured with the tasks.
#pragma once

#include <atomic>
#include <barrier>
#include <functional>
#include <thread>
#include <vector>

namespace benchsieve::kernel {

class ThreadPool {
 public:
  // The calling thread is one of the `size`. REQUIRES: size >= 1.
  explicit ThreadPool(size_t size);
  ~ThreadPool();

  // Calls task(0) to task(count - 1), and returns when all have returned.
  void Run(size_t count, const std::function<void(size_t)>& task);

 private:
  void Work();

  std::barrier<> barrier_;
  const std::function<void(size_t)>* task_ = nullptr;  // Null tells the threads to end.
  size_t count_ = 0;
  std::atomic<size_t> next_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace benchsieve::kernel
