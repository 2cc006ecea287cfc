#pragma once

#include <chrono>

#include "cmd/status_line.h"
#include "input/progress.h"

namespace benchsieve {

// A bar on the terminal, once reading has taken a second.
class ReadingBar final : public ReadObserver {
 public:
  void Advance(size_t bytes, std::optional<size_t> total) override;
  void Pause() override { line_.Clear(); }

 private:
  using Clock = std::chrono::steady_clock;

  StatusLine line_;
  Clock::time_point first_due_ = Clock::now() + std::chrono::seconds(1);
  Clock::time_point next_due_;
};

}  // namespace benchsieve
