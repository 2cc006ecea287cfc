#include "extract/parsers/parser.h"

namespace benchsieve::extract {
namespace {

constexpr Option kRegexOptions[] = {
    {.name = "regex",
     .type = Option::Type::kPattern,
     .help = "The pattern to search each line for, in RE2's syntax.",
     .required = true},
    {.name = "under",
     .type = Option::Type::kPatterns,
     .help = "Patterns for headings. The groups of the latest of each come first in each value."},
};

Parser MakeRegexParser(const Options& options) {
  LineParser parser = RegexParser(options.Patterns("regex").front());
  parser.headings = options.Patterns("under");
  std::erase_if(parser.headings, [](const expr::Pattern& one) { return one.text().empty(); });
  parser.waits_for_heading = parser.headings.size() == 1;
  return parser;
}

}  // namespace

LineParser RegexParser(const expr::Pattern& pattern) {
  return {.parse = [pattern](std::string_view line) { return pattern.Capture(line); },
          .needs = pattern};
}

ParserKind RegexKind() {
  return {
      .name = "regex",
      .summary = "the groups of a pattern",
      .description =
          "With no group the value is the matched text, with one it is the group, and with more\n"
          "it is the list of groups. Named groups, (?P<name>...), are fields under `each`.",
      .example = R"(seconds: {regex: '^elapsed: (\S+) s', match_select: all})",
      .options = kRegexOptions,
      .make = MakeRegexParser,
  };
}

}  // namespace benchsieve::extract
