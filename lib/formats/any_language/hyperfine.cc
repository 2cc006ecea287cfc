// What `hyperfine --export-json` writes.

#include "formats/common/json_fields.h"
#include "formats/common/readers.h"

namespace benchsieve::formats {
namespace {

absl::Status ReadHyperfineResult(const JsonValue& result, Collector& out) {
  ASSIGN_OR_RETURN(const std::string_view command, result.StringAt("command"));
  NameBuilder name = NameBuilder("Command").Parameter("cmd", command);
  RETURN_IF_ERROR(AddParameters(result, "parameters", name));
  ASSIGN_OR_RETURN(const auto times, NumbersOf(result["times"], "times"));
  ASSIGN_OR_RETURN(const auto codes, ItemsOf(result["exit_codes"], "exit_codes"));
  if (!times.empty() && !codes.empty() && codes.size() != times.size()) {
    return Error("\"exit_codes\" and \"times\" differ in length");
  }

  size_t failed = 0;
  std::vector<double> good_times;
  for (size_t i = 0; i < codes.size(); ++i) {
    if (codes[i].AsInteger() != 0) {  // Null stands for a signal.
      ++failed;
    } else if (!times.empty()) {
      good_times.push_back(times[i]);
    }
  }
  // A command such as grep may end with another code by design.
  if (failed > 0) {
    out.Warn(name, absl::StrFormat("had an exit code other than 0 in %d of %d runs; %s", failed,
                                   codes.size(),
                                   good_times.empty() ? "all count" : "those are left out"));
  }
  if (good_times.empty()) return AddTimes(result, {"times", "median", "mean", "s"}, name, 1, out);
  out.AddSeries(name, SeriesOf(good_times, ParseUnit("s")));
  return absl::OkStatus();
}

}  // namespace

bool IsHyperfine(const JsonValue& document) { return AnyItemHas(document["results"], "command"); }

absl::Status ReadHyperfine(const JsonValue& document, Collector& out) {
  return ReadEach(document["results"].items(), ReadHyperfineResult, out);
}

}  // namespace benchsieve::formats
