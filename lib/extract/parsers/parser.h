// The parsers of `result_parse`, such as `regex` and `table`, which turn a log's lines into values.
// To add one, write a file in this folder and add a row in parser.cc.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "expr/pattern.h"
#include "expr/value.h"
#include "extract/options/options.h"

namespace benchsieve::extract {

// Makes a value of one line, which has its line feed. Null is no value.
struct LineParser {
  std::function<expr::Value(std::string_view line)> parse;
  std::optional<expr::Pattern> needs;  // A line without this gives no value.
  // For each of these, the groups of the latest line where it is found go in front of each value.
  // They are null until then. REQUIRES: `parse` gives what `needs` captures.
  std::vector<expr::Pattern> headings;
  bool waits_for_heading = false;  // Lines before the first heading give no value.

  // Returns the groups of `headings`, then those of `needs`. An unnamed group has an empty name.
  std::vector<std::string> GroupNames() const;
};

// Makes a value of a section of lines. The section stops before the first line for which `ends` is
// true.
struct SectionParser {
  std::function<bool(std::string_view line)> ends;
  // `first_line` is for messages.
  std::function<absl::StatusOr<expr::Value>(std::string_view lines, int64_t first_line)> parse;
  // If set, it returns a warning about lines that may have been misread, or an empty text.
  std::function<std::string(std::string_view lines)> caveat;
};

// Gives true for a file and false for a glob without files.
struct PresenceParser {};

// Makes one value for each run, from no file.
struct RunParser {
  std::function<absl::StatusOr<expr::Value>(const std::string& directory)> produce;
};

using Parser = std::variant<LineParser, SectionParser, PresenceParser, RunParser>;

struct ParserKind {
  // What it reads decides which of the common options it takes.
  enum class Reads { kNothing, kFileNames, kLines };

  std::string_view name;
  std::string_view summary;
  std::string_view description;
  std::string_view example;  // A key, as it would stand under the parser's name.
  Reads reads = Reads::kLines;
  bool runs_commands = false;
  std::span<const Option> options;
  Parser (*make)(const Options&) = nullptr;

  std::span<const Option> CommonOptions() const;
};

// The default of `files`. It stands for the log of a run.
constexpr std::string_view kRunLog = "../run.log";

std::span<const ParserKind> ParserKinds();

LineParser RegexParser(const expr::Pattern& pattern);

ParserKind RegexKind();
ParserKind SplitKind();
ParserKind TableKind();
ParserKind JsonKind();
ParserKind ConstantKind();
ParserKind FilecheckKind();
ParserKind CommandKind();

}  // namespace benchsieve::extract
