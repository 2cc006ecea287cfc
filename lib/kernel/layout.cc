#include "kernel/layout.h"

#include <algorithm>

namespace benchsieve::kernel {
namespace {

constexpr int64_t kAlignment = 64;

int64_t DivideUp(int64_t a, int64_t b) { return (a + b - 1) / b; }

// Chooses enough copies that each has left the cache by the time it is used again. Only the cells
// that calls touch evict it, but a ring that is nearly all gaps is capped so that it cannot fill
// the memory.
int64_t RingSize(int64_t touched_bytes, int64_t spanned_bytes, int64_t cache_bytes) {
  if (touched_bytes == 0) return 1;
  touched_bytes = std::max(touched_bytes, std::min(spanned_bytes, kAlignment));
  return std::max<int64_t>(2, std::min(DivideUp(2 * cache_bytes, touched_bytes),
                                       DivideUp(16 * cache_bytes, spanned_bytes)));
}

// Gives all copies, which lie one below the other, their one leading dimension.
absl::Status WidenRows(std::span<const RequiredShape> shapes, int64_t cols, Operand& operand) {
  const int64_t least = std::max<int64_t>(operand.ring * operand.ring_stride, 1);
  std::optional<int64_t> given;
  for (const RequiredShape& required : shapes) {
    if (!required.ld || cols <= 1) continue;
    if (*required.ld < least || *required.ld != given.value_or(*required.ld)) {
      return Error(
          "along: 0 needs one leading dimension of at least %d, but a call has %d; leave it out",
          least, *required.ld);
    }
    given = required.ld;
  }
  for (View& view : operand.views) view.ld = given.value_or(least);
  if (__builtin_mul_overflow(given.value_or(least), cols, &operand.cells) ||
      operand.cells > INT64_MAX / kAlignment) {
    return Error("it is larger than any memory");
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status LayOut(std::span<const RequiredShape> shapes, const OperandSettings& settings,
                    const MemorySizes& sizes, Operand& operand) {
  const auto cell_bytes = static_cast<int64_t>(operand.type->bytes);
  const bool varies = operand.copy_per_step || settings.varies_with_round;
  const bool stacks_rows = varies && settings.stacks_rows;
  // All three describe one position of the ring. The extent is in rows if the copies are stacked,
  // and otherwise in cells.
  int64_t extent = 0, touched = 0, cols = 0;
  const auto gather = [&](int64_t& total, int64_t more) {
    total = operand.copy_per_step ? total + more : std::max(total, more);
  };
  for (const RequiredShape& required : shapes) {
    const View view = {required.rows, required.cols,
                       required.ld.value_or(std::max<int64_t>(required.rows, 1)),
                       operand.copy_per_step ? extent : 0};
    operand.views.push_back(view);
    int64_t size = stacks_rows ? view.rows : view.ld * view.cols;
    if (required.offset) {
      size += *required.offset;
    } else if (varies && !stacks_rows) {
      size = DivideUp(size * cell_bytes, kAlignment) * kAlignment / cell_bytes;
    }
    gather(extent, size);
    gather(touched, view.rows * view.cols);
    cols = std::max(cols, view.cols);
    if (extent > INT64_MAX / kAlignment / (stacks_rows ? cols + 1 : 1)) {
      return Error("it is larger than any memory");
    }
  }
  operand.ring_stride = extent;
  if (settings.varies_with_round) {
    const int64_t spanned = stacks_rows ? extent * cols : extent;
    operand.ring = RingSize(touched * cell_bytes, spanned * cell_bytes, sizes.cache_bytes);
  }
  if (stacks_rows) return WidenRows(shapes, cols, operand);
  operand.cells = operand.ring * extent;
  return absl::OkStatus();
}

}  // namespace benchsieve::kernel
