#include "cmd/verdict_values.h"

#include "gate/policy.h"
#include "gate/settings.h"
#include "record/unit.h"
#include "text/diagnostic.h"

namespace benchsieve {

absl::StatusOr<double> ParseFalseAlarms(std::string_view text) {
  ASSIGN_OR_RETURN(const double chance, ParsePercent(text));
  if (IsChanceOfFalseAlarms(chance)) return chance;
  return Error("%s is not above 0%% and at most 50%%", Quoted(text));
}

absl::Status SetThreshold(std::string_view text, double& general,
                          std::map<std::string, double>& by_unit) {
  const size_t equals = text.rfind('=');
  if (equals == 0) return Error("%s lacks its unit, as in allocs/op=0%%", Quoted(text));
  ASSIGN_OR_RETURN(const double threshold, ParsePercent(text.substr(equals + 1)));
  (equals == std::string_view::npos ? general : by_unit[Tidy(text.substr(0, equals)).text]) =
      threshold;
  return absl::OkStatus();
}

}  // namespace benchsieve
