// Defines the keys that queries test and projections group by, such as `.name`, `/size` and `goos`.
#pragma once

#include <string>
#include <string_view>

namespace benchsieve {

// Something of a result that queries test and projections group by.
struct Key {
  enum class Kind {
    kFile,       // `.file`
    kUnit,       // `.unit`
    kName,       // `.name`
    kFullName,   // `.fullname`
    kNamePiece,  // `/size`
    kSetting,    // `goos`
    kConfig,     // `.config`: every setting that is not named elsewhere
  };

  Key() = default;
  explicit Key(std::string spelling);

  // True if the value depends only on the benchmark's name.
  bool IsOfName() const {
    return kind == Kind::kName || kind == Kind::kFullName || kind == Kind::kNamePiece;
  }

  // REQUIRES: IsOfName().
  std::string_view ValueIn(std::string_view name) const;

  std::string text;
  Kind kind = Kind::kSetting;
};

}  // namespace benchsieve
