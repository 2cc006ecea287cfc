// Decompresses gzip and zstd as a stream. It calls zlib and zstd directly, because libarchive does
// not check gzip's CRC.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/source.h"

namespace benchsieve {

enum class Packing : uint8_t { kGzip, kZstd };

// Recognises the compression by the first bytes of a file.
std::optional<Packing> PackingOf(std::string_view head);

// A small file must not keep a reader busy for hours, so it is refused once its unpacked size is
// past both of these limits.
struct UnpackLimit {
  uint64_t bytes = uint64_t{1} << 30;
  uint64_t times_packed_size = 100;
};

// Returns the unpacked bytes of all members. A read fails, naming `path`, if they are damaged or
// cut short.
std::unique_ptr<Source> Unpack(std::unique_ptr<Source> packed, Packing packing, std::string path,
                               UnpackLimit limit = {});

}  // namespace benchsieve
