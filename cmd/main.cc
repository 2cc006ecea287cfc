#include <unistd.h>

#include <csignal>
#include <new>

#include "cmd/command.h"
#include "cmd/generate/generate.h"
#include "io/glob.h"
#include "io/warning_printer.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

struct CommandRow {
  std::string_view name;
  std::string_view summary;
  std::unique_ptr<Command> (*make)();
};

// The first is the default.
constexpr CommandRow kCommands[] = {
    {"compare", "compare results in benchstat's tables (the default)", MakeCompareCommand},
    {"gate", "give a verdict and an exit status, for CI", MakeGateCommand},
    {"run", "measure commands, revisions or kernels in interleaved rounds", MakeRunCommand},
    {"bisect", "find the commit that made it slower", MakeBisectCommand},
    {"fit", "find how cost grows with size, or how well a program scales", MakeFitCommand},
    {"trend", "find where in a history each benchmark changed", MakeTrendCommand},
    {"history", "keep a team's results in its git remote", MakeHistoryCommand},
    {"outliers", "name the nodes of a cluster that are slower than their peers",
     MakeOutliersCommand},
    {"convert", "write any results as Go benchmark lines, JSON, CSV or SDDF", MakeConvertCommand},
    {"extract", "turn any log into benchmark lines", MakeExtractCommand},
    {"filter", "keep the results that match a query", MakeFilterCommand},
};

std::string Overview() {
  std::string text =
      "usage: benchsieve [COMMAND] [FLAGS] ARGUMENT...\n\n"
      "Did this change make it slower?\n\nCommands:\n";
  for (const CommandRow& command : kCommands) {
    absl::StrAppendFormat(&text, "  %-10s%s\n", command.name, command.summary);
  }
  return text +
         "\nMeasure this project's benchmarks against main:\n"
         "  benchsieve run --rev main\n\n"
         "Compare results that you have:\n"
         "  go test -run=NONE -bench=. -count=10 > old.txt     (then again, after the change)\n"
         "  benchsieve old.txt new.txt\n\n"
         "'benchsieve COMMAND --help' describes a command, and --version prints the version.\n"
         "--generate " +
         Join(NamesOf(kGenerators), "|") + " prints the man page or a shell's completions.\n";
}

absl::StatusOr<Exit> RunCommand(const CommandRow& row, std::span<const std::string> arguments,
                                Console& console) {
  const std::unique_ptr<Command> command = row.make();
  Flags flags(row.name);
  command->Declare(flags);
  ASSIGN_OR_RETURN(const Flags::Parsed parsed, flags.Parse(arguments));
  for (const std::string& warning : parsed.warnings) console.warnings.Add({.message = warning});
  if (!parsed.wants_help) return command->Run(parsed.arguments, console);
  console.out.Write(flags.Help());
  return Exit::kDone;
}

absl::StatusOr<Exit> Generate(std::span<const std::string> kinds, Console& console) {
  const Generator* generator = kinds.size() == 1 ? FindByName(kGenerators, kinds[0]) : nullptr;
  if (generator == nullptr) {
    return Error("--generate takes one of %s", ListAlternatives(NamesOf(kGenerators)));
  }
  Manual manual = {.version = BENCHSIEVE_VERSION};
  for (const CommandRow& row : kCommands) {
    const std::unique_ptr<Command> command = row.make();
    Flags flags(row.name);
    command->Declare(flags);
    manual.commands.push_back({row.name, row.summary, flags.page(), flags.Entries()});
  }
  console.out.Write(generator->generate(manual));
  return Exit::kDone;
}

bool IsFlag(std::string_view argument, std::string_view name) {
  if (!ConsumePrefix(argument, "-")) return false;
  ConsumePrefix(argument, "-");
  return argument == name;
}

absl::StatusOr<Exit> Dispatch(std::string_view program, std::vector<std::string> arguments,
                              Console& console) {
  if (program.substr(program.rfind('/') + 1) == "benchstat") {
    return RunCommand(kCommands[0], arguments, console);
  }
  if (arguments.empty()) {
    console.err.Write(Overview());
    return Exit::kBadCall;
  }
  if (arguments[0] == "help" && arguments.size() > 1) arguments = {arguments[1], "--help"};
  const std::string& first = arguments[0];
  if (first == "help" || IsFlag(first, "help") || IsFlag(first, "h")) {
    console.out.Write(Overview());
    return Exit::kDone;
  }
  if (IsFlag(first, "version") || (first == "version" && !PathExists(first))) {
    console.out.Write("benchsieve " BENCHSIEVE_VERSION "\n");
    return Exit::kDone;
  }
  if (IsFlag(first, "generate")) return Generate(std::span(arguments).subspan(1), console);
  if (const size_t equals = first.find('='); IsFlag(first.substr(0, equals), "generate")) {
    arguments[0].erase(0, equals + 1);
    return Generate(arguments, console);
  }
  if (IsFlag(first.substr(0, first.find('=')), "rev"))
    return Error("--rev is a flag of the command run, as in: benchsieve run --rev main");
  if (const CommandRow* row = FindByName(kCommands, first)) {
    return RunCommand(*row, std::span(arguments).subspan(1), console);
  }
  if (first.find_first_of("-=./") == std::string::npos && !PathExists(first)) {
    const std::string hint = DidYouMean(first, NamesOf(kCommands));
    if (!hint.empty()) return Error("%s is no command and no file%s", Quoted(first), hint);
  }
  return RunCommand(kCommands[0], arguments, console);
}

Exit Main(std::span<char*> argv) {
  FileOutput out(STDOUT_FILENO, "standard output");
  FileOutput err(STDERR_FILENO, "standard error");
  WarningPrinter warnings(err);
  Console console = {out, err, warnings};

  absl::StatusOr<Exit> outcome;
  try {
    outcome = Dispatch(argv[0], {argv.begin() + 1, argv.end()}, console);
  } catch (const std::bad_alloc&) {
    outcome = Error("out of memory");
  }
  if (const absl::Status written = out.Flush(); outcome.ok() && !written.ok()) outcome = written;
  warnings.Release();
  if (!outcome.ok()) {
    const std::string message = Printable(MessageOf(outcome.status()), /*keep_line_feeds=*/true);
    err.Write(Concat("benchsieve: ", message, "\n"));
  }
  return err.Flush().ok() ? outcome.value_or(Exit::kBadCall) : Exit::kBadCall;
}

}  // namespace
}  // namespace benchsieve

int main(int argc, char** argv) {
  // A closed pipe must not change the exit status: `benchsieve ... | head` is a fine thing to do.
  std::signal(SIGPIPE, SIG_IGN);
  // A file that reaches `ulimit -f` is a failed write like any other. Commands that `run` starts
  // do not inherit a handler, as they would SIG_IGN.
  std::signal(SIGXFSZ, [](int) {});
  return static_cast<int>(benchsieve::Main({argv, static_cast<size_t>(argc)}));
}
