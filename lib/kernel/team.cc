#include "kernel/team.h"

namespace benchsieve::kernel {

Team::Team(size_t size) : barrier_(static_cast<ptrdiff_t>(size)) {
  while (threads_.size() + 1 < size) {
    threads_.emplace_back([this] {
      for (barrier_.arrive_and_wait(); task_ != nullptr; barrier_.arrive_and_wait()) Work();
    });
  }
}

Team::~Team() {
  task_ = nullptr;
  barrier_.arrive_and_wait();
}

void Team::Run(size_t count, const std::function<void(size_t)>& task) {
  task_ = &task;
  count_ = count;
  next_ = 0;
  barrier_.arrive_and_wait();
  Work();
}

void Team::Work() {
  for (size_t index = next_++; index < count_; index = next_++) (*task_)(index);
  barrier_.arrive_and_wait();
}

}  // namespace benchsieve::kernel
