#include "extract/parsers/parser.h"

namespace benchsieve::extract {
namespace {

constexpr Option kConstantOptions[] = {{.name = "const", .help = "The value.", .required = true}};

Parser MakeConstantParser(const Options& options) {
  return RunParser{
      [text = options.Text("const")](const std::string&) { return expr::Value(text); }};
}

}  // namespace

ParserKind ConstantKind() {
  return {
      .name = "constant",
      .summary = "a fixed value, or a variable's",
      .description = "In a spec without `lines`, a constant becomes a configuration line.",
      .example = "compiler: {const: gcc 12}",
      .reads = ParserKind::Reads::kNothing,
      .options = kConstantOptions,
      .make = MakeConstantParser,
  };
}

}  // namespace benchsieve::extract
