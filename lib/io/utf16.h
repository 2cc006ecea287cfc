// Recognises and decodes UTF-16, which Windows PowerShell writes when output is redirected.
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

// Returns the byte order of a file that starts with `head`, by its mark or else by where its zero
// bytes are. It returns nothing if the file is not UTF-16.
std::optional<std::endian> Utf16OrderOf(std::string_view head);

// Converts `source` to UTF-8, with U+FFFD for half a surrogate pair. A read fails where the word
// `Benchmark` stands in UTF-8, since those results would be lost.
std::unique_ptr<Source> DecodeUtf16(std::unique_ptr<Source> source, std::endian order,
                                    std::string path);

// Fails if a line that was read as UTF-8 holds the word `Benchmark` in UTF-16.
absl::Status CheckNoUtf16(std::string_view line, std::string_view path, int64_t number);

}  // namespace benchsieve
