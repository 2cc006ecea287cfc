#pragma once

#include "cmd/command.h"
#include "cmd/flags.h"
#include "render/common/style.h"

namespace benchsieve {

// `--color` and `--ascii`, for every command whose output is for people.
class StyleFlags {
 public:
  void Declare(Flags& flags);

  Canvas CanvasOn(Console& console) const;

 private:
  struct ColorMode {
    std::string_view name;
  };
  static constexpr ColorMode kColorModes[] = {{"auto"}, {"always"}, {"never"}};

  const ColorMode* color_ = kColorModes;
  bool ascii_ = false;
};

}  // namespace benchsieve
