#include "extract/parsers/parser.h"

#include "extract/options/action.h"
#include "extract/options/per_file.h"

namespace benchsieve::extract {
namespace {

using enum Option::Type;

// A parser that reads nothing takes only the first of these options, and one that reads file names
// the first three.
constexpr Option kCommonOptions[] = {
    {.name = "action",
     .type = kChoice,
     .help = "What to store for each file.",
     .fallback = "store",
     .choices = [] { return ChoicesOf(Actions()); }},
    {.name = "files",
     .type = kTexts,
     .help = "Globs, relative to --dir or the LOG's folder. The default stands for the LOG.",
     .fallback = kRunLog},
    {.name = "per_file",
     .type = kChoice,
     .help = "How to combine the values of the files.",
     .fallback = "first",
     .choices = [] { return ChoicesOf(PerFiles()); }},
    {.name = "for_lines_matching",
     .type = kPattern,
     .help = "Call the parser only on lines where this is found."},
    {.name = "preceded_by",
     .type = kPatterns,
     .help = "Patterns for the lines directly before, in order; '' is any line."},
    {.name = "match_select",
     .help = "Which values to keep: first, last, all, uniq, or an index such as 2 or -2.",
     .fallback = "first"},
};

}  // namespace

std::vector<std::string> LineParser::GroupNames() const {
  std::vector<std::string> names;
  for (const expr::Pattern& heading : headings) {
    for (std::string& name : heading.GroupNames()) names.push_back(std::move(name));
  }
  if (!needs) return names;
  for (std::string& name : needs->GroupNames()) names.push_back(std::move(name));
  return names;
}

std::span<const Option> ParserKind::CommonOptions() const {
  const std::span<const Option> all = kCommonOptions;
  return reads == Reads::kLines ? all : all.first(reads == Reads::kFileNames ? 3 : 1);
}

std::span<const ParserKind> ParserKinds() {
  static const ParserKind kinds[] = {RegexKind(),    SplitKind(),     TableKind(),  JsonKind(),
                                     ConstantKind(), FilecheckKind(), CommandKind()};
  return kinds;
}

}  // namespace benchsieve::extract
