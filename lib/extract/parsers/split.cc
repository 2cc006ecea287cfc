#include "extract/parsers/parser.h"
#include "text/unicode.h"

namespace benchsieve::extract {
namespace {

constexpr Option kSplitOptions[] = {
    {.name = "sep", .help = "The literal text to cut at. Without it, runs of white space."},
};

expr::Value SplitLine(std::string_view line, std::string_view separator) {
  expr::List parts;
  line = expr::TrimSpace(line);
  if (separator.empty()) {
    while (!line.empty()) parts.emplace_back(std::string(TakeField(line)));
    return parts;
  }
  while (true) {
    const size_t end = line.find(separator);
    parts.emplace_back(std::string(expr::TrimSpace(line.substr(0, end))));
    if (end == line.npos) return parts;
    line.remove_prefix(end + separator.size());
  }
}

Parser MakeSplitParser(const Options& options) {
  return LineParser{.parse = [separator = options.Text("sep")](std::string_view line) {
    return SplitLine(line, separator);
  }};
}

}  // namespace

ParserKind SplitKind() {
  return {
      .name = "split",
      .summary = "a line cut into a list",
      .description = "The parts are trimmed. A key with several names takes one part for each.",
      .example = "'_, rate, errors': {sep: ',', for_lines_matching: '^total'}",
      .options = kSplitOptions,
      .make = MakeSplitParser,
  };
}

}  // namespace benchsieve::extract
