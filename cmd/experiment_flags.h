#pragma once

#include <span>
#include <string>
#include <vector>

#include "cmd/flags.h"
#include "run/experiment/experiment.h"

namespace benchsieve {

// The flags and arguments of `run` that describe an experiment. They fill the same document as a
// file does, and win over it.
class ExperimentFlags {
 public:
  void Declare(Flags& flags);
  // Only those flags that a bisection can use.
  void DeclareForBisect(Flags& flags);

  // `resumed` is a folder whose experiment is to go on, or empty. With `needs_fixed_rounds`, as on
  // a cluster, `auto` means 10.
  absl::StatusOr<run::Experiment> Load(std::span<const std::string> commands,
                                       const std::string& resumed, bool needs_fixed_rounds) const;

  // The experiment compares the ends of `range` in pairs.
  absl::StatusOr<run::Experiment> LoadForBisect(const std::string& range,
                                                std::span<const std::string> commands);

 private:
  void DeclareHarnesses(Flags& flags);
  void DeclareOnlyAndBuild(Flags& flags);
  void DeclareKey(Flags& flags, const std::string& key, std::string placeholder, std::string help);
  absl::Status AddRange(std::string_view text);
  absl::Status AddSuites(std::span<const std::string>& commands, YamlNode& document) const;
  absl::Status AddVariants(std::span<const std::string> commands, YamlNode& document) const;

  std::string file_;
  YamlNode keys_;
  YamlNode ranges_;
  std::vector<std::string> suites_, harnesses_, names_, revisions_, only_;
  bool keeps_order_ = false;
  bool paired_ = false;
};

}  // namespace benchsieve
