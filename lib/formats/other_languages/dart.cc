// What Dart's benchmark_harness prints.

#include "formats/common/lines.h"
#include "formats/common/readers.h"
#include "text/strings.h"

namespace benchsieve::formats {

absl::Status ReadDart(Lines lines, Collector& out) {
  for (const Line& line : lines) {
    static const Pattern result(R"((.+)\(RunTime\): <N> us\.)");
    out.AtLine(line.number);
    if (const Groups found = result.Match(line.text); !found.empty()) {
      ASSIGN_OR_RETURN(const Value time, ValueIn(found[2], "us"));
      out.AddSummary(NameBuilder(Trim(found[1])), {.values = {time}});
    } else if (Contains(line.text, "(RunTime):")) {
      out.Warn("this result is cut or damaged, and is left out");
    }
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
