// An experiment as the user wrote it. It measures variants, such as two commands or revisions, at
// each point of its parameter ranges, in rounds. docs/reference/experiments.md describes its keys.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "run/experiment/document.h"
#include "run/experiment/formula.h"
#include "run/process/supervisor.h"
#include "text/yaml/place.h"

namespace benchsieve::run {

// The revision that stands for the user's files as they are.
constexpr std::string_view kWorkingTree = ".";

constexpr std::chrono::minutes kDefaultBudget(5);

struct Variant {
  std::string name;
  std::vector<std::pair<std::string, TextTemplate>> variables;
  std::vector<std::pair<std::string, TextTemplate>> environment;
  TextTemplate library;
  std::string revision;  // Empty if it has none.
  YamlPlace place;

  bool IsCommit() const { return !revision.empty() && revision != kWorkingTree; }
};

struct Metric {
  std::string unit;
  Formula value;
  std::string better;  // `lower`, `higher` or empty.
};

struct Counter {
  std::string name;
  bool optional = false;
  YamlPlace place;
};

struct SlurmOptions {
  std::optional<int64_t> tasks;
  std::vector<std::string> options;
};

struct Experiment {
  YamlNode document;      // The Workload reads the calls from this.
  std::string path;       // The experiment file; empty if there is none.
  std::string directory;  // Where commands run and paths start. Absolute.

  std::string name;               // Empty means the workload's default.
  std::vector<Variant> variants;  // The first is the baseline.
  std::vector<Range> ranges;
  std::vector<std::pair<YamlNode, YamlPlace>> definitions;  // The key `vars`.
  std::vector<std::pair<std::string, TextTemplate>> environment;
  TextTemplate library;
  std::optional<Formula> threads;
  std::optional<Range> sum;
  bool parallel_sum = false;
  bool parallel_calls = false;

  std::optional<Formula> rounds;  // Unset means `auto`.
  std::optional<Seconds> budget;
  std::optional<int64_t> warmup;
  std::optional<Seconds> timeout;
  Seconds min_time{0.01};
  bool shuffle = true;
  uint64_t seed = 0;

  TextTemplate build, prepare, cleanup;
  std::vector<Counter> counters;
  std::vector<Metric> metrics;
  std::vector<std::string> only;  // If there are any, the benchmarks of a harness to keep.
  // Each is `KIND[:TARGET]`. If there are any, benchsieve drives them in pairs, in place of
  // `calls`.
  std::vector<std::string> suites;
  std::vector<std::string> suite_arguments;  // Further words for their harnesses.
  bool paired = false;  // The one command of `calls` is measured in such pairs.
  SlurmOptions slurm;
  bool measures_identical = false;  // A program that both sides share is measured all the same.
  bool runs_elsewhere = false;      // If set, this machine's CPUs and counters are not checked.
  std::vector<std::string> hints;   // What PinExperiment found that the user should be told.

  // If so, a failure of the base does not fail the run, since the change may be its fix.
  bool HasBaseRevision() const { return variants.size() > 1 && variants[0].IsCommit(); }

  bool IsMeasuredInPairs() const { return paired || !suites.empty(); }

  YamlPlace PlaceOf(const YamlNode& member) const {
    return PlaceOrFlag(YamlPlace::OfNode(path, member, member.key), "--" + member.key);
  }
};

absl::StatusOr<Experiment> ParseExperiment(YamlNode document, const std::string& path);

}  // namespace benchsieve::run
