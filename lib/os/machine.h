// Describes the machine that this process runs on: its system, its CPU, and how many CPUs it may
// use.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace benchsieve {

// How many CPUs this process may run on.
size_t UsableCpus();

// Returns UsableCpus, or fewer if the process's control group, as in a container, has a CPU quota.
size_t CpusToKeepBusy();

// How many CPUs' worth of time the control groups of a process grant, rounded up; nothing if there
// is no limit. `membership` is the text of /proc/PID/cgroup, and `root` where the groups are.
std::optional<size_t> CpuQuota(std::string_view membership, const std::string& root);

// The values are spelled as `go test` spells them.
struct Machine {
  std::string goos;
  std::string goarch;
  std::string cpu;  // Empty if the system does not say.

  // Returns the known values as a result's configuration.
  std::vector<std::pair<std::string_view, std::string_view>> Settings() const;
};

Machine ThisMachine();

}  // namespace benchsieve
