#include "os/machine.h"

#include <sched.h>
#include <sys/utsname.h>

#include <algorithm>
#include <thread>

#include "io/source.h"
#include "text/number/parse.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve {
namespace {

std::optional<size_t> QuotaOfGroup(const std::string& folder, bool is_version_2) {
  const auto read = [&](const char* name) { return ReadFile(folder + name).value_or(""); };
  const std::string text = is_version_2
                               ? read("/cpu.max")
                               : Concat(read("/cpu.cfs_quota_us"), ' ', read("/cpu.cfs_period_us"));
  std::string_view fields = text;
  const ParsedNumber<int64_t> quota = ParseInteger(TakeField(fields));
  const ParsedNumber<int64_t> period = ParseInteger(TakeField(fields));
  if (!quota.ok() || !period.ok() || quota.value <= 0 || period.value <= 0) return std::nullopt;
  return (quota.value - 1) / period.value + 1;
}

}  // namespace

size_t UsableCpus() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(std::thread::hardware_concurrency(), 1U);
}

size_t CpusToKeepBusy() {
  const std::string membership = ReadFile("/proc/self/cgroup").value_or("");
  return std::min(UsableCpus(), CpuQuota(membership, "/sys/fs/cgroup").value_or(SIZE_MAX));
}

std::optional<size_t> CpuQuota(std::string_view membership, const std::string& root) {
  std::optional<size_t> least;
  for (const std::string_view line : Split(membership, '\n')) {
    const std::vector<std::string_view> fields = Split(line, ':');  // ID:CONTROLLERS:PATH
    if (fields.size() != 3) continue;
    const bool is_version_2 = fields[1].empty();
    if (!is_version_2 && std::ranges::count(Split(fields[1], ','), "cpu") == 0) continue;
    // The limits of all groups above hold too, and a container sees its own group at the top.
    std::string folder = is_version_2 ? root : root + "/cpu";
    for (const std::string_view name : Split(fields[2], '/')) {
      Append(folder, '/', name);
      const std::optional<size_t> quota = QuotaOfGroup(folder, is_version_2);
      if (quota && (!least || *quota < *least)) least = quota;
    }
  }
  return least;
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
