#include "render/page/anchor.h"

#include <zlib.h>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

std::string ChecksumOf(std::string_view text) {
  return absl::StrFormat("%08x",
                         crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size()));
}

}  // namespace

std::string CardIdOf(const BenchmarkId& benchmark, std::string_view unit) {
  std::string id =
      Concat(SlugOf(benchmark.name), '-', ChecksumOf(Concat(benchmark.name, '\n', unit)));
  std::string keys;
  for (const auto& [key, value] : benchmark.keys) Append(keys, key, '\n', value, '\n');
  return keys.empty() ? id : Concat(id, '.', ChecksumOf(keys));
}

std::string SlugOf(std::string_view text) {
  constexpr size_t kLongestSlug = 64;
  std::string slug;
  for (const char c : text.substr(0, kLongestSlug)) {
    if (absl::ascii_isalnum(c)) {
      slug += c;
    } else if (!slug.empty() && slug.back() != '-') {
      slug += '-';
    }
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug;
}

}  // namespace benchsieve
