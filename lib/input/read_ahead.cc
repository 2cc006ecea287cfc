#include "input/read_ahead.h"

#include <chrono>
#include <filesystem>
#include <memory>
#include <utility>

#include "io/decode.h"
#include "os/parallel.h"

namespace benchsieve {
namespace {

std::optional<ParsedSource> ParseFileAhead(const std::string& path, const ReadOptions& options) {
  absl::StatusOr<std::unique_ptr<Source>> source = OpenFile(path);
  if (source.ok()) source = Decode(*std::move(source), path);
  if (!source.ok()) return std::nullopt;
  absl::StatusOr<std::optional<ParsedSource>> parsed = ParseIfHeldWhole(**source, path, options);
  if (!parsed.ok()) return std::nullopt;
  return *std::move(parsed);
}

}  // namespace

void ReadAhead::Expect(std::span<const InputPool> pools) {
  for (const InputPool& pool : pools) {
    if (pool.text || pool.stored) continue;
    for (const Input& input : pool.inputs) {
      // Only a regular file has a size, and only it can be opened twice.
      std::error_code error;
      const size_t bytes = std::filesystem::file_size(input.path, error);
      if (error || input.path == "-") continue;
      files_.push_back({input.path, bytes});
    }
  }
}

std::optional<ParsedSource> ReadAhead::Take(const Input& input, const ReadOptions& options,
                                            ReadProgress& progress) {
  if (next_ == files_.size() || files_[next_].path != input.path) return std::nullopt;
  if (next_ == parsed_end_) ParseFrom(next_, options, progress);
  return std::exchange(files_[next_++].parsed, std::nullopt);
}

void ReadAhead::ParseFrom(size_t first, const ReadOptions& options, ReadProgress& progress) {
  // These bound the memory of what waits to be recorded.
  constexpr size_t kMostFiles = 64;
  constexpr size_t kMostBytes = size_t{128} << 20;
  size_t bytes = files_[first].bytes;
  for (parsed_end_ = first + 1; parsed_end_ < files_.size() && parsed_end_ - first < kMostFiles &&
                                bytes + files_[parsed_end_].bytes <= kMostBytes;
       ++parsed_end_) {
    bytes += files_[parsed_end_].bytes;
  }
  if (parsed_end_ == first + 1) return;

  // No reader is quicker than this. The guess starts a thread for the second of two large files.
  constexpr size_t kBytesPerMicrosecond = 500;
  size_t next = first;
  size_t done = 0;
  RunPipeline(std::chrono::microseconds(bytes / kBytesPerMicrosecond), [&](Pipeline& pipeline) {
    size_t index = 0;
    pipeline.Serve([&] { return (index = next++) < parsed_end_; },
                   [&] { files_[index].parsed = ParseFileAhead(files_[index].path, options); },
                   [&] {
                     if (files_[index].parsed) progress.Advance(done += files_[index].bytes);
                     return true;
                   });
  });
}

}  // namespace benchsieve
