// In a history, a benchmark that fails does so at hundreds of commits. One warning is enough.
#pragma once

#include <set>
#include <string>

#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve {

// Passes on each message for the first file that has it. `out` must outlive it.
class FirstWarnings final : public Warnings {
 public:
  explicit FirstWarnings(Warnings& out) : out_(out) {}

  void Add(const Diagnostic& warning) override {
    if (seen_.insert(warning.message).second) return out_.Add(warning);
    ++repeats_;
  }
  void Release() override { out_.Release(); }
  void Discard() override { out_.Discard(); }

  // Call it after the last file.
  void CountTheRest() {
    if (repeats_ == 0) return;
    out_.Add({.message = Concat("later files repeat these warnings ", Counted(repeats_, "time"))});
    out_.Release();
  }

 private:
  Warnings& out_;
  std::set<std::string> seen_;
  size_t repeats_ = 0;
};

}  // namespace benchsieve
