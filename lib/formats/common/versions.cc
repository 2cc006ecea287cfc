#include "formats/common/versions.h"

#include <span>

#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::formats {

std::optional<ParsedInput> WithVersionsApart(const ParsedInput& parsed, GivenNames& given) {
  constexpr size_t kHashDigits = 64;
  constexpr size_t kShownDigits = 8;
  std::optional<ParsedInput> apart;
  for (const auto& [benchmark, version, first, end] : parsed.versions) {
    const std::string& plain = given.plain_versions.try_emplace(benchmark, version).first->second;
    if (version == plain) continue;
    if (!apart) apart = parsed;
    const std::string shown =
        version.size() == kHashDigits ? version.substr(0, kShownDigits) : version;
    for (Entry& entry : std::span(apart->entries).subspan(first, end - first)) {
      if (entry.name) entry.name->Parameter("version", shown);
    }
    apart->entries.push_back(
        {.kind = Entry::Kind::kWarning,
         .line = parsed.entries[first].line,
         .message = Concat("the code of ", Quoted(benchmark), " was edited, so its version=", shown,
                           " is a benchmark of its own")});
  }
  return apart;
}

}  // namespace benchsieve::formats
