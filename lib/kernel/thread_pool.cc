#include "kernel/thread_pool.h"

namespace benchsieve::kernel {

ThreadPool::ThreadPool(size_t size) : barrier_(static_cast<ptrdiff_t>(size)) {
  while (threads_.size() + 1 < size) {
    threads_.emplace_back([this] {
      for (barrier_.arrive_and_wait(); task_ != nullptr; barrier_.arrive_and_wait()) Work();
    });
  }
}

ThreadPool::~ThreadPool() {
  task_ = nullptr;
  barrier_.arrive_and_wait();
}

void ThreadPool::Run(size_t count, const std::function<void(size_t)>& task) {
  task_ = &task;
  count_ = count;
  next_ = 0;
  barrier_.arrive_and_wait();
  Work();
}

void ThreadPool::Work() {
  for (size_t index = next_++; index < count_; index = next_++) (*task_)(index);
  barrier_.arrive_and_wait();
}

}  // namespace benchsieve::kernel
