#include "cmd/progress.h"

#include <cmath>

#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve {

void ProgressPrinter::Say(const std::string& message) {
  ClearBar();
  err_.Write(Concat("benchsieve: ", Printable(message, /*keep_line_feeds=*/true), '\n'));
  err_.Flush().IgnoreError();  // The output keeps its failure for its owner.
}

void ProgressPrinter::Progress(const std::string& state, run::Seconds spent,
                               std::optional<run::Seconds> left, bool may_end_early) {
  // A terminal that is busy drawing disturbs what is measured.
  if (!shows_bar_ || (!line_.is_clear() && spent - drawn_at_ < run::Seconds(0.2))) return;
  drawn_at_ = spent;
  const double fraction = left && spent.count() > 0 ? spent / (spent + *left) : 0;
  std::string bar = Concat(ProgressBar(fraction), ' ', state);
  if (left) {
    const auto seconds = static_cast<int64_t>(std::ceil(left->count()));
    absl::StrAppendFormat(&bar, ", %s %d:%02d left", may_end_early ? "at most" : "about",
                          seconds / 60, seconds % 60);
  }
  line_.Draw(bar);
}

}  // namespace benchsieve
