#include "extract/parsers/parser.h"
#include "os/process.h"
#include "text/unicode.h"

namespace benchsieve::extract {
namespace {

using enum ProcessOptions::Stream;

constexpr Choice kOutputTypes[] = {{"return_value", "the exit status"},
                                   {"stdout", "the output, without its final line feeds"}};
constexpr Choice kErrorDestinations[] = {{"stdout", "into the output"},
                                         {"null", "nowhere; write it in quotes, as 'null'"}};

constexpr Option kCommandOptions[] = {
    {.name = "command", .help = "A line for /bin/sh.", .required = true},
    {.name = "output_type",
     .type = Option::Type::kChoice,
     .help = "What the value is.",
     .fallback = "return_value",
     .choices = [] { return ChoicesOf(kOutputTypes); }},
    {.name = "stderr_dest",
     .type = Option::Type::kChoice,
     .help = "Where standard error goes.",
     .fallback = "stdout",
     .choices = [] { return ChoicesOf(kErrorDestinations); }},
};

absl::StatusOr<expr::Value> Run(const Options& options, const std::string& directory) {
  const bool wants_output = options.Text("output_type") == "stdout";
  const ProcessOptions how = {
      .directory = directory,
      .out = wants_output ? kCapture : kDiscard,
      .err = wants_output && options.Text("stderr_dest") == "stdout" ? kCapture : kDiscard};
  ASSIGN_OR_RETURN(ProcessOutcome outcome,
                   RunProcess({"/bin/sh", "-c", options.Text("command")}, how));
  if (!wants_output) return expr::Value(int64_t{outcome.status});
  outcome.output.erase(outcome.output.find_last_not_of("\r\n") + 1);
  return expr::Value(ToValidUtf8(outcome.output));
}

}  // namespace

ParserKind CommandKind() {
  return {
      .name = "command",
      .summary = "the exit status or output of a command; needs --allow-commands",
      .description = "It runs once for each LOG, in --dir or the LOG's folder, with empty input.",
      .example = "output_bytes: {command: 'wc -c < out.bin', output_type: stdout}",
      .reads = ParserKind::Reads::kNothing,
      .runs_commands = true,
      .options = kCommandOptions,
      .make = [](const Options& options) -> Parser {
        return RunParser{std::bind_front(Run, options)};
      },
  };
}

}  // namespace benchsieve::extract
