// Colours output, and escapes users' text so that it cannot control the terminal.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace benchsieve {

enum class Color : uint8_t { kPlain, kRed, kGreen, kYellow, kBold };

// Appends `text` between the escape sequences that give it the colour.
void AppendPainted(std::string& out, std::string_view text, Color color);

// Escapes `text` as Printable does, but keeps line feeds and the colours of AppendPainted.
std::string SafeForTerminal(std::string_view text);

}  // namespace benchsieve
