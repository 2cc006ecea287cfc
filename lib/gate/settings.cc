#include "gate/settings.h"

#include <ctime>

#include "query/projection.h"

namespace benchsieve {

absl::StatusOr<std::vector<std::string>> ParseIgnoredKeys(std::string_view text) {
  ASSIGN_OR_RETURN(const Projection fields, ParseProjection(text));
  std::vector<std::string> keys;
  for (const Field& field : fields) {
    if (field.key.kind != Key::Kind::kSetting) {
      return Error("%s is no configuration key; for another core count, use --same-machine",
                   field.key.text);
    }
    keys.push_back(field.key.text);
  }
  return keys;
}

std::string TodayInUtc() {
  const std::time_t now = std::time(nullptr);
  std::tm date = {};
  gmtime_r(&now, &date);
  return absl::StrFormat("%04d-%02d-%02d", date.tm_year + 1900, date.tm_mon + 1, date.tm_mday);
}

}  // namespace benchsieve
