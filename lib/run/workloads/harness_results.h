#pragma once

#include <set>
#include <string>
#include <vector>

#include "record/catalog.h"
#include "record/record.h"

namespace benchsieve::run {

// Collects what the harnesses of one sample printed.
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
  // As the harness gave them.
  std::set<std::string> Names() const;

  // Adds up the values per op of each benchmark, and drops the others. The repetitions within one
  // input count as their mean.
  void Sum();

  // The Go format, with `name_parts` in each name. It expects the configuration of this machine to
  // be in force, and leaves it so. If `wanted` has any names, other results are left out.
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
