// Sends warnings to a stream such as standard error.
#pragma once

#include "io/output.h"
#include "io/spool.h"
#include "text/diagnostic.h"

namespace benchsieve {

// Prints warnings, one to a line, as they are released.
class WarningPrinter final : public Warnings {
 public:
  explicit WarningPrinter(Output& out) : out_(out) {}

  void Add(const Diagnostic& warning) override {
    const char* const prefix = warning.path.empty() ? "benchsieve: " : "";
    held_.Append(prefix + Printable(warning.ToString()) + '\n');
  }

  void Release() override {
    held_.MoveTo(out_);
    out_.Flush().IgnoreError();  // The output keeps its failure for its owner.
  }

  void Discard() override { held_.Clear(); }

 private:
  Output& out_;
  Spool held_;
};

}  // namespace benchsieve
