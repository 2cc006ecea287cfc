#include "run/measure/sampler.h"

#include <unistd.h>

#include "io/save.h"
#include "record/name.h"
#include "run/plan/sample_lines.h"
#include "text/strings.h"

namespace benchsieve::run {

bool Sampler::Lacks(size_t variant, size_t point, int64_t round) const {
  const auto last = last_rounds_.find(point);
  return !journals_[variant].Has(round, point) && !failed_.contains({variant, point}) &&
         (last == last_rounds_.end() || round <= last->second);
}

absl::Status Sampler::Take(size_t variant, size_t point, int64_t round,
                           std::span<const std::string> wanted) {
  int64_t warmups =
      warm_.emplace(variant, point).second ? plan_.workload->WarmupSamples(plan_.experiment) : 0;
  while (true) {
    const absl::StatusOr<SampleAttempt> attempt =
        Try(variant, point, warmups > 0 ? 0 : round, wanted);
    if (interrupted()) return absl::OkStatus();
    RETURN_IF_ERROR(plan_.At(variant, point, attempt.status()));
    const bool has_sample =
        attempt->failure.empty() || (IsBaseRevision(variant) && !attempt->results.empty());
    if (warmups-- == 0 || !has_sample) return Record(variant, point, round, *attempt);
  }
}

absl::StatusOr<SampleAttempt> Sampler::Try(size_t variant, size_t point, int64_t round,
                                           std::span<const std::string> wanted) {
  if (variant == 0 && !built_.base_failure.empty())
    return SampleAttempt{.failure = built_.base_failure};
  const Experiment& experiment = plan_.experiment;
  ASSIGN_OR_RETURN(const SampleSetup setup,
                   plan_.SetupAt(variant, point, round, built_.directories[variant]));
  const auto step_failure = [&](const absl::Status& status) -> absl::StatusOr<SampleAttempt> {
    if (!IsBaseRevision(variant)) return status;
    return SampleAttempt{.failure = MessageOf(status)};
  };
  const bool has_steps = !experiment.prepare.empty() || !experiment.cleanup.empty();
  const auto held = has_steps ? folder_.Hold(journals_) : ResultsFolder::HeldFiles();
  const absl::Status prepared = RunStep("prepare", experiment.prepare, setup, supervisor_);
  RETURN_IF_ERROR(folder_.Restore(held, journals_));
  if (!prepared.ok()) return step_failure(prepared);

  absl::StatusOr<SampleAttempt> attempt = Measure(setup, wanted);
  const absl::Status cleaned =
      RunStep("cleanup", experiment.cleanup, setup, supervisor_, /*is_cleanup=*/true);
  RETURN_IF_ERROR(folder_.Restore(held, journals_));
  if (!attempt.ok() || !attempt->failure.empty() || cleaned.ok()) return attempt;
  return step_failure(cleaned);
}

absl::StatusOr<SampleAttempt> Sampler::Measure(const SampleSetup& setup,
                                               std::span<const std::string> wanted) {
  const SampleRequest request = {setup, plan_.counters, wanted, folder_.Own(".output")};
  same_code_.BeginSample(setup.variant);
  absl::StatusOr<SampleAttempt> attempt = plan_.workload->Take(request, supervisor_);
  same_code_.EndSample(setup.variant);
  unlink(request.scratch_file.c_str());
  if (!attempt.ok() || !attempt->failure.empty()) return attempt;
  attempt->results += TimingLines(plan_.experiment, plan_.name, request, *attempt);
  if (same_code_.is_done() && !same_code_.Finding().empty())
    attempt->warnings.push_back(
        {.message = "both sides seem to run the same code, so this run cannot pass"});
  for (const Diagnostic& warning : attempt->warnings) {
    if (warnings_said_.insert(warning.message).second) observer_.Say(warning.ToString());
  }
  return attempt;
}

absl::Status Sampler::Record(size_t variant, size_t point, int64_t round,
                             const SampleAttempt& attempt) {
  // What a base revision could run is still compared, and its failure stays on record.
  const bool failed = !attempt.failure.empty() && !IsBaseRevision(variant);
  std::string lines = failed ? "" : attempt.results;
  if (!attempt.failure.empty()) {
    if (failed) failed_.emplace(variant, point);
    // A shard goes on, since a missing sample would be taken for a task that died.
    if (!failed && lines.empty() && !folder_.is_shard()) last_rounds_[point] = round;
    std::string failures;
    for (const std::string& name : attempt.failed_names) Append(failures, "--- FAIL: ", name, '\n');
    if (failures.empty()) {
      const std::string name = Concat(plan_.name, plan_.points[point].name_parts);
      failures = Concat("--- FAIL: ", kNamePrefix, name, '\n');
      causes_[{journals_[variant].path(), name}] =
          attempt.failure.substr(0, attempt.failure.find('\n'));
    }
    lines += failures;
    const std::string subject = plan_.Describe(variant, point);
    if (warnings_said_.insert(subject + failures).second) {
      const std::string message =
          absl::StrFormat("%s failed in round %d: %s", subject, round, attempt.failure);
      observer_.Say(message);
      RETURN_IF_ERROR(AppendToFile(folder_.Own("errors.log"), message + "\n\n"));
    }
  }
  ASSIGN_OR_RETURN(const std::string entry, journals_[variant].Add(round, point, lines, failed));
  if (stream_ == nullptr) return absl::OkStatus();
  stream_->Write(Concat("variant: ", plan_.experiment.variants[variant].name, '\n', entry));
  return stream_->Flush();
}

}  // namespace benchsieve::run
