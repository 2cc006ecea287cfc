// What Luau's bench.py prints.

#include "formats/common/lines.h"
#include "formats/common/readers.h"

namespace benchsieve::formats {

absl::Status ReadLuau(Lines lines, Collector& out) {
  for (const Line& line : lines) {
    static const Pattern success(
        R"(SUCCESS: +(.+?) *: +<N>ms \+/- +\S+% on (.+?)(?: \(.*%, .*\))?)");
    static const Pattern failure(R"( *FAILED:  '(.+)' on '(.+)')");
    out.AtLine(line.number);
    if (const Groups found = success.Match(line.text); !found.empty()) {
      ASSIGN_OR_RETURN(const Value time, ValueIn(found[2], "ms"));
      out.AddSummary(NameBuilder(found[1]).Parameter("vm", found[3]), {.values = {time}});
    } else if (const Groups failed = failure.Match(line.text); !failed.empty()) {
      out.Fail(NameBuilder(failed[1]).Parameter("vm", failed[2]), failed[0]);
    }
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
