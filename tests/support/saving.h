// Text as other programs save it.
#pragma once

#include <bit>
#include <string>
#include <string_view>

namespace benchsieve {

std::string Utf16(std::u16string_view text, std::endian order);
std::string Gzip(std::string text);
std::string Zstd(std::string_view text);

}  // namespace benchsieve
