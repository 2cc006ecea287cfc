// Declares the flags that say how inputs are read, and turns them into ReadOptions.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cmd/flags.h"
#include "extract/spec.h"
#include "input/read.h"

namespace benchsieve {

// The flags that go with a spec, whether `extract` or `--spec` names it, or that stand for one.
struct SpecFlags {
  void Declare(Flags& flags);
  void DeclarePatterns(Flags& flags);

  // The first flag that needs a spec and was given, such as `--test`, or an empty text.
  std::string_view FirstGiven() const;

  // Gives the spec of `-e`, or nothing if there is no such flag.
  absl::StatusOr<std::optional<extract::Spec>> SpecOfPatterns() const;

  extract::SpecOptions options;
  std::vector<std::string> patterns;
  std::optional<std::string> name;
};

// Every command that reads results has these flags.
class InputFlags {
 public:
  void Declare(Flags& flags);

  // Fails if the flags are bad, before any input is read.
  absl::StatusOr<ReadOptions> Options() const;

 private:
  struct SampleRule {
    std::string_view name;
    formats::Samples samples;
  };
  static constexpr SampleRule kSampleRules[] = {{"auto", formats::Samples::kAuto},
                                                {"all", formats::Samples::kAll},
                                                {"file", formats::Samples::kFile}};

  ReadOptions options_;
  const SampleRule* sample_rule_ = kSampleRules;
  std::string spec_;
  SpecFlags spec_flags_;
};

}  // namespace benchsieve
