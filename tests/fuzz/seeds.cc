#include "tests/fuzz/seeds.h"

#include <set>
#include <utility>

#include "absl/strings/escaping.h"
#include "io/glob.h"
#include "io/source.h"
#include "re2/re2.h"

namespace benchsieve::fuzz {

Seeds FilesAt(std::initializer_list<std::string_view> globs) {
  Seeds seeds;
  for (const std::string_view glob : globs) {
    for (const std::string& path : ExpandGlob(std::string(glob))) {
      if (const auto bytes = ReadFile(path); bytes.ok()) seeds.push_back(*bytes);
    }
  }
  return seeds;
}

Seeds LiteralsIn(std::initializer_list<std::string_view> globs) {
  static const RE2 kLiteral(
      R"re((?s)(?:R"\((.*?)\)"|R"\w+\((.*?)\)\w+"|'\\?"'|"((?:[^"\\\n]|\\.)*)")\s*)re");
  std::set<std::string> literals;
  for (const std::string& source : FilesAt(globs)) {
    re2::StringPiece rest = source;
    std::string joined, raw, tagged, escaped, plain;
    while (RE2::FindAndConsume(&rest, kLiteral, &raw, &tagged, &escaped)) {
      joined.append(raw).append(tagged).append(absl::CUnescape(escaped, &plain) ? plain : escaped);
      if (rest.empty() || rest[0] != '"') literals.insert(std::exchange(joined, {}));
    }
  }
  return {literals.begin(), literals.end()};
}

Seeds Joined(std::initializer_list<Seeds> lists) {
  Seeds seeds;
  for (const Seeds& list : lists) seeds.insert(seeds.end(), list.begin(), list.end());
  return seeds;
}

}  // namespace benchsieve::fuzz
