#include "extract/parsers/parser.h"

namespace benchsieve::extract {

ParserKind FilecheckKind() {
  return {
      .name = "filecheck",
      .summary = "whether files exist",
      .description = "True for each file, even an empty one, and false for a glob without files.",
      .example = "result: {files: 'core.*', action: store_false}",
      .reads = ParserKind::Reads::kFileNames,
      .make = [](const Options&) -> Parser { return PresenceParser(); },
  };
}

}  // namespace benchsieve::extract
