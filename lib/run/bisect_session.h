// Runs a bisection: compares the two ends as any paired run does, and then follows the worst
// regression through the commits between them.
#pragma once

#include <optional>

#include "cause/bisect_report.h"
#include "run/cause/commit_meter.h"
#include "run/paired_session.h"

namespace benchsieve::run {

// The two variants of the experiment are the good and the bad commit.
class BisectSession final : public PairedSession {
 public:
  using PairedSession::PairedSession;

  // REQUIRES: Run has ended well, and was not interrupted.
  const cause::BisectReport& report() const { return report_; }

 private:
  absl::Status Measure(BuildContext& context) override;
  absl::Status CompareEnds(BuildContext& context);
  absl::Status ChooseFollowed();
  absl::Status Report(const cause::Bisection& bisection, const Followed& followed,
                      const CommitMeter& meter, const git::Repository& repository);
  void ExplainSteps(CommitMeter& meter, BuildContext& context, Seconds budget);

  cause::BisectReport report_;
  std::optional<Followed> followed_;
  double expected_ = 0;  // The change between the ends, on the scale of `followed_`.
};

}  // namespace benchsieve::run
