// Reads an input in blocks of whole lines, which can then be parsed apart from each other.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "io/source.h"

namespace benchsieve {

// No reader takes a longer line, so that memory stays bounded on input with no line ends.
constexpr size_t kMaxLineBytes = size_t{64} << 20;

// Holds whole lines of an input. Each read into it reuses its storage.
class Block {
 public:
  // This many bytes after the text may be read, so that scanners can load whole words.
  static constexpr size_t kPadding = 64;

  // Every line ends in a line feed.
  std::string_view text() const { return {bytes_.get(), size_}; }

  // True if the input ended inside the last line, whose line feed was then supplied.
  bool unterminated() const { return unterminated_; }

 private:
  friend class BlockReader;

  void Reserve(size_t capacity);

  std::unique_ptr<char[]> bytes_;
  size_t capacity_ = 0;
  size_t size_ = 0;
  bool unterminated_ = false;
};

// Cuts a source into blocks at line ends, so that memory does not follow its size.
//
//   BlockReader reader(source);
//   Block block;
//   while (reader.Next(block)) Use(block.text());
//   return reader.Finish(path, lines_seen);
class BlockReader {
 public:
  // A block of this size and what is parsed from it fit in a core's own cache.
  static constexpr size_t kUsualSize = size_t{128} << 10;

  explicit BlockReader(Source& source, size_t block_size = kUsualSize)
      : source_(source), block_size_(block_size) {}

  // Returns false at the end, and on failure.
  bool Next(Block& block);

  // Says why Next returned false. The caller passes the line count, since it counts lines anyway.
  // The code is kOutOfRange only for a line past the limit.
  absl::Status Finish(std::string_view path, int64_t lines_seen) const;

 private:
  // Reads until the block is full or the source ends.
  void Fill(Block& block);

  Source& source_;
  size_t block_size_;
  std::string partial_line_;
  bool ended_ = false;
  bool line_too_long_ = false;
  absl::Status status_;
};

}  // namespace benchsieve
