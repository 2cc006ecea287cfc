// The settings that the analyses with a verdict have in common.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace benchsieve {

struct AnalysisOptions {
  double threshold = 0.05;                        // The least change that counts, as a fraction.
  std::map<std::string, double> unit_thresholds;  // The same for single units, by tidy unit.
  std::vector<std::string> ignored_keys;          // Results that differ only in these are pooled.
  bool same_machine = false;                      // Judge timings although the machines differ.
  // An input comes from the history store. So its commits are in git's order, whatever their dates,
  // and it was not measured in turns with another, whatever its rounds.
  bool from_store = false;
  // The base is stored and the new side is not. So it is the run of one job, which need not have
  // what the others stored.
  bool is_one_job = false;
};

}  // namespace benchsieve
