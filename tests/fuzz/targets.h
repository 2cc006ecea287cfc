// The fuzz targets: one for each family of parsers. docs/reference/limits.md says how to run them.
//
// A target takes any bytes. It runs no command, and opens no file outside a folder of its own.
// Refusing the bytes is fine. A fault is a crash, a sanitizer's report, or an error from `check`,
// which means that a promise of the parser was broken.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "text/status.h"

namespace benchsieve::fuzz {

using Seeds = std::vector<std::string>;

enum class Reply : uint8_t { kRefused, kAccepted };

struct Target {
  std::string_view name;
  std::function<absl::StatusOr<Reply>(std::string_view bytes)> check;
  std::function<Seeds()> seeds;  // From the project's files; the working folder must be its top.
  int least_accepted_seeds = 10;
};

Target BenchTarget();
Target QueryTarget();
Target ExpressionTarget();
Target SpecTarget();
Target HarnessTarget();
Target TableTarget();
Target SddfTarget();
// Each has the name that --from takes, and spends all its time on the readers of that harness.
std::vector<Target> OneHarnessTargets();

inline std::vector<Target> AllTargets() {
  std::vector<Target> targets = {BenchTarget(),   QueryTarget(), ExpressionTarget(), SpecTarget(),
                                 HarnessTarget(), TableTarget(), SddfTarget()};
  for (const Target& target : OneHarnessTargets()) targets.push_back(target);
  return targets;
}

}  // namespace benchsieve::fuzz
