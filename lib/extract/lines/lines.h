// Makes benchmark lines from a log's results: by the entries of `benchmarks.lines`, or, if the spec
// has none, from all numeric keys.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "expr/template.h"
#include "extract/results/results.h"
#include "record/recorder.h"

namespace benchsieve::extract {

// Spells a value for a name or a configuration line, where 2.0 is `2`.
absl::StatusOr<std::string> TextOfPart(const expr::Value& value,
                                       const std::optional<expr::Format>& format = {});

// Trims the value of a configuration line, and puts a space for each control character.
std::string OnOneLine(std::string_view text);

// The values of one unit: line i has item i. Null is a gap.
struct Column {
  UnitId unit = 0;
  expr::Value values;  // A list, or anything else for a list of one.

  std::span<const expr::Value> items() const {
    return values.list() ? std::span(*values.list()) : std::span(&values, 1);
  }
};

// Holds lines back until it is known that all of them can be made.
class PendingLines {
 public:
  // `names` has one name for all lines, or one for each. Lines without values are left out.
  // REQUIRES: the items are numbers or null.
  void Add(std::span<const NameId> names, std::span<const Column> columns);

  void MoveTo(Recorder& recorder);

 private:
  struct Line {
    NameId name;
    uint32_t size;
  };

  std::vector<Line> lines_;
  std::vector<Measurement> measurements_;
};

// Records the lines of one entry. Returns false, after a warning, if some could not be made.
bool RecordEntry(const Spec& spec, const LinesEntry& entry, const Results& results,
                 Recorder& recorder);

// Records what the result keys of a spec without `lines` stand for.
void RecordDefaultConfig(const Spec& spec, const Results& results, Recorder& recorder);
void RecordDefaultLines(const Spec& spec, const Results& results, Recorder& recorder);

}  // namespace benchsieve::extract
