// Facts about this machine.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace benchsieve {

// How many CPUs this process may run on.
size_t UsableCpus();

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
