// Defines Source, the stream of bytes that every reader takes, for a file, a pipe or memory.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "text/status.h"

namespace benchsieve {

class Source {
 public:
  virtual ~Source() = default;

  // Fills the start of `buffer` and returns how many bytes that took: 0 only at the end.
  virtual absl::StatusOr<size_t> Read(std::span<char> buffer) = 0;

  // Goes back to the first byte.
  virtual absl::Status Rewind() = 0;
};

// Reads text in memory, which must outlive the source.
class TextSource final : public Source {
 public:
  explicit TextSource(std::string_view text) : text_(text) {}

  absl::StatusOr<size_t> Read(std::span<char> buffer) override;
  absl::Status Rewind() override;

 private:
  std::string_view text_;
  size_t offset_ = 0;
};

// Opens a file, or standard input for `-`. Errors name the path.
// The bytes of a pipe are spooled as they pass, so that it can be rewound too.
absl::StatusOr<std::unique_ptr<Source>> OpenFile(const std::string& path);

// The first `size` bytes of `source`, or all if it has fewer. It is rewound afterwards.
// REQUIRES: it is at its start.
absl::StatusOr<std::string> PeekHead(Source& source, size_t size);

// The rest of `source`.
absl::StatusOr<std::string> ReadAll(Source& source);

absl::StatusOr<std::string> ReadFile(const std::string& path);

}  // namespace benchsieve
