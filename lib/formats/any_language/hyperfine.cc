// What `hyperfine --export-json` writes.

#include "formats/any_language/hyperfine.h"

#include <algorithm>

#include "formats/common/json_fields.h"
#include "formats/common/readers.h"
#include "record/exit_code.h"

namespace benchsieve::formats {
namespace {

// Null stands for a signal, and so does 128 plus its number. Windows has negative codes for them.
bool IsCrashCode(const JsonValue& code) {
  constexpr int64_t kBrokenPipe = 141;  // A pipeline that ends in `head` gives it by design.
  const int64_t number = code.AsInteger().value_or(-2);
  return number < -1 || (number > 128 && number < 160 && number != kBrokenPipe);
}

absl::Status ReadHyperfineResult(const JsonValue& result, Collector& out) {
  ASSIGN_OR_RETURN(const std::string_view command, result.StringAt("command"));
  NameBuilder name = HyperfineName(command);
  RETURN_IF_ERROR(AddParameters(result, "parameters", name));
  out.Configure("", "");
  name = out.Distinct(name);
  ASSIGN_OR_RETURN(const auto times, NumbersOf(result["times"], "times"));
  ASSIGN_OR_RETURN(const auto codes, ItemsOf(result["exit_codes"], "exit_codes"));
  if (!times.empty() && !codes.empty() && codes.size() != times.size()) {
    return Error("\"exit_codes\" and \"times\" differ in length");
  }

  size_t failed = 0;
  std::vector<double> good_times;
  for (size_t i = 0; i < codes.size(); ++i) {
    if (codes[i].AsInteger() != 0) {
      ++failed;
    } else if (!times.empty()) {
      good_times.push_back(times[i]);
    }
  }
  if (const auto crashes = std::ranges::count_if(codes, IsCrashCode); crashes > 0) {
    out.Fail(name, absl::StrFormat("it died of a signal in %d of %d runs", crashes, codes.size()));
    if (good_times.empty()) return absl::OkStatus();
  } else if (failed > 0) {
    out.Warn(name, absl::StrFormat("had an exit code other than 0 in %d of %d runs; %s", failed,
                                   codes.size(),
                                   good_times.empty() ? "all count" : "those are left out"));
    // A command such as grep may end so by design, which only the other side can tell.
    if (failed == codes.size()) out.SetKey(kExitCodeKey, codes[0].text());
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
