#include "cmd/progress.h"

#include <unistd.h>

#include <cmath>

#include "text/strings.h"

namespace benchsieve {

void ProgressPrinter::Say(const std::string& message) {
  ClearBar();
  err_.Write(Concat("benchsieve: ", Printable(message, /*keep_line_feeds=*/true), '\n'));
  err_.Flush().IgnoreError();  // The output keeps its failure for its owner.
}

void ProgressPrinter::Progress(int64_t round, run::Seconds spent, std::optional<run::Seconds> left,
                               bool may_end_early) {
  // A terminal that is busy drawing disturbs what is measured.
  if (!shows_bar_ || (!bar_.empty() && spent - drawn_at_ < run::Seconds(0.2))) return;
  drawn_at_ = spent;
  constexpr size_t kWidth = 30;
  const double fraction = left && spent.count() > 0 ? spent / (spent + *left) : 0;
  const auto filled = static_cast<size_t>(fraction * kWidth);
  std::string bar = absl::StrFormat("[%s%s] round %d", std::string(filled, '#'),
                                    std::string(kWidth - filled, '.'), round);
  if (left) {
    const auto seconds = static_cast<int64_t>(std::ceil(left->count()));
    absl::StrAppendFormat(&bar, ", %s %d:%02d left", may_end_early ? "at most" : "about",
                          seconds / 60, seconds % 60);
  }
  Draw(bar);
}

// FileOutput would show these control characters, and not obey them.
void ProgressPrinter::Draw(const std::string& bar) {
  if (bar != bar_) WriteAll(STDERR_FILENO, Concat('\r', bar, "\x1b[K"));
  bar_ = bar;
}

}  // namespace benchsieve
