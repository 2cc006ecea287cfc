#include "extract/ready_specs.h"

namespace benchsieve::extract {

std::span<const ReadySpec> ReadySpecs() {
  static constexpr ReadySpec kSpecs[] = {
#include "ready_specs.inc"  // Made from ready/*.yaml by cmake/embed.cmake.
  };
  return kSpecs;
}

}  // namespace benchsieve::extract
