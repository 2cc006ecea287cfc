// Colour, and keeping users' text from giving orders to a terminal.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace benchsieve {

enum class Color : uint8_t { kPlain, kRed, kGreen, kYellow, kBold };

// Appends `text` between the escape sequences that give it the colour.
void AppendPainted(std::string& out, std::string_view text, Color color);

// `text` made printable (see Printable), but for line feeds and the sequences of AppendPainted.
std::string SafeForTerminal(std::string_view text);

}  // namespace benchsieve
