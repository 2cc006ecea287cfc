#include "cmd/reading_bar.h"

#include "absl/strings/str_format.h"

namespace benchsieve {

void ReadingBar::Advance(size_t bytes, std::optional<size_t> total) {
  const Clock::time_point now = Clock::now();
  if (now < (line_.is_clear() ? first_due_ : next_due_)) return;
  next_due_ = now + std::chrono::milliseconds(100);
  const double megabytes = static_cast<double>(bytes) / 1e6;
  if (total.value_or(0) > 0) {
    const double all = static_cast<double>(*total) / 1e6;
    line_.Draw(
        absl::StrFormat("%s read %.0f of %.0f MB", ProgressBar(megabytes / all), megabytes, all));
  } else if (megabytes >= 1) {
    // A slow pipe with less than that is a harness at work, which may use the terminal itself.
    line_.Draw(absl::StrFormat("read %.0f MB", megabytes));
  }
}

}  // namespace benchsieve
