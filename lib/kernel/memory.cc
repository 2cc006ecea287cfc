#include "kernel/memory.h"

#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <limits>

#include "io/source.h"
#include "text/diagnostic.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::kernel {
namespace {

// The finaliser of SplitMix64. Having no state, it gives a cell and its mirror image one value
// without reading across the columns.
uint64_t Mix(uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

uint64_t SeedOf(std::string_view name) {
  uint64_t seed = 1;
  for (const char c : name) seed = Mix(seed + static_cast<unsigned char>(c));
  return seed;
}

template <typename Number>
Number RandomPart(uint64_t seed, int64_t row, int64_t col, int64_t rows) {
  const uint64_t bits = Mix(seed + static_cast<uint64_t>(row) + (static_cast<uint64_t>(col) << 34));
  using Limits = std::numeric_limits<Number>;
  if constexpr (std::is_same_v<Number, char>) {
    return static_cast<char>('a' + bits % 26);
  } else if constexpr (Limits::is_integer) {
    return static_cast<Number>(bits % std::min<int64_t>(rows, Limits::max()));
  } else {
    return static_cast<Number>(static_cast<int64_t>(bits >> (64 - Limits::digits))) /
           static_cast<Number>(int64_t{1} << Limits::digits);
  }
}

// Hermitian if complex. Off the diagonal the real parts move an eigenvalue by less than rows / 2,
// and so do imaginary parts within 1/2 of zero.
template <typename Number>
void FillSpd(Number* column, int64_t col, int64_t rows, int64_t parts, uint64_t seed) {
  for (int64_t row = 0; row < rows; ++row) {
    const int64_t low = std::min(row, col), high = std::max(row, col);
    column[row * parts] = RandomPart<Number>(seed, 2 * low, high, rows);
    if (parts == 1) continue;
    const auto imaginary = RandomPart<Number>(seed, 2 * low + 1, high, rows) / 2;
    column[row * 2 + 1] = static_cast<Number>(row == col ? 0 : row < col ? imaginary : -imaginary);
  }
  column[col * parts] = static_cast<Number>(column[col * parts] + static_cast<Number>(rows));
}

void FillView(const Operand& operand, Fill fill, const View& view, std::byte* start) {
  const uint64_t seed = SeedOf(operand.name);
  const auto parts = static_cast<int64_t>(operand.type->parts);
  WithScalarType(operand.type->part, [&]<typename Number>(Number) {
    for (int64_t col = 0; col < view.cols; ++col) {
      Number* const column = reinterpret_cast<Number*>(start) + col * view.ld * parts;
      const int64_t count = view.rows * parts;
      if (fill == Fill::kSpd || fill == Fill::kUpper) {
        FillSpd(column, col, view.rows, parts, seed);
        if (fill == Fill::kUpper) std::fill(column + (col + 1) * parts, column + count, Number{0});
      } else if (fill == Fill::kRandom) {
        for (int64_t i = 0; i < count; ++i) column[i] = RandomPart<Number>(seed, i, col, view.rows);
      } else if (fill == Fill::kSmall) {
        for (int64_t i = 0; i < count; ++i) {
          column[i] = static_cast<Number>(RandomPart<double>(seed, i, col, view.rows) /
                                          static_cast<double>(view.rows));
        }
      } else if (fill == Fill::kSwaps) {
        for (int64_t i = 0; i < count; ++i) {
          column[i] = static_cast<Number>(i + 1 + RandomPart<int64_t>(seed, i, col, count - i));
        }
      } else {
        for (int64_t i = 0; i < count; ++i) {
          column[i] = static_cast<Number>(fill == Fill::kPivots ? i + 1 : 0);
        }
      }
    }
  });
}

// The zero bytes on each side of an operand, in whole pages. They end a text, and they serve
// kernels that read one step ahead, as cdotc of OpenBLAS 0.3.21 does with a negative stride.
size_t MarginOf(const Operand& operand) {
  constexpr size_t kPage = 4096;
  return (operand.widest_step * operand.type->bytes / kPage + 2) * kPage;
}

absl::Status CheckSize(const Operand& operand, const View& view, uintmax_t size) {
  const size_t needed = view.rows * view.cols * operand.type->bytes;
  if (size >= needed) return absl::OkStatus();
  return operand.place.Blame(Error("%s has %s, but %s[%d, %d] takes %d", view.file,
                                   Counted(size, "byte"), operand.type->name, view.rows, view.cols,
                                   needed));
}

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

absl::Status CheckFiles(const Plan& plan) {
  for (const Operand& operand : plan.operands) {
    if (operand.fill != Fill::kFile) continue;
    for (const View& view : operand.views) {
      std::error_code error;
      const uintmax_t size = std::filesystem::file_size(view.file, error);
      if (error) {
        return operand.place.Blame(Error("%s: cannot read: %s", view.file, error.message()));
      }
      RETURN_IF_ERROR(CheckSize(operand, view, size));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Memory> Memory::Allocate(const Plan& plan) {
  Memory memory(plan);
  for (const Operand& operand : plan.operands) {
    for (const View& view : operand.views) {
      if (operand.fill != Fill::kFile) break;
      if (!memory.files_.contains(view.file)) {
        ASSIGN_OR_RETURN(memory.files_[view.file], operand.place.Blame(ReadFile(view.file)));
      }
      RETURN_IF_ERROR(CheckSize(operand, view, memory.files_[view.file].size()));
    }
    ASSIGN_OR_RETURN(
        memory.blocks_.emplace_back(),
        operand.place.Blame(Mapping::Private(operand.bytes() + 2 * MarginOf(operand))));
    memory.FillAll(memory.blocks_.size() - 1);
  }
  return memory;
}

void Memory::FillAll(size_t index) const {
  const Operand& operand = plan_->operands[index];
  std::memset(At(index, 0), 0, operand.bytes());
  // Steps that share memory may each reach further than the first, which is filled last.
  View reach;
  for (const View& view : operand.views) reach.rows = std::max(reach.rows, view.ld * view.cols);
  const bool shared = !operand.copy_per_step && operand.views.size() > 1;
  const bool flat = !SuitsOneShape(operand.fill);
  for (int64_t place = 0; place < operand.ring; ++place) {
    if (shared && reach.rows <= operand.ring_stride) {
      FillView(operand, flat ? operand.fill : Fill::kRandom, reach, At(index, 0, place));
    } else if (shared) {  // The rows of the ring's copies are stacked.
      for (size_t step = 1; step < operand.views.size(); ++step) Refill(index, step, place);
    }
    for (size_t step = 0; step < (shared ? 1 : operand.views.size()); ++step) {
      Refill(index, step, place);
    }
  }
}

std::byte* Memory::At(size_t index, size_t step, int64_t repetition) const {
  const Operand& operand = plan_->operands[index];
  const int64_t cell = operand.views[step].start + repetition % operand.ring * operand.ring_stride;
  return blocks_[index].data() + MarginOf(operand) + cell * operand.type->bytes;
}

void Memory::Refill(size_t index, size_t step, int64_t repetition) const {
  const Operand& operand = plan_->operands[index];
  const View& view = operand.views[step];
  std::byte* const start = At(index, step, repetition);
  if (operand.fill != Fill::kFile) return FillView(operand, operand.fill, view, start);
  const size_t column_bytes = view.rows * operand.type->bytes;
  const char* const cells = files_.at(view.file).data();
  for (int64_t col = 0; col < view.cols; ++col) {
    std::memcpy(start + col * view.ld * operand.type->bytes, cells + col * column_bytes,
                column_bytes);
  }
}

}  // namespace benchsieve::kernel
