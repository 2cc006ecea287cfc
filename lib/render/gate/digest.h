// Puts a gate's report into words and sections once, for all the formats that people read.
#pragma once

#include <string>
#include <vector>

#include "gate/report.h"
#include "render/gate/rows.h"

namespace benchsieve {

struct DigestSection {
  // How much it matters: an error makes the gate fail or leaves it undecided.
  enum class Level : uint8_t { kError, kWarning, kGood, kNote };

  std::string title;
  Level level = Level::kNote;
  std::vector<DigestRow> rows;
  size_t unlisted = 0;     // Rows left out for brevity.
  bool has_cards = false;  // Its rows are among the report's findings, which a page shows as cards.
};

struct GateDigest {
  std::string outcome;                  // `FAIL`.
  std::string headline;                 // `2 regressed (1 improved, 9 unchanged)`.
  std::vector<std::string> summary;     // Sentences, the most urgent first.
  std::vector<DigestSection> sections;  // None is empty.
  std::string_view follow_up_title;     // What stands before GateReport::follow_up.
};

// Without `list_all`, the unchanged are only counted and lesser sections are cut short.
GateDigest Digest(const GateReport& report, bool list_all, const Style& style);

}  // namespace benchsieve
