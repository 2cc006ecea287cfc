// Facts about this machine.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace benchsieve {

// How many CPUs this process may run on.
size_t UsableCpus();

// The same, or fewer if its control group, as in a container, grants the time of fewer.
size_t CpusToKeepBusy();

// How many CPUs' worth of time the control groups of a process grant, rounded up; nothing if there
// is no limit. `membership` is the text of /proc/PID/cgroup, and `root` where the groups are.
std::optional<size_t> CpuQuota(std::string_view membership, const std::string& root);

// Spelled as `go test` spells them.
struct Machine {
  std::string goos;
  std::string goarch;
  std::string cpu;  // Empty if the system does not say.

  // As configuration, without what is unknown.
  std::vector<std::pair<std::string_view, std::string_view>> Settings() const;
};

Machine ThisMachine();

}  // namespace benchsieve
