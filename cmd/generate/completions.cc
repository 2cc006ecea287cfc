// Writes the completions for bash, zsh and fish. Each is a fixed script, with the commands and
// their flags filled in.

#include "cmd/generate/generate.h"
#include "text/escape/shell.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

enum class Paths { kNone, kFiles, kFolders };

// What a shell offers as a flag's value.
struct ValueCompletion {
  std::vector<std::string> words;
  Paths paths = Paths::kNone;
};

// The flag's suggestions, and what its placeholder tells: `text|json` lists words, `N|auto` has
// one, and FILE, PATH, SPEC and DIR ask for paths.
ValueCompletion CompletionFor(const Flags::Entry& flag) {
  ValueCompletion completion = {.words = flag.suggestions};
  const std::string_view placeholder = flag.placeholder;
  for (const std::string_view word : Split(placeholder, '|')) {
    if (!word.empty() &&
        word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == kNowhere)
      completion.words.emplace_back(word);
  }
  if (placeholder.starts_with("FILE") || placeholder.ends_with("PATH") || placeholder == "SPEC") {
    completion.paths = Paths::kFiles;
  } else if (placeholder == "DIR") {
    completion.paths = Paths::kFolders;
  }
  return completion;
}

// Puts a backslash in front of each of the `special` characters.
std::string Backslashed(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) Append(escaped, special.find(c) == kNowhere ? "" : "\\", c);
  return escaped;
}

// It needs nothing of the package bash-completion.
constexpr char kBashScript[] = R"sh(# bash completion, from 'benchsieve --generate bash'.

# Sets words and paths to what may follow a command's flag, or fails if that takes no value.
_benchsieve_value() {
  case "$1 $2" in
%s    *) return 1 ;;
  esac
}

_benchsieve_flags() {
  case $1 in
%s  esac
}

# Sets words to the actions of a command, or fails if it has none.
_benchsieve_actions() {
  case $1 in
%s    *) return 1 ;;
  esac
}

_benchsieve() {
  local commands=%s command=%s words='' paths=''
  local current=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
  if ((COMP_CWORD > 1)) && [[ " $commands " == *" ${COMP_WORDS[1]} "* ]]; then
    command=${COMP_WORDS[1]}
  fi
  # bash takes --flag=value for three words.
  if [[ $current == = ]]; then
    current=''
  elif [[ $before == = ]]; then
    before=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  if ((COMP_CWORD == 2)) && [[ $before == help ]]; then
    words=$commands
  elif ((COMP_CWORD == 2)) && [[ $before == --generate ]]; then
    words=%s
  elif [[ $before == -* ]] && _benchsieve_value "$command" "${before/#--/-}"; then
    :
  elif [[ $current == -* ]]; then
    _benchsieve_flags "$command"
    ((COMP_CWORD == 1)) && words+=' --version --generate'
  elif ((COMP_CWORD == 2)) && _benchsieve_actions "$command"; then
    :
  else
    paths=file
    ((COMP_CWORD == 1)) && words="$commands help"
  fi

  local match
  COMPREPLY=()
  while read -r match; do COMPREPLY+=("$match"); done < <(compgen -W "$words" -- "$current")
  if [[ $paths == directory ]]; then
    compopt -o dirnames
  elif [[ $paths == file && ${#COMPREPLY[@]} == 0 ]]; then
    compopt -o default
  elif [[ $paths == file ]]; then
    compopt -o filenames
    while IFS= read -r match; do COMPREPLY+=("$match"); done < <(compgen -f -- "$current")
  fi
}

complete -F _benchsieve benchsieve
)sh";

std::string BashValueCase(std::string_view command, const Flags::Entry& flag) {
  const ValueCompletion completion = CompletionFor(flag);
  std::string line = Concat("    ", ShellWord(Concat(command, " -", flag.name)), ')');
  if (!completion.words.empty()) Append(line, " words=", ShellWord(Join(completion.words, " ")));
  if (completion.paths == Paths::kFiles) line += " paths=file";
  if (completion.paths == Paths::kFolders) line += " paths=directory";
  return line + " ;;\n";
}

constexpr char kZshScript[] = R"sh(#compdef benchsieve
# zsh completion, from 'benchsieve --generate zsh'.

# A path, perhaps after LABEL= or FORMAT=.
_benchsieve_paths() {
  _files && return
  compset -P 1 '*=' && _files
}

_benchsieve() {
  local -a commands flags
  local command=%s
  commands=(
%s  )
  if ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then
    _alternative 'commands:command:{_describe command commands}' 'files:input:_benchsieve_paths'
    return
  elif ((CURRENT == 2)); then
    flags=('--version[print the version]' '--generate[print the man page or completions]')
  elif [[ $words[2] == help ]]; then
    ((CURRENT == 3)) && _describe command commands
    return
  elif [[ $words[2] == --generate ]]; then
    ((CURRENT == 3)) && compadd %s
    return
  elif [[ -n ${commands[(r)${(b)words[2]}:*]} ]]; then
    command=$words[2]
    shift words
    ((CURRENT--))
  fi

  case $command in
%s  esac
  _arguments -S : $flags '--help[describe the command]' '*:argument:_benchsieve_paths'
}

if [[ $funcstack[1] == _benchsieve ]]; then
  _benchsieve "$@"
else
  compdef _benchsieve benchsieve
fi
)sh";

// `text` within a specification of _arguments.
std::string ZshEscaped(std::string_view text) { return Backslashed(text, "[]:\\"); }

std::string ZshAction(const ValueCompletion& completion) {
  const std::string words = Concat('(', Join(completion.words, " "), ')');
  if (completion.paths == Paths::kNone) return completion.words.empty() ? " " : words;
  const char* paths = completion.paths == Paths::kFiles ? "_benchsieve_paths" : "_files -/";
  if (completion.words.empty()) return paths;
  return ZshEscaped(Concat("{_alternative \"names:name:", words, "\" \"files:file:", paths, "\"}"));
}

std::string ZshSpecification(const Flags::Entry& flag) {
  const bool has_value = !flag.placeholder.empty();
  std::string text = Concat(flag.repeats ? "*" : "", flag.Spelling(), has_value ? "=" : "", '[',
                            ZshEscaped(flag.help), ']');
  if (has_value)
    Append(text, ':', ZshEscaped(flag.placeholder), ':', ZshAction(CompletionFor(flag)));
  return text;
}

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
std::string FishWord(std::string_view text) { return Concat("'", Backslashed(text, "'\\"), "'"); }

std::string FishValueOptions(const Flags::Entry& flag) {
  if (flag.placeholder.empty()) return "";
  ValueCompletion completion = CompletionFor(flag);
  if (completion.paths == Paths::kFolders)
    completion.words.emplace_back("(__fish_complete_directories)");
  return Concat(completion.paths == Paths::kFiles ? " -r" : " -x",
                completion.words.empty() ? "" : " -a " + FishWord(Join(completion.words, " ")));
}

}  // namespace

std::string BashCompletions(const Manual& manual) {
  std::string value_cases, flag_cases, action_cases;
  for (const CommandManual& command : manual.commands) {
    std::string spellings;
    for (const Flags::Entry& flag : command.flags) {
      Append(spellings, flag.Spelling(), ' ');
      if (!flag.placeholder.empty()) value_cases += BashValueCase(command.name, flag);
    }
    Append(flag_cases, "    ", command.name, ") words=", ShellWord(spellings + "--help"), " ;;\n");
    if (command.page.actions.empty()) continue;
    Append(action_cases, "    ", command.name,
           ") words=", ShellWord(Join(command.page.actions, " ")), " ;;\n");
  }
  return absl::StrFormat(kBashScript, value_cases, flag_cases, action_cases,
                         ShellWord(Join(NamesOf(manual.commands), " ")), manual.commands[0].name,
                         ShellWord(Join(NamesOf(kGenerators), " ")));
}

std::string ZshCompletions(const Manual& manual) {
  std::string commands, cases;
  for (const CommandManual& command : manual.commands) {
    Append(commands, "    ", ShellWord(Concat(command.name, ':', command.summary)), '\n');
    Append(cases, "    ", command.name, ") flags+=(\n");
    for (const Flags::Entry& flag : command.flags) {
      Append(cases, "      ", ShellWord(ZshSpecification(flag)), '\n');
    }
    if (!command.page.actions.empty())
      Append(cases, "      ", ShellWord(Concat("1:action:(", Join(command.page.actions, " "), ')')),
             '\n');
    cases += "    ) ;;\n";
  }
  return absl::StrFormat(kZshScript, manual.commands[0].name, commands,
                         Join(NamesOf(kGenerators), " "), cases);
}

std::string FishCompletions(const Manual& manual) {
  std::string script = absl::StrFormat(kFishScript, Join(NamesOf(manual.commands), " "),
                                       manual.commands[0].name, Join(NamesOf(kGenerators), " "));
  for (const CommandManual& command : manual.commands) {
    Append(script, "\ncomplete -c benchsieve -n '__benchsieve_at_start; or __benchsieve_runs help'",
           " -a ", command.name, " -d ", FishWord(command.summary), '\n');
    if (!command.page.actions.empty()) {
      Append(script, "complete -c benchsieve -n '__benchsieve_runs ", command.name,
             "; and test (count (commandline -opc)) -eq 2' -f -a ",
             FishWord(Join(command.page.actions, " ")), '\n');
    }
    for (const Flags::Entry& flag : command.flags) {
      Append(script, "complete -c benchsieve -n '__benchsieve_runs ", command.name, "' ",
             flag.name.size() == 1 ? "-o " : "-l ", flag.name, FishValueOptions(flag), " -d ",
             FishWord(flag.help), '\n');
    }
  }
  return script;
}

}  // namespace benchsieve
