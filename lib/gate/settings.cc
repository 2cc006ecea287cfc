#include "gate/settings.h"

#include <ctime>

#include "query/projection.h"

namespace benchsieve {

absl::Status AddIgnoredKeys(std::string_view text, std::vector<std::string>& keys) {
  return AddSettingKeys(text, keys, "; for another core count, use --same-machine");
}

std::string TodayInUtc() {
  const std::time_t now = std::time(nullptr);
  std::tm date = {};
  gmtime_r(&now, &date);
  return absl::StrFormat("%04d-%02d-%02d", date.tm_year + 1900, date.tm_mon + 1, date.tm_mday);
}

}  // namespace benchsieve
