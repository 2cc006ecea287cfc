#pragma once

#include <string>

#include "cmd/flags.h"
#include "extract/spec.h"

namespace benchsieve {

// The flags that go with a spec, whether `extract` or `--spec` names it.
struct SpecFlags {
  void Declare(Flags& flags);

  // The first of these flags that was given, such as `--test`, or an empty text.
  std::string_view FirstGiven() const;

  extract::SpecOptions options;
  std::string directory;
};

}  // namespace benchsieve
