// Words single changes, points and values of a history, and draws a series' sparkline.
#pragma once

#include <string>
#include <string_view>

#include "render/common/style.h"
#include "trend/report.h"

namespace benchsieve::trend {

struct ChangeWords {
  std::string size;    // `+12.31%`, or `from 0`.
  std::string effect;  // `worse`, `better`, `changed` or `machine`.
  std::string values;  // `1.200µ → 1.350µ`.
  std::string place;   // `at 3f2a1bc`, or `creep from 3f2a1bc to 90d1e2f`.
  std::string note;    // What else there is to know, or empty.
};

ChangeWords WordsOf(const Report& report, const Series& series, const Change& change,
                    const Style& style);

// The label, with a whole hash cut short.
std::string_view NameOf(const Point& point);

// As long as the hashes that name the points.
std::string_view ShortHash(const Report& report, const Commit& commit);

// `3f2a1bc..90d1e2f`, as git takes it.
std::string RangeText(const Report& report, const CommitRange& range);

// The command that finds the commit behind a regression that lies among several, or an empty text.
std::string BisectCommand(const Report& report, const Series& series, const Change& change);

// The command that would accept the first regression that fails, if the history is a store's.
std::string AcceptCommand(const Report& report);

// `1 regressed, 11 unchanged; the worst is Sort-8 sec/op, +12.3% [+11.8%, +12.9%]`.
std::string PairText(const MeasuredPair& pair);

// `+12.3%`, or `from 0`.
std::string SizeOf(const PairedChange& change);

std::string ValueText(double value, const Series& series, const Style& style);

// One character for each stretch of the history, and a blank where the series has no observation.
// All of a report are equally long.
std::string Sparkline(const Report& report, const Series& series, const Style& style);

}  // namespace benchsieve::trend
