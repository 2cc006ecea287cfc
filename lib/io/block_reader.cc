#include "io/block_reader.h"

#include <algorithm>
#include <cstring>

namespace benchsieve {

void Block::Reserve(size_t capacity) {
  if (capacity <= capacity_) return;
  // One more byte is for a line feed that the input lacks.
  auto larger = std::make_unique_for_overwrite<char[]>(capacity + 1 + kPadding);
  std::copy_n(bytes_.get(), size_, larger.get());
  bytes_ = std::move(larger);
  capacity_ = capacity;
}

bool BlockReader::Next(Block& block) {
  block.size_ = 0;
  block.unterminated_ = false;
  if (ended_) return false;
  block.Reserve(std::max(block_size_, partial_line_.size()));
  block.size_ = partial_line_.copy(block.bytes_.get(), partial_line_.size());

  Fill(block);
  while (!ended_ && block.text().rfind('\n') == std::string_view::npos) {
    if (block.size_ > kMaxLineBytes) {
      line_too_long_ = ended_ = true;
      return false;
    }
    block.Reserve(std::min(2 * block.capacity_, kMaxLineBytes + 1));
    Fill(block);
  }
  if (!status_.ok() || block.size_ == 0) return false;

  if (!ended_) {
    const size_t end = block.text().rfind('\n') + 1;
    partial_line_ = block.text().substr(end);
    block.size_ = end;
  } else if (!block.text().ends_with('\n')) {
    block.bytes_[block.size_++] = '\n';
    block.unterminated_ = true;
  }
  std::memset(block.bytes_.get() + block.size_, 0, Block::kPadding);
  return true;
}

void BlockReader::Fill(Block& block) {
  while (!ended_ && block.size_ < block.capacity_) {
    const absl::StatusOr<size_t> count =
        source_.Read({block.bytes_.get() + block.size_, block.capacity_ - block.size_});
    status_ = count.status();
    ended_ = count.value_or(0) == 0;
    block.size_ += count.value_or(0);
  }
}

absl::Status BlockReader::Finish(std::string_view path, int64_t lines_seen) const {
  if (!line_too_long_) return status_;
  return absl::OutOfRangeError(
      absl::StrFormat("%s:%d: the line is longer than the limit of %d MiB; is this a text file?",
                      path, lines_seen + 1, kMaxLineBytes >> 20));
}

}  // namespace benchsieve
