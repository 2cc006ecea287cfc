// Words and orders the report of `outliers` once, for all its formats.
#pragma once

#include <string>
#include <vector>

#include "outliers/report.h"
#include "render/common/style.h"

namespace benchsieve::outliers {

inline bool IsSlow(const Node& node) { return node.standing == Standing::kSlow; }
inline bool IsSuspect(const Node& node) { return node.standing == Standing::kSuspect; }
inline bool HasFailed(const Node& node) { return !node.failures.empty(); }
inline bool IsUnjudged(const Node& node) { return !node.is_judged && !HasFailed(node); }

// Any of its texts may be empty.
struct Row {
  std::string node;
  std::string benchmark;
  std::string change;  // `-16.7%`.
  std::string note;
};

struct Section {
  std::string title;
  bool is_bad = false;
  std::vector<Row> rows;  // Never empty.
  size_t unlisted = 0;
};

struct Overview {
  // It is UNDECIDED also where the exit status is 0, but a node is a suspect.
  Outcome outcome = Outcome::kPass;
  std::string headline;              // `1 of 16 nodes is slow`.
  std::vector<std::string> summary;  // Sentences.
  std::vector<Section> sections;
  std::string slow_hosts;  // Either may be empty.
  std::string suspect_hosts;
};

// Without `list_all`, long sections are cut short.
Overview OverviewOf(const Report& report, bool list_all, const Style& style);

std::string ValueText(double value, const Series& series, const Style& style);

// `15 peers, noise 1.2%`.
std::string PeersText(const Series& series);

// Why the series was not judged. REQUIRES: it was not.
std::string WhyUnjudged(const Report& report, const Series& series);

}  // namespace benchsieve::outliers
