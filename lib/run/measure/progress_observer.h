// Lets the command show messages and progress during a run, since the library never prints.
#pragma once

#include <optional>
#include <string>

#include "run/process/supervisor.h"

namespace benchsieve::run {

class ProgressObserver {
 public:
  virtual ~ProgressObserver() = default;

  virtual void Say(const std::string& message) = 0;
  // `state` is a few words, such as `round 3`. `left` is an upper bound if `may_end_early`.
  virtual void Progress(const std::string& state, Seconds spent, std::optional<Seconds> left,
                        bool may_end_early) = 0;
};

}  // namespace benchsieve::run
