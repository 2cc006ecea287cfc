// What Rust's `cargo bench` prints, and Criterion.rs with `--output-format bencher`.

#include "formats/common/crashes.h"
#include "formats/common/lines.h"
#include "formats/common/readers.h"
#include "formats/rust/cargo_targets.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::formats {

absl::Status ReadLibtest(Lines lines, Collector& out) {
  static const Pattern start(R"(\s*test (.+?) +\.\.\.(?: (.*))?)");
  static const Pattern figures(R"((?:.*\W)?bench: +<N> (\S+) \(\+/- +<N>\)(?: = +<N> (\S+/s))?)");

  // The name is printed before the benchmark runs, so other output may part it from its figures.
  std::string_view running;
  CargoTargets targets;
  for (const Line& line : lines) {
    out.AtLine(line.number);
    targets.Follow(line.text);
    std::string_view rest = line.text;
    if (const Groups started = start.Match(rest); !started.empty()) {
      running = started[1];
      rest = started[2];
    }
    if (running.empty()) continue;
    if (const Groups found = figures.Match(rest); !found.empty()) {
      Sample sample;
      ASSIGN_OR_RETURN(sample.values.emplace_back(), ValueIn(found[1], found[2]));
      if (!found[4].empty()) {
        ASSIGN_OR_RETURN(sample.values.emplace_back(), ValueIn(found[4], found[5]));
      }
      out.AddSummary(targets.NameOf(running), std::move(sample));
    } else if (Trim(rest) == "FAILED" || IsCrashLine(rest)) {
      out.Fail(targets.NameOf(running), Trim(line.text));
    } else if (rest.starts_with("bench:")) {
      out.Warn(targets.NameOf(running),
               Concat("is cut or damaged, and is left out: ", Quoted(rest)));
    } else if (rest != "ok" && !rest.starts_with("ignored")) {
      continue;
    }
    running = "";
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
