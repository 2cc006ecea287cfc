#include "run/measure/sampler.h"

#include <unistd.h>

#include "io/save.h"
#include "record/name.h"
#include "run/plan/sample_lines.h"
#include "text/strings.h"

namespace benchsieve::run {

absl::Status Sampler::Take(size_t variant, size_t point, int64_t round,
                           std::span<const std::string> wanted) {
  int64_t warmups =
      warm_.emplace(variant, point).second ? plan_.workload->WarmupSamples(plan_.experiment) : 0;
  while (true) {
    const absl::StatusOr<SampleAttempt> attempt =
        Try(variant, point, warmups > 0 ? 0 : round, wanted);
    if (interrupted()) return absl::OkStatus();
    RETURN_IF_ERROR(plan_.At(variant, point, attempt.status()));
    if (warmups-- == 0 || !attempt->failure.empty()) return Record(variant, point, round, *attempt);
  }
}

absl::StatusOr<SampleAttempt> Sampler::Try(size_t variant, size_t point, int64_t round,
                                           std::span<const std::string> wanted) {
  const Experiment& experiment = plan_.experiment;
  ASSIGN_OR_RETURN(const SampleSetup setup,
                   plan_.SetupAt(variant, point, round, directories_[variant]));
  RETURN_IF_ERROR(RunStep("prepare", experiment.prepare, setup, supervisor_));
  const SampleRequest request = {setup, plan_.counters, wanted, folder_.Own(".output")};
  absl::StatusOr<SampleAttempt> attempt = plan_.workload->Take(request, supervisor_);
  unlink(request.scratch_file.c_str());
  const absl::Status cleaned =
      RunStep("cleanup", experiment.cleanup, setup, supervisor_, /*is_cleanup=*/true);
  if (!attempt.ok() || !attempt->failure.empty()) return attempt;
  RETURN_IF_ERROR(cleaned);
  attempt->results += TimingLines(experiment, plan_.name, request, *attempt);
  for (const Diagnostic& warning : attempt->warnings) {
    if (warnings_said_.insert(warning.message).second) observer_.Say(warning.ToString());
  }
  return attempt;
}

absl::Status Sampler::Record(size_t variant, size_t point, int64_t round,
                             const SampleAttempt& attempt) {
  const bool failed = !attempt.failure.empty();
  std::string lines = failed ? "" : attempt.results;
  if (failed) {
    failed_.emplace(variant, point);
    const std::string message = absl::StrFormat(
        "%s failed in round %d: %s", plan_.Describe(variant, point), round, attempt.failure);
    observer_.Say(message);
    RETURN_IF_ERROR(AppendToFile(folder_.Own("errors.log"), message + "\n\n"));
    for (const std::string& name : attempt.failed_names) Append(lines, "--- FAIL: ", name, '\n');
    if (lines.empty())
      lines = Concat("--- FAIL: ", kNamePrefix, plan_.name, plan_.points[point].name_parts, '\n');
  }
  ASSIGN_OR_RETURN(const std::string entry, journals_[variant].Add(round, point, lines, failed));
  if (stream_ == nullptr) return absl::OkStatus();
  stream_->Write(Concat("variant: ", plan_.experiment.variants[variant].name, '\n', entry));
  return stream_->Flush();
}

}  // namespace benchsieve::run
