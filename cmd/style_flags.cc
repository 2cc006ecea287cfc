#include "cmd/style_flags.h"

#include "os/environment.h"

namespace benchsieve {

void StyleFlags::Declare(Flags& flags) {
  flags.Choice("color", "colour in text; auto is on a terminal, unless NO_COLOR is set",
               kColorModes, color_);
  flags.Switch("ascii", "draw with ASCII characters only", ascii_);
}

Canvas StyleFlags::CanvasOn(Console& console) const {
  const bool suits = console.out.is_terminal() && EnvironmentVariable("NO_COLOR").empty() &&
                     EnvironmentVariable("TERM") != "dumb";
  const bool color = color_->name == "always" || (color_->name == "auto" && suits);
  return {console.out, console.err, {.color = color, .ascii = ascii_}};
}

}  // namespace benchsieve
