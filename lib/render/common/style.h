// Defines what every renderer is given: where to write, and whether to use colour and Unicode.
#pragma once

#include <string_view>

#include "analysis/outcome.h"
#include "io/output.h"
#include "text/escape/terminal.h"

namespace benchsieve {

// How output for people looks. Users' own text is never changed by it.
struct Style {
  bool color = false;
  bool ascii = false;

  Color Use(Color wanted) const { return color ? wanted : Color::kPlain; }
  std::string_view Symbol(std::string_view unicode, std::string_view in_ascii) const {
    return ascii ? in_ascii : unicode;
  }
};

// How each outcome is shown to people.
struct OutcomeStyle {
  std::string_view word;
  std::string_view sign;  // For Markdown.
  Color color;
};

constexpr OutcomeStyle StyleOf(Outcome outcome) {
  constexpr OutcomeStyle kStyles[] = {{"PASS", "✅ ", Color::kGreen},
                                      {"FAIL", "❌ ", Color::kRed},
                                      {"UNDECIDED", "⚠️ ", Color::kYellow}};
  return kStyles[static_cast<size_t>(outcome)];
}

// What a renderer writes to.
struct Canvas {
  Output& out;
  Output& notes;  // For warnings that the format has no place for.
  Style style;
};

}  // namespace benchsieve
