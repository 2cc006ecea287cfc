// Takes apart the name of a benchmark, such as `Sort/size=64/fast-8`. name_builder.h makes names.
#pragma once

#include <string_view>
#include <vector>

namespace benchsieve {

// What a name starts with in a file. Records hold names without it.
constexpr std::string_view kNamePrefix = "Benchmark";

// The key of the `-N` at the end of a name.
constexpr std::string_view kGomaxprocs = "gomaxprocs";

struct NameParts {
  std::string_view base;                 // `Sort`.
  std::vector<std::string_view> pieces;  // `size=64` and `fast`.
  std::string_view gomaxprocs;           // `8`, or empty.

  // The value of the first piece `key=value`, or an empty text. For `gomaxprocs` the suffix wins.
  std::string_view ValueOf(std::string_view key) const;
};

NameParts SplitName(std::string_view name);

// `Sort/size=64/fast`.
std::string_view WithoutGomaxprocs(std::string_view name);

// True if `piece` is `key=value`.
bool PieceHasKey(std::string_view piece, std::string_view key);

}  // namespace benchsieve
