// Words and orders the report of `trend` once, for the text, Markdown and HTML formats.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "trend/report.h"

namespace benchsieve::trend {

// What matters most about a series. The report has them in this order.
enum class SeriesStatus : uint8_t {
  kWorse,     // A regression still holds.
  kAccepted,  // Each that does is intended.
  kChanged,   // Any other change of its own.
  kSuspect,
  kMachine,
  kSteady,
  kUnjudged,
};

SeriesStatus StatusOf(const Series& series);

struct SeriesSection {
  std::string title;
  std::vector<const Series*> series;
  size_t unlisted = 0;  // Left out for brevity.
};

struct NoteSection {
  struct Row {
    std::string subject;
    std::string note;
  };

  enum class Kind : uint8_t { kPresence, kFailures, kPairs };

  std::string title;
  Kind kind = Kind::kPresence;
  std::vector<Row> rows;
  size_t unlisted = 0;
};

struct Overview {
  std::string outcome;   // `PASS`, `FAIL` or `UNDECIDED`; empty without `--fail-within`.
  std::string headline;  // `3 of 12 series changed in 60 commits (2 worse)`.
  std::vector<std::string> summary;  // Sentences, the most urgent first.
  // None of these is empty.
  std::vector<SeriesSection> series;
  std::vector<NoteSection> notes;
};

// Without `list_all`, series that did not change are only counted, and lesser sections cut short.
Overview OverviewOf(const Report& report, bool list_all);

}  // namespace benchsieve::trend
