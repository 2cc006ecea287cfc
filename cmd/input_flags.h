// Declares the flags that say how inputs are read, and turns them into ReadOptions.
#pragma once

#include <string>
#include <string_view>

#include "cmd/flags.h"
#include "extract/spec.h"
#include "input/read.h"

namespace benchsieve {

// The flags that go with a spec, whether `extract` or `--spec` names it.
struct SpecFlags {
  void Declare(Flags& flags);

  // The first of these flags that was given, such as `--test`, or an empty text.
  std::string_view FirstGiven() const;

  extract::SpecOptions options;
  std::string directory;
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
