#include <map>

#include "cmd/generate/generate.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve {
namespace {

constexpr char kManPage[] = R"man(.TH BENCHSIEVE 1 "" "benchsieve %s" "User Commands"
.nr HY 0
.nh
.ds AD l
.ad l
.SH NAME
benchsieve \- did this change make it slower?
.SH SYNOPSIS
.nf
%s\fBbenchsieve help\fR [COMMAND]
\fBbenchsieve \-\-version\fR
\fBbenchsieve \-\-generate\fR %s
.fi
.SH DESCRIPTION
benchsieve compares benchmark results, and says which differences are real.
It reads Go's benchmark format, other harnesses' results and raw logs, gates CI,
and takes measurements itself.
.PP
Flags take one dash or two, and stand anywhere before \fB\-\-\fR.
A value follows after \fB=\fR, or as the next argument.
Results go to standard output, and messages to standard error.
\fB\-\-generate\fR prints this page, or the completions for a shell.
.SH COMMANDS
%s.SH "EXIT STATUS"
.TP
.B 0
Done, and nothing failed.
.TP
.B 1
What was measured is bad: a regression, a failed benchmark or a broken limit.
.TP
.B 2
The call or an input is bad.
.TP
.B 3
A verdict was demanded, and none could be reached.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Unless empty, turns off \fB\-\-color auto\fR, as \fBTERM=dumb\fR does.
.TP
.BR GITHUB_ACTIONS ", " GITHUB_STEP_SUMMARY
If the first is \fBtrue\fR, \fB\-\-github\fR is on.
The second names the file that takes the job summary.
.TP
.B TMPDIR
The folder for temporary files.
.SH "SEE ALSO"
The whole manual is in \fIshare/doc/benchsieve\fR, under the prefix of the installation.
)man";

// `text` as itself, wherever it stands in a line of text. Left alone, some characters would start a
// request, and others would be set as typographic marks that no shell takes.
std::string Roff(std::string_view text) {
  static const std::map<char32_t, std::string_view> kEscapes = {
      {'\\', "\\e"}, {'-', "\\-"}, {'\'', "\\(aq"}, {'`', "\\(ga"}, {'^', "\\(ha"}, {'~', "\\(ti"}};
  std::string roff = text.starts_with('.') ? "\\&" : "";
  while (!text.empty()) {
    const CodePoint point = FirstCodePoint(text);
    if (const auto escape = kEscapes.find(point.value); escape != kEscapes.end()) {
      roff += escape->second;
    } else if (point.value >= 0x80) {
      absl::StrAppendFormat(&roff, "\\[u%04X]", static_cast<uint32_t>(point.value));
    } else {
      roff += text[0];
    }
    text.remove_prefix(point.size);
  }
  return roff;
}

// Empty lines part paragraphs, and indented lines keep their layout.
std::string RoffParagraphs(std::string_view text) {
  std::string roff;
  bool verbatim = false;
  for (const std::string_view line : Split(text, '\n')) {
    if (line.starts_with(' ') != verbatim) {
      verbatim = !verbatim;
      roff += verbatim ? ".EX\n" : ".EE\n";
    }
    Append(roff, line.empty() ? ".PP" : Roff(line), '\n');
  }
  return verbatim ? roff + ".EE\n" : roff;
}

std::string RoffUsage(const CommandManual& command) {
  return Concat("\\fBbenchsieve ", Roff(command.name), "\\fR ", Roff(command.page.usage), '\n');
}

// Each heading with the list of its flags, in order.
std::vector<std::pair<std::string, std::string>> RoffFlagLists(const CommandManual& command) {
  std::vector<std::pair<std::string, std::string>> lists;
  for (const Flags::Entry& flag : command.flags) {
    if (lists.empty() || lists.back().first != flag.section) lists.emplace_back(flag.section, "");
    Append(lists.back().second, ".TP\n\\fB", Roff(flag.Spelling()), "\\fR",
           flag.placeholder.empty() ? "" : Concat(" \\fI", Roff(flag.placeholder), "\\fR"), '\n',
           Roff(flag.help), '\n');
  }
  return lists;
}

}  // namespace

std::string ManPage(const Manual& manual) {
  std::string synopsis, summaries, sections;
  std::map<std::string, std::string_view> first_with_list;
  for (const CommandManual& command : manual.commands) {
    synopsis += RoffUsage(command);
    Append(summaries, ".TP 10\n.B ", Roff(command.name), '\n', Roff(command.summary), '\n');
    Append(sections, ".SH \"benchsieve ", Roff(command.name), "\"\n", RoffUsage(command), ".PP\n",
           RoffParagraphs(command.page.description));
    for (const auto& [heading, list] : RoffFlagLists(command)) {
      const auto [first, is_new] = first_with_list.emplace(list, command.name);
      Append(sections, ".SS \"", Roff(heading), "\"\n",
             is_new ? list : Concat("As for \\fB", Roff(first->second), "\\fR.\n"));
    }
    Append(sections, ".SS Examples\n", RoffParagraphs(command.page.examples));
  }
  return absl::StrFormat(kManPage, manual.version, synopsis, Join(NamesOf(kGenerators), "|"),
                         summaries + sections);
}

}  // namespace benchsieve
