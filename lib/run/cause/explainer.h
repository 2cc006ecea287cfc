// Profiles the benchmarks that got slower, after the verdict, for `--why`.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "cause/differential.h"
#include "gate/report.h"
#include "run/pairs/suite_builds.h"

namespace benchsieve::run {

class Explanations {
 public:
  void Add(const Finding& finding, Explanation explanation);
  // Says why something is missing.
  void AddNote(const std::string& note);

  // The report then points into this object.
  void AddTo(GateReport& report) const;

 private:
  std::map<std::pair<std::string, std::string>, Explanation> by_label_and_unit_;
  std::vector<std::string> notes_;
};

// Whatever goes wrong costs only an explanation, which then has a note. Its arguments must outlive
// it.
class Explainer {
 public:
  Explainer(const Experiment& experiment, SuiteBuilds& builds, BuildContext& context)
      : experiment_(experiment), builds_(builds), context_(context) {}

  // Explains the worst regressions, or all that the experiment names with `only`.
  Explanations Explain(const GateReport& report, Seconds budget);

  Explanation Explain(const BenchmarkPair& pair, std::string_view unit,
                      const cause::MeasuredChange& change, Seconds budget);

 private:
  absl::StatusOr<Explanation> Profile(const BenchmarkPair& pair, std::string_view unit,
                                      cause::MeasuredChange change, Seconds budget);

  const Experiment& experiment_;
  SuiteBuilds& builds_;
  BuildContext& context_;
};

}  // namespace benchsieve::run
