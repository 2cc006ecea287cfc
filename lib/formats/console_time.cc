// What JavaScript's console.timeEnd prints.

#include "formats/formats.h"
#include "formats/lines.h"
#include "formats/readers.h"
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

}  // namespace

absl::Status ReadConsoleTime(std::string_view text, Collector& out) {
  // Without its closing words the line could be any program's.
  const bool asked_for = !out.options().from.empty();
  for (const Line& line : LinesIfAny(text, {asked_for ? ": " : " - timer ended"})) {
    static const Pattern timer(R"((.+): <N> ?(ms|s)( - timer ended)?)");
    static const Pattern clock(R"((.+): ((?:\d+:)+\d+\.\d+) \((?:h:m)?m:ss\.mmm\))");
    out.AtLine(line.number);
    Groups found = timer.Match(line.text);
    if (!asked_for && (found.empty() || found[4].empty())) continue;
    const bool is_clock = found.empty();
    if (is_clock && (found = clock.Match(line.text)).empty()) continue;
    ASSIGN_OR_RETURN(const Value time,
                     is_clock ? ClockTimeIn(found[2]) : ValueIn(found[2], found[3]));
    out.Add(NameBuilder(Trim(found[1])), {.values = {time}});
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
