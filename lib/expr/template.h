// Parses and fills in text that has expressions in it, such as `-np {{ranks * 2}}` or
// `size={n:04d}`.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "expr/expression.h"

namespace benchsieve::expr {

// The format after the colon: `[<>^][+- ][0][width][.precision][dfegs]`, as in Python.
struct Format {
  char align = 0;
  char sign = 0;
  bool zeros = false;
  int width = 0;
  int precision = -1;
  char type = 0;

  // Fails for null, a list and a map, and for a value that does not suit the type.
  absl::StatusOr<std::string> Apply(const Value& value) const;
};

struct Template {
  enum class Braces { kSingle, kDouble };

  struct Part {
    std::string text_before;
    Expression expression;
    std::optional<Format> format;
  };

  // A backslash in front of the opening braces makes them text.
  static absl::StatusOr<Template> Parse(std::string_view text, Braces braces,
                                        std::span<const Function> functions = {});

  absl::StatusOr<std::string> Render(const Names& names) const;

  std::vector<Reference> References() const;

  std::string source;
  std::vector<Part> parts;
  std::string text_after;
};

}  // namespace benchsieve::expr
