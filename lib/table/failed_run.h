#pragma once

#include <string_view>

#include "record/name.h"
#include "record/record.h"
#include "text/strings.h"

namespace benchsieve {

// A failure with the input that told of it. It points into a SampleStore.
struct FailedRun {
  std::string_view path;
  const Failure* failure = nullptr;

  // Without `Benchmark`, like every other name. Empty for a panic or a package.
  std::string_view Name() const {
    std::string_view name = failure->name;
    ConsumePrefix(name, kNamePrefix);
    return name;
  }
};

}  // namespace benchsieve
