// UTF-16, which Windows PowerShell writes when output is redirected.
#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/source.h"

namespace benchsieve {

// U+FEFF, in UTF-8.
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// The byte order of a file that starts with `head`, by its mark or else by where its zero bytes
// are. Nothing if it is not UTF-16.
std::optional<std::endian> Utf16OrderOf(std::string_view head);

// `source` as UTF-8, with U+FFFD for half a surrogate pair. A read fails where the word `Benchmark`
// stands in UTF-8, since those results would be lost.
std::unique_ptr<Source> DecodeUtf16(std::unique_ptr<Source> source, std::endian order,
                                    std::string path);

// The same check for a line that was read as UTF-8: it fails if the word stands there in UTF-16.
absl::Status CheckNoUtf16(std::string_view line, std::string_view path, int64_t number);

}  // namespace benchsieve
