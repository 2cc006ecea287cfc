// A key of `result_parse`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "extract/options/per_file.h"
#include "extract/options/selection.h"
#include "extract/parsers/parser.h"
#include "extract/search/line_filter.h"
#include "text/yaml/place.h"

namespace benchsieve::extract {

struct Key {
  std::string label;               // As it is written, such as `a, _, c`.
  std::vector<std::string> names;  // Several spread a list, and `_` among them drops a value.
  std::string_view parser_name;
  Parser parser;

  std::vector<std::string> files;
  // What the lines must match that end with the parsed one: `preceded_by`, and then
  // `for_lines_matching`. Never empty; an absent pattern is any line.
  std::vector<std::optional<expr::Pattern>> window;
  // Only a line with one of these can start a window that gives a value, or be a heading. Empty if
  // any line can.
  std::vector<Trigger> triggers;

  MatchSelect select;
  const Action* action = nullptr;
  const PerFile* per_file = nullptr;

  bool is_multiple() const { return names.size() > 1; }
  bool drops(const std::string& name) const { return is_multiple() && name == "_"; }
};

// Reads the section `result_parse`.
absl::StatusOr<std::vector<Key>> ReadKeys(const YamlNode& section, bool allow_commands,
                                          const YamlPlace& place);

// Every match of a pattern in the log.
Key KeyOfAllMatches(const std::string& name, const expr::Pattern& pattern);

// Refuses what no result key can be called.
absl::Status CheckKeyName(const std::string& name, int line, const YamlPlace& place);

}  // namespace benchsieve::extract
