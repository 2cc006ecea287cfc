// What Criterion.rs prints.

#include "formats/common/crashes.h"
#include "formats/common/lines.h"
#include "formats/common/readers.h"
#include "formats/rust/cargo_targets.h"
#include "record/multiples.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

// `22.5 Melem/s`, `960 Mb/s` and the like, whose prefix follows the value, or any other rate.
absl::StatusOr<Value> RateIn(std::string_view number, std::string_view unit) {
  static const Pattern scaled("([KMG]?)(elem|b)/s");
  const Groups found = scaled.Match(unit);
  if (found.empty()) return ValueIn(number, unit);
  ASSIGN_OR_RETURN(const double written, NumberIn(number));
  return Value{found[2] == "b" ? "bits/s" : "items/s", FindSizePrefix(found[1])->Times(written)};
}

}  // namespace

absl::Status ReadCriterionConsole(Lines lines, Collector& out) {
  // A change is in percent, with no blank before the sign, and so matches neither.
  static const Pattern time(R"((?:(.*?)\s+)?time:\s+\[<N> +\S+ +<N> +(\S+) +<N> +\S+\])");
  static const Pattern rate(R"(\s+thrpt:\s+\[<N> +\S+ +<N> +(\S+) +<N> +\S+\])");
  static const Pattern cut(R"((?:.*\s)?(?:time|thrpt):\s+\[[\d.]+(?: [^\]]*)?)");
  static const Pattern start(R"(Benchmarking (.+): Warming up for .*)");
  static const Pattern panic(R"(.*(thread '.*panicked at .*))");

  std::string_view running;
  CargoTargets targets;
  for (size_t i = 0; i < lines.size(); ++i) {
    out.AtLine(lines[i].number);
    targets.Follow(lines[i].text);
    const Groups found = time.Match(lines[i].text);
    if (found.empty()) {
      if (const Groups started = start.Match(lines[i].text); !started.empty()) {
        running = started[1];
      } else if (const Groups why = panic.Match(lines[i].text); !why.empty() && !running.empty()) {
        out.Fail(targets.NameOf(std::exchange(running, "")), why[1]);
      } else if (!running.empty() && IsCrashLine(lines[i].text)) {
        out.Fail(targets.NameOf(std::exchange(running, "")), Trim(lines[i].text));
      } else if (Contains(lines[i].text, " ... bench: ")) {
        running = "";  // With `--output-format bencher`, that is its result.
      } else if (!cut.Match(lines[i].text).empty()) {
        out.Warn("this estimate is cut short, and is left out");
      }
      continue;
    }
    running = "";
    std::string_view name = Trim(found[1]);
    if (name.empty() && i > 0) name = Trim(lines[i - 1].text);
    if (name.empty()) return Error("this time has no name beside or above it; use the whole log");
    Sample sample;
    ASSIGN_OR_RETURN(sample.values.emplace_back(), ValueIn(found[3], found[4]));
    for (Groups below; i + 1 < lines.size() && !(below = rate.Match(lines[i + 1].text)).empty();
         ++i) {
      ASSIGN_OR_RETURN(sample.values.emplace_back(), RateIn(below[2], below[3]));
    }
    out.AddSummary(targets.NameOf(name), std::move(sample));
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
