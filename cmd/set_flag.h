// The flag `--set KEY=VALUE`, of the commands that write results.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "benchfmt/line.h"
#include "cmd/flags.h"
#include "record/catalog.h"
#include "text/strings.h"

namespace benchsieve {

inline void DeclareSet(Flags& flags, Catalog& catalog, std::vector<Setting>& overrides) {
  const auto add = [&](std::string_view text) {
    const size_t equals = text.find('=');
    const std::string_view key = text.substr(0, equals);
    if (equals == std::string_view::npos || !IsConfigKey(key)) {
      return Error(
          "%s is not KEY=VALUE; a key starts with a lower-case letter, and has no capital, colon "
          "or space",
          Quoted(text));
    }
    const std::string_view value = Trim(text.substr(equals + 1));
    if (value.find_first_of("\r\n") != std::string_view::npos) {
      return Error("the value of %s has a line break", key);
    }
    overrides.push_back({catalog.texts.Intern(key), catalog.texts.Intern(value)});
    return absl::OkStatus();
  };
  flags.Repeated("set", "KEY=VALUE", "give every result this configuration; KEY= removes the key",
                 add);
}

}  // namespace benchsieve
