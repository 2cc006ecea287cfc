// Runs work on several threads, with results that do not depend on their number.
//
// Work starts on the calling thread, and more threads start one by one for as long as it lasts, so
// a small job starts none. All threads have ended when a call returns. If one of them threw an
// exception, the call rethrows it.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>

namespace benchsieve {

// Sets the most threads that one call below uses, for the whole process. The default, 0, means as
// many as the process has CPUs to use.
void SetJobs(size_t jobs);

// Hands each index to one thread.
class Tasks {
 public:
  virtual std::optional<size_t> Next() = 0;

 protected:
  ~Tasks() = default;
};

// Runs `worker` once on each thread, to share out the indexes below `count`.
//
//   ParallelFor(rows.size(), [&](Tasks& tasks) {
//     Scratch scratch;
//     while (const auto row = tasks.Next()) results[*row] = Compute(rows[*row], scratch);
//   });
void ParallelFor(size_t count, const std::function<void(Tasks&)>& worker);

class Pipeline {
 public:
  // Takes an item, works on it and delivers it, again and again. Threads take in turns, and deliver
  // in the order in which they took; only their work overlaps. When `take` returns false, the items
  // under way are still delivered. When `deliver` does, they are not.
  virtual void Serve(const std::function<bool()>& take, const std::function<void()>& work,
                     const std::function<bool()>& deliver) = 0;

 protected:
  ~Pipeline() = default;
};

// Runs `worker` once on each thread. The worker holds the storage for one item, and calls Serve.
// `expected` is a guess at the whole job's time. It lets threads start at once where items are few
// and long.
void RunPipeline(std::chrono::microseconds expected, const std::function<void(Pipeline&)>& worker);

}  // namespace benchsieve
