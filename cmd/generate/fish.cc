#include "cmd/generate/generate.h"
#include "cmd/generate/value_completion.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

constexpr char kFishScript[] = R"sh(# fish completion, from 'benchsieve --generate fish'.

# True if the line is for this command, whether it is named or the default.
function __benchsieve_runs
    set -l first (commandline -opc)[2]
    contains -- "$first" %s help --generate; or set first %s
    test "$first" = "$argv[1]"
end

function __benchsieve_at_start
    test (count (commandline -opc)) -eq 1
end

complete -c benchsieve -l help -d 'describe the command'
complete -c benchsieve -n __benchsieve_at_start -l version -d 'print the version'
complete -c benchsieve -n __benchsieve_at_start -l generate -d 'print the man page or completions'
complete -c benchsieve -n '__benchsieve_runs --generate' -f -a '%s'
complete -c benchsieve -n '__benchsieve_runs help' -f
)sh";

// Unlike other shells, fish has escapes within single quotes.
std::string FishWord(std::string_view text) {
  std::string word = "'";
  for (const char c : text) {
    if (c == '\'' || c == '\\') word += '\\';
    word += c;
  }
  return word + '\'';
}

std::string FishValueOptions(const Flags::Entry& flag) {
  if (flag.placeholder.empty()) return "";
  ValueCompletion completion = CompletionFor(flag);
  if (completion.paths == ValueCompletion::Paths::kFolders)
    completion.words.emplace_back("(__fish_complete_directories)");
  return Concat(completion.paths == ValueCompletion::Paths::kFiles ? " -r" : " -x",
                completion.words.empty() ? "" : " -a " + FishWord(Join(completion.words, " ")));
}

}  // namespace

std::string FishCompletions(const Manual& manual) {
  std::string script = absl::StrFormat(kFishScript, Join(NamesOf(manual.commands), " "),
                                       manual.commands[0].name, Join(NamesOf(kGenerators), " "));
  for (const CommandManual& command : manual.commands) {
    Append(script, "\ncomplete -c benchsieve -n '__benchsieve_at_start; or __benchsieve_runs help'",
           " -a ", command.name, " -d ", FishWord(command.summary), '\n');
    for (const Flags::Entry& flag : command.flags) {
      Append(script, "complete -c benchsieve -n '__benchsieve_runs ", command.name, "' ",
             flag.name.size() == 1 ? "-o " : "-l ", flag.name, FishValueOptions(flag), " -d ",
             FishWord(flag.help), '\n');
    }
  }
  return script;
}

}  // namespace benchsieve
