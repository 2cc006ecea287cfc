#include "cmd/generate/generate.h"
#include "cmd/generate/value_completion.h"
#include "text/escape/shell.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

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
std::string ZshEscaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '[' || c == ']' || c == ':' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string ZshAction(const ValueCompletion& completion) {
  const std::string words = Concat('(', Join(completion.words, " "), ')');
  if (completion.paths == ValueCompletion::Paths::kNone)
    return completion.words.empty() ? " " : words;
  const char* paths =
      completion.paths == ValueCompletion::Paths::kFiles ? "_benchsieve_paths" : "_files -/";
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

}  // namespace

std::string ZshCompletions(const Manual& manual) {
  std::string commands, cases;
  for (const CommandManual& command : manual.commands) {
    Append(commands, "    ", ShellWord(Concat(command.name, ':', command.summary)), '\n');
    Append(cases, "    ", command.name, ") flags+=(\n");
    for (const Flags::Entry& flag : command.flags) {
      Append(cases, "      ", ShellWord(ZshSpecification(flag)), '\n');
    }
    cases += "    ) ;;\n";
  }
  return absl::StrFormat(kZshScript, manual.commands[0].name, commands,
                         Join(NamesOf(kGenerators), " "), cases);
}

}  // namespace benchsieve
