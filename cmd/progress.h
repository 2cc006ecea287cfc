#pragma once

#include <string>

#include "io/output.h"
#include "run/workspace.h"

namespace benchsieve {

// Tells of a run on standard error: messages always, and on a terminal a bar below them.
class ProgressPrinter final : public run::Observer {
 public:
  ProgressPrinter(FileOutput& err, bool shows_bar) : err_(err), shows_bar_(shows_bar) {}
  ProgressPrinter(const ProgressPrinter&) = delete;
  ProgressPrinter& operator=(const ProgressPrinter&) = delete;
  ~ProgressPrinter() override { ClearBar(); }

  void Say(const std::string& message) override;
  void Progress(int64_t round, run::Seconds spent, std::optional<run::Seconds> left,
                bool may_end_early) override;

  void ClearBar() { Draw(""); }

 private:
  void Draw(const std::string& bar);

  FileOutput& err_;
  bool shows_bar_;
  std::string bar_;
  run::Seconds drawn_at_{-1};
};

}  // namespace benchsieve
