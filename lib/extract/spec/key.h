// Reads the keys of `result_parse`. A key names a result, and says which parser finds it in which
// lines of which files.
#pragma once

#include <optional>
#include <span>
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
  std::vector<std::string> names;  // Several names share out a list; `_` drops an item.
  std::string_view parser_name;
  Parser parser;

  std::vector<std::string> files;
  // The patterns for consecutive lines that end with the parsed one: `preceded_by`, and then
  // `for_lines_matching`. It is never empty, and an absent pattern matches any line.
  std::vector<std::optional<expr::Pattern>> window;
  // Only a line that matches one of these can start a window or be a heading. If there are none,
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

// Returns a key that collects every match of a pattern in the log, with the groups of its headings.
Key KeyOfAllMatches(const std::string& name, const expr::Pattern& pattern,
                    std::span<const expr::Pattern> headings);

// Fails if `name` is malformed or reserved.
absl::Status CheckKeyName(const std::string& name, int line, const YamlPlace& place);

}  // namespace benchsieve::extract
