#include "io/whole_input.h"

#include <algorithm>

namespace benchsieve {
namespace {

// Reads to the end, or to just past `most_bytes`, and returns how far that was.
absl::StatusOr<size_t> Pass(Source& source, size_t most_bytes, std::string* text) {
  char buffer[size_t{1} << 16];
  size_t size = 0;
  while (size <= most_bytes) {
    ASSIGN_OR_RETURN(const size_t count, source.Read(buffer));
    if (count == 0) break;
    size += count;
    if (text == nullptr || size > most_bytes) continue;
    // Pages that are only reserved cost nothing, and each move of the text does.
    if (size > text->capacity()) text->reserve(std::min(8 * size, most_bytes));
    text->append(buffer, count);
  }
  return size;
}

}  // namespace

absl::StatusOr<std::string> ReadWhole(Source& source, std::string_view path, SizeLimit limit) {
  constexpr size_t kMostUnmeasured = size_t{256} << 20;
  RETURN_IF_ERROR(source.Rewind());
  std::string text;
  const size_t first = std::min(limit.bytes, kMostUnmeasured);
  ASSIGN_OR_RETURN(size_t size, Pass(source, first, &text));
  if (size <= first) return text;

  // A large input is measured first, so that one past the limit is refused in little memory.
  if (size <= limit.bytes) {
    ASSIGN_OR_RETURN(const size_t rest, Pass(source, limit.bytes - size, nullptr));
    size += rest;
  }
  if (size > limit.bytes) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "%s: larger than the limit of %d MiB for %s", path, limit.bytes >> 20, limit.applies_to));
  }
  std::string().swap(text);
  text.reserve(size);
  RETURN_IF_ERROR(source.Rewind());
  RETURN_IF_ERROR(Pass(source, size, &text).status());
  return text;
}

absl::StatusOr<std::string> ReadWholeFile(const std::string& path, SizeLimit limit) {
  ASSIGN_OR_RETURN(const std::unique_ptr<Source> source, OpenFile(path));
  return ReadWhole(*source, path, limit);
}

}  // namespace benchsieve
