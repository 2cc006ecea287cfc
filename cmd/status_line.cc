#include "cmd/status_line.h"

#include <unistd.h>

#include <algorithm>

#include "io/descriptor.h"
#include "os/environment.h"
#include "text/strings.h"

namespace benchsieve {

bool CanShowProgress() {
  return isatty(STDERR_FILENO) == 1 && EnvironmentVariable("TERM") != "dumb";
}

std::string ProgressBar(double fraction) {
  constexpr size_t kWidth = 30;
  const auto filled = static_cast<size_t>(std::clamp(fraction, 0.0, 1.0) * kWidth);
  return Concat('[', std::string(filled, '#'), std::string(kWidth - filled, '.'), ']');
}

// FileOutput would show these control characters, and not obey them.
void StatusLine::Draw(const std::string& text) {
  if (text != text_) WriteAll(STDERR_FILENO, Concat('\r', text, "\x1b[K"));
  text_ = text;
}

}  // namespace benchsieve
