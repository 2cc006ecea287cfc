// `--why`, for the commands that measure.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "cmd/flags.h"
#include "run/process/supervisor.h"
#include "text/diagnostic.h"
#include "text/number/parse.h"

namespace benchsieve {

// It is a switch, so that the next argument is never taken for its value.
inline void DeclareWhy(Flags& flags, std::optional<run::Seconds>& budget) {
  flags.Value("why", "",
              "then profile what got slower, and name the functions; it stops after 30s, or "
              "as --why=DURATION says",
              [&budget](const std::string& text) {
                if (text == "false") return absl::OkStatus();
                const auto duration = ParseDuration(text == "true" ? "30s" : text);
                if (!duration || duration->count() <= 0)
                  return Error("expected a duration such as 90s or 5m, not %s", Quoted(text));
                budget = *duration;
                return absl::OkStatus();
              });
}

// In `--why 2m`, the duration would be measured as a command.
inline absl::Status RefuseDurationAsCommand(std::span<const std::string> arguments) {
  for (const std::string& argument : arguments) {
    if (ParseDuration(argument))
      return Error("%s is no command; did you mean --why=%s?", Quoted(argument), argument);
  }
  return absl::OkStatus();
}

}  // namespace benchsieve
