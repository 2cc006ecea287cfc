#pragma once

#include <span>
#include <string>

#include "cmd/flags.h"
#include "cmd/spec_flags.h"
#include "input/read.h"

namespace benchsieve {

// The flags that say how to read inputs. Every command that reads results has them.
class InputFlags {
 public:
  void Declare(Flags& flags);

  // Fails if the flags are bad, before any input is read.
  absl::StatusOr<ReadOptions> Options() const;

 private:
  ReadOptions options_;
  std::string spec_;
  SpecFlags spec_flags_;
};

}  // namespace benchsieve
