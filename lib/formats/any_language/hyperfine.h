// What the readers of hyperfine's formats share.
#pragma once

#include <string_view>

#include "record/name_builder.h"

namespace benchsieve::formats {

// A command is a parameter, so that `-col /cmd` compares the commands of one file.
inline NameBuilder HyperfineName(std::string_view command) {
  return NameBuilder("Command").Parameter("cmd", command);
}

}  // namespace benchsieve::formats
