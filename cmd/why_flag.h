// `--why`, for the commands that measure.
#pragma once

#include <optional>

#include "cmd/flags.h"
#include "run/process/supervisor.h"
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

}  // namespace benchsieve
