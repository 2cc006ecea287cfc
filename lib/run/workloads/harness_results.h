// Collects the results that a harness printed, and rewrites them as lines for the journal.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "record/catalog.h"
#include "record/record.h"

namespace benchsieve::run {

// A sink for the results of one sample. Each command of the sample is one input.
class HarnessResults final : public Sink {
 public:
  Catalog& catalog() { return catalog_; }

  void BeginInput(const Input& /*input*/) override {
    earlier_ = {results_.size(), failures_.size()};
  }
  void OnResult(const Result& result) override;
  void OnFailure(const Failure& failure) override { failures_.push_back(failure); }
  void RestartInput() override;

  const std::vector<Failure>& failures() const { return failures_; }
  // Returns the names of the benchmarks as the harness gave them.
  std::set<std::string> Names() const;

  // Adds up the values per op of each benchmark, and drops the others. The repetitions within one
  // input count as their mean.
  void Sum();

  // Returns the results in the Go format, with `name_parts` in each name. The text assumes that
  // this machine's configuration is in force, and restores it at its end. If `wanted` has any
  // names, other results are left out.
  std::string Write(std::string_view name_parts, const std::set<std::string>& wanted);

 private:
  struct Line {
    NameId name;
    ConfigId config;
    int64_t iterations;
    std::vector<Measurement> measurements;
    size_t input;  // Tells the inputs apart.
  };

  Catalog catalog_;
  std::vector<Line> results_;
  std::vector<Failure> failures_;
  std::pair<size_t, size_t> earlier_;  // How many of each the earlier inputs gave.
};

// `Sort/n=8-4` for `Sort-4` and `/n=8`, and back.
std::string WithNameParts(std::string_view name, std::string_view name_parts);
std::string WithoutNameParts(std::string_view name, std::string_view name_parts);

}  // namespace benchsieve::run
