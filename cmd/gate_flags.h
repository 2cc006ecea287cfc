#pragma once

#include <string>

#include "cmd/command.h"
#include "cmd/report_flags.h"
#include "gate/options.h"
#include "gate/report.h"
#include "render/gate/formats.h"

namespace benchsieve {

// The flags that say how a gate judges and reports, for every command that ends in a verdict.
class GateFlags {
 public:
  void DeclareRule(Flags& flags);
  void DeclareOutput(Flags& flags);

  // Reads the policy file, if there is one.
  absl::StatusOr<GateOptions> Options() const;

  // The flags of DeclareRule that are in use, each after a space, for a command line.
  std::string RuleFlags() const;

  const ReportFlags<GateFormat>& output() const { return output_; }

  // Writes the report wherever the flags ask, and returns the exit status that it calls for.
  absl::StatusOr<Exit> Publish(const GateReport& report, Canvas canvas, Console& console) const;

 private:
  struct FailOnRow {
    std::string_view name;
    FailOn value;
  };
  static constexpr FailOnRow kFailOn[] = {{"regressed", FailOn::kRegressed},
                                          {"suspect", FailOn::kSuspect},
                                          {"inconclusive", FailOn::kInconclusive}};
  struct MissingRow {
    std::string_view name;
    bool fails;
  };
  static constexpr MissingRow kMissing[] = {{"list", false}, {"fail", true}};

  GateOptions RuleOptions() const;
  void TellGithub(const GateReport& report, const Canvas& canvas, Console& console) const;

  GateOptions options_;
  const FailOnRow* fail_on_ = kFailOn;
  const MissingRow* missing_ = kMissing;
  bool strict_ = false;
  std::optional<std::string> policy_path_;

  ReportFlags<GateFormat> output_{kGateFormats};
  bool github_ = false;
};

}  // namespace benchsieve
