// Reads performance counters, such as cycles and cache misses.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/descriptor.h"

namespace benchsieve {

// Counts events in this process and in the threads and children that it starts from now on,
// through Linux's perf_event_open.
//
//   ASSIGN_OR_RETURN(Counters counters, Counters::Open(names, Counters::Start::kByHand));
//   counters.Enable();
//   Work();
//   counters.Disable();
//   ASSIGN_OR_RETURN(const std::vector<double> counts, counters.Read());
class Counters {
 public:
  enum class Start : uint8_t {
    kByHand,
    kAtExec,  // Only in children, each from the moment that it runs its own program.
  };

  // A name is one of perf's generic events, one of a few PAPI presets, or a raw `rNNNN`.
  static absl::Status CheckName(std::string_view name);

  // An error names the counter that this machine lacks or forbids.
  static absl::StatusOr<Counters> Open(std::span<const std::string> names, Start start);

  void Enable() const;
  void Disable() const;

  // The totals so far, scaled up if the hardware was shared between counters. A counter that
  // never had its turn is an error, and not 0.
  absl::StatusOr<std::vector<double>> Read() const;

 private:
  std::vector<std::pair<std::string, Descriptor>> counters_;
};

}  // namespace benchsieve
