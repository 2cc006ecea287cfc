#include "io/machine.h"

#include <sched.h>
#include <sys/utsname.h>

#include <algorithm>
#include <thread>

#include "io/source.h"
#include "text/strings.h"

namespace benchsieve {

size_t UsableCpus() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(std::thread::hardware_concurrency(), 1U);
}

std::vector<std::pair<std::string_view, std::string_view>> Machine::Settings() const {
  if (cpu.empty()) return {{"goos", goos}, {"goarch", goarch}};
  return {{"goos", goos}, {"goarch", goarch}, {"cpu", cpu}};
}

Machine ThisMachine() {
  utsname system = {};
  uname(&system);
  Machine machine = {.goos = "linux", .goarch = system.machine};
  if (machine.goarch == "x86_64") machine.goarch = "amd64";
  if (machine.goarch == "aarch64") machine.goarch = "arm64";
  const std::string cpus = ReadFile("/proc/cpuinfo").value_or("");
  for (const std::string_view line : Split(cpus, '\n')) {
    if (!line.starts_with("model name")) continue;
    machine.cpu = Trim(line.substr(line.find(':') + 1));
    break;
  }
  return machine;
}

}  // namespace benchsieve
