#include "formats/table/printed_summary.h"

#include <algorithm>
#include <cstdint>

#include "formats/common/lines.h"

namespace benchsieve::formats {

absl::Status RefusePrintedSummary(std::string_view text, Collector& out) {
  if (!Contains(text, "\u2502") && !Contains(text, "CI") && !Contains(text, " old ") &&
      !Contains(text, ",old ") && !Contains(text, " time/op")) {
    return absl::OkStatus();
  }
  // The row of units has nothing above the names. The last two are from before 2023.
  static const Pattern units(R"( +\xE2\x94\x82 +[^ ]+/(?:op|s) .*\xE2\x94\x82)"
                             R"(| +\xE2\x94\x82 .* vs base +\xE2\x94\x82)"
                             R"(|(?:"")?[,;\t][^,;\t]+[,;\t]"?CI"?(?:[,;\t].*)?)"
                             R"(|name[ ,]+old [^ ]+.*[ ,]new .*[ ,]delta.*)"
                             R"(|name +time/op)");
  int64_t number = 0;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    ++number;
    if (units.Match(line).empty()) continue;
    out.AtLine(number);
    return Error(
        "this is a summary table as benchstat prints it, which has no samples; give the "
        "files that it was made from");
  }
  return absl::OkStatus();
}

absl::Status RefuseConsoleTable(std::string_view text, Collector& out) {
  struct ConsoleTable {
    std::string_view mark;  // It finds the line quickly.
    Pattern header;
    std::string_view advice;
  };
  static const ConsoleTable tables[] = {
      {"iter/s", Pattern(R"(\W*benchmark .*\(avg\) .*iter/s .*)"),
       "Deno; save the output of 'deno bench --json'"},
      {"(min \u2026 max)", Pattern(R"(\W*benchmark .*avg.* \(min .*)"),
       "mitata; save the output of run({format: 'json'})"},
      {" deviation", Pattern(R"(\W*Name +ips +average +deviation.*)"),
       "Benchee; give the file of Benchee.Formatters.JSON"},
      {"(index)", Pattern(R"(.*\(index\) .* Task [Nn]ame .*)"),
       "tinybench; save JSON.stringify(bench.tasks.map(t => ({name: t.name, ...t.result})))"},
      {" rme ", Pattern(R"(\W*name +hz +min +max +mean .*)"),
       "Vitest; give the file of --outputJson, or from version 5 that of --reporter=json"},
  };
  for (const ConsoleTable& table : tables) {
    if (!Contains(text, table.mark)) continue;
    for (const Line& line : SplitLines(text)) {
      if (!Contains(line.text, table.mark) || table.header.Match(line.text).empty()) continue;
      out.AtLine(line.number);
      return Error("this console table is not read. It is that of %s", table.advice);
    }
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
