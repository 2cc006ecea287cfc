// What JavaScript's console.timeEnd prints.

#include "formats/common/lines.h"
#include "formats/common/readers.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

// Node shows a minute and more as on a clock: `1:02.345`, `1:00:02.345`.
absl::StatusOr<Value> ClockTimeIn(std::string_view clock) {
  double nanoseconds = 0;
  for (const std::string_view field : Split(clock, ':')) {
    ASSIGN_OR_RETURN(const Value value, ValueIn(field, "s"));
    nanoseconds = nanoseconds * 60 + value.number;
  }
  return Value{"ns/op", nanoseconds};
}

absl::Status ReadTimers(Lines lines, bool only_browsers, Collector& out) {
  for (const Line& line : lines) {
    static const Pattern timer(R"((.+): <N> ?(ms|s)( - timer ended)?)");
    static const Pattern clock(R"((.+): ((?:\d+:)+\d+\.\d+) \((?:h:m)?m:ss\.mmm\))");
    out.AtLine(line.number);
    Groups found = timer.Match(line.text);
    if (only_browsers && (found.empty() || found[4].empty())) continue;
    const bool is_clock = found.empty();
    if (is_clock && (found = clock.Match(line.text)).empty()) continue;
    ASSIGN_OR_RETURN(const Value time,
                     is_clock ? ClockTimeIn(found[2]) : ValueIn(found[2], found[3]));
    out.Add(NameBuilder(Trim(found[1])), {.values = {time}});
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadConsoleTime(Lines lines, Collector& out) {
  return ReadTimers(lines, /*only_browsers=*/false, out);
}

// Without a browser's closing words, the line could be any program's.
absl::Status ReadBrowserConsoleTime(Lines lines, Collector& out) {
  return ReadTimers(lines, /*only_browsers=*/true, out);
}

}  // namespace benchsieve::formats
