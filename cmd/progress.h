#pragma once

#include <string>

#include "cmd/status_line.h"
#include "io/output.h"
#include "run/measure/progress_observer.h"

namespace benchsieve {

// Shows a run on standard error. Messages are always printed, and a terminal also gets a progress
// bar below them.
class ProgressPrinter final : public run::ProgressObserver {
 public:
  ProgressPrinter(FileOutput& err, bool shows_bar) : err_(err), shows_bar_(shows_bar) {}

  void Say(const std::string& message) override;
  void Progress(const std::string& state, run::Seconds spent, std::optional<run::Seconds> left,
                bool may_end_early) override;

  void ClearBar() { line_.Clear(); }

 private:
  FileOutput& err_;
  bool shows_bar_;
  StatusLine line_;
  run::Seconds drawn_at_{-1};
};

}  // namespace benchsieve
