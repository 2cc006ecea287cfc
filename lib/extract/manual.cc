#include "extract/manual.h"

#include "expr/functions.h"
#include "extract/parsers/parser.h"
#include "extract/spec.h"
#include "text/diagnostic.h"
#include "text/strings.h"
#include "text/unknown_word.h"

namespace benchsieve::extract {
namespace {

// In the order of Option::Type.
constexpr std::string_view kTypeNames[] = {
    "text", "text or list", "pattern", "pattern or list", "true or false", "one of these"};

std::string DescribeOptions(std::string_view heading, std::span<const Option> options) {
  std::string text = options.empty() ? "" : Concat("\n", heading, ":\n");
  for (const Option& option : options) {
    Append(text, "  ", option.name, " (", kTypeNames[static_cast<size_t>(option.type)],
           option.required ? "; required" : "", option.fallback.empty() ? "" : "; default ",
           option.fallback, ")\n      ", option.help, "\n");
    if (option.choices == nullptr) continue;
    for (const Choice& choice : option.choices()) {
      absl::StrAppendFormat(&text, "        %-14s%s\n", choice.name, choice.help);
    }
  }
  return text;
}

}  // namespace

std::string ListEverything() {
  std::string text = "Ready specs (use one as SPEC; --print-spec NAME prints it):\n";
  for (const ReadySpec& spec : ReadySpecs()) {
    absl::StrAppendFormat(&text, "  %-11s%s\n", spec.name, spec.summary());
  }
  text += "\nParsers (--doc PARSER describes one):\n";
  for (const ParserKind& kind : ParserKinds()) {
    absl::StrAppendFormat(&text, "  %-11s%s\n", kind.name, kind.summary);
  }
  text += "\nFunctions of expressions:\n ";
  for (const expr::Function& function : expr::BuiltInFunctions()) {
    if (text.size() - text.rfind('\n') + function.name.size() > 90) text += "\n ";
    Append(text, ' ', function.name);
  }
  return text + '\n';
}

absl::StatusOr<std::string> DescribeParser(std::string_view name) {
  const ParserKind* const kind = FindByName(ParserKinds(), name);
  if (kind == nullptr) return UnknownWord("parser", name, NamesOf(ParserKinds()));
  return Concat(name, ": ", kind->summary, "\n\n", kind->description,
                "\n\nExample:\n  result_parse:\n    ", name, ":\n      ", kind->example, "\n",
                DescribeOptions("Options", kind->options),
                DescribeOptions("Common options", kind->CommonOptions()));
}

absl::StatusOr<std::string> ReadySpecText(std::string_view name) {
  if (const ReadySpec* spec = FindByName(ReadySpecs(), name)) return std::string(spec->text);
  return UnknownWord("ready spec", name, NamesOf(ReadySpecs()));
}

}  // namespace benchsieve::extract
