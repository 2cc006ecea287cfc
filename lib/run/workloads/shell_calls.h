// Runs the command lines of one sample and times them. Commands and harnesses both use it.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "run/workloads/workload.h"
#include "text/yaml/place.h"

namespace benchsieve::run {

struct ShellCall {
  TextTemplate line;
  std::set<int64_t> ok_exits = {0};
  std::optional<Formula> flops;
};

// `keys` lists all that a call may have. The first of them holds the command line.
absl::StatusOr<ShellCall> ParseShellCall(const YamlNode& node, const YamlPlace& place,
                                         std::span<const std::string_view> keys);

// Puts the filter and the path, quoted for the shell, where `line` has their marks.
std::string WithMarksFilled(std::string_view line, std::string_view filter, std::string_view path);
Environment WithFilterFilled(Environment environment, std::string_view filter);

struct ShellOutcome {
  SampleAttempt attempt;
  // If kept, one for each call of each step: its standard output, or its `{{output}}` file.
  std::vector<std::string> outputs;
  std::string last_lines;
};

class ShellCalls {
 public:
  ShellCalls(const Experiment& experiment, std::vector<ShellCall> calls)
      : experiment_(experiment), calls_(std::move(calls)) {}

  // See Workload::Check. It also notes whether any line needs a shell, since all variants must be
  // started in the same way.
  absl::StatusOr<std::string> Check(const SampleSetup& setup);

  bool counts_flops() const;
  bool uses_filter() const { return uses_filter_; }
  bool uses_output() const { return uses_output_; }

  // `filter` stands for `{{filter}}`.
  absl::StatusOr<ShellOutcome> Run(const SampleRequest& request, std::string_view filter,
                                   bool keep_outputs, Supervisor& supervisor) const;

 private:
  absl::StatusOr<std::vector<std::string>> LinesAt(const SampleSetup& setup) const;
  absl::Status AddFlops(const SampleSetup& setup, std::vector<Timing>& timings) const;

  const Experiment& experiment_;
  std::vector<ShellCall> calls_;
  bool needs_shell_ = false;
  bool uses_filter_ = false;
  bool uses_output_ = false;
};

}  // namespace benchsieve::run
