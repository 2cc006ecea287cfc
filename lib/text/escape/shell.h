// Quotes users' text so that a shell takes it literally.
#pragma once

#include <string>
#include <string_view>

namespace benchsieve {

// `text` as one word of a POSIX shell, in quotes if it needs them.
std::string ShellWord(std::string_view text);

// Quotes `text` to follow the start of a command, `before`, in which a quote may still be open.
std::string ShellWordAfter(std::string_view before, std::string_view text);

// False if splitting the command at blanks gives just what a shell would run.
bool UsesShellSyntax(std::string_view command);

}  // namespace benchsieve
