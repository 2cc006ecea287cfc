// Reading gzip and zstd as a stream.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/source.h"

namespace benchsieve {

enum class Packing : uint8_t { kGzip, kZstd };

// By the first bytes of a file.
std::optional<Packing> PackingOf(std::string_view head);

// A small file must not keep a reader busy for hours. It is refused once it is past both of these.
struct UnpackLimit {
  uint64_t bytes = uint64_t{1} << 30;
  uint64_t times_packed_size = 100;
};

// The bytes of all members. A read fails, naming `path`, if they are damaged or cut short.
std::unique_ptr<Source> Unpack(std::unique_ptr<Source> packed, Packing packing, std::string path,
                               UnpackLimit limit = {});

}  // namespace benchsieve
