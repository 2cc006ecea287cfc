#include "kernel/memory_sizes.h"

#include <unistd.h>

#include <algorithm>

#include "io/source.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::kernel {
namespace {

// This is assumed if the system does not say. Too large a guess costs only memory.
constexpr int64_t kGuessedCacheBytes = int64_t{64} << 20;

// Reads a size such as `32768K` or `1048576` from a file of /sys. Returns 0 if there is none.
int64_t BytesIn(const std::string& path) {
  const std::string text = ReadFile(path).value_or("");
  std::string_view digits = Trim(text);
  const bool kibibytes = digits.ends_with('K');
  digits.remove_suffix(kibibytes ? 1 : 0);
  const ParsedNumber<int64_t> number = ParseInteger(digits);
  return number.ok() ? number.value * (kibibytes ? 1024 : 1) : 0;
}

}  // namespace

MemorySizes MachineMemorySizes() {
  MemorySizes sizes = {.memory_bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)};
  if (const int64_t container_limit = BytesIn("/sys/fs/cgroup/memory.max"); container_limit > 0) {
    sizes.memory_bytes = std::min(sizes.memory_bytes, container_limit);
  }
  for (int index = 0; index < 8; ++index) {
    const std::string path = absl::StrFormat("/sys/devices/system/cpu/cpu0/cache/index%d", index);
    sizes.cache_bytes = std::max(sizes.cache_bytes, BytesIn(path + "/size"));
  }
  if (sizes.cache_bytes == 0) sizes.cache_bytes = kGuessedCacheBytes;
  return sizes;
}

}  // namespace benchsieve::kernel
