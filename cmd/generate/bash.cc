#include "cmd/generate/generate.h"
#include "cmd/generate/value_completion.h"
#include "text/escape/shell.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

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
  if (completion.paths == ValueCompletion::Paths::kFiles) line += " paths=file";
  if (completion.paths == ValueCompletion::Paths::kFolders) line += " paths=directory";
  return line + " ;;\n";
}

}  // namespace

std::string BashCompletions(const Manual& manual) {
  std::string value_cases, flag_cases;
  for (const CommandManual& command : manual.commands) {
    std::string spellings;
    for (const Flags::Entry& flag : command.flags) {
      Append(spellings, flag.Spelling(), ' ');
      if (!flag.placeholder.empty()) value_cases += BashValueCase(command.name, flag);
    }
    Append(flag_cases, "    ", command.name, ") words=", ShellWord(spellings + "--help"), " ;;\n");
  }
  return absl::StrFormat(kBashScript, value_cases, flag_cases,
                         ShellWord(Join(NamesOf(manual.commands), " ")), manual.commands[0].name,
                         ShellWord(Join(NamesOf(kGenerators), " ")));
}

}  // namespace benchsieve
