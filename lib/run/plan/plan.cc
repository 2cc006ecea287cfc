#include "run/plan/plan.h"

#include "os/counters.h"
#include "run/plan/sample_lines.h"
#include "run/plan/unused_variables.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

absl::Status ChooseCounters(Plan& plan, Warnings& warnings) {
  for (const Counter& counter : plan.experiment.counters) {
    const absl::Status status =
        Counters::Open({&counter.name, 1}, Counters::Start::kByHand).status();
    if (status.ok()) {
      plan.counters.push_back(counter.name);
    } else if (counter.optional) {
      warnings.Add({.message = MessageOf(status) + ", so it is left out"});
    } else {
      return counter.place.Blame(
          Error("%s; write %s? to go on without it", MessageOf(status), counter.name));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckSetup(Plan& plan, size_t variant, size_t point, std::string* description) {
  const Experiment& experiment = plan.experiment;
  ASSIGN_OR_RETURN(const SampleSetup setup, plan.SetupAt(variant, point, 1, experiment.directory));
  ASSIGN_OR_RETURN(const std::string calls, plan.workload->Check(setup));
  ASSIGN_OR_RETURN(const std::string prepare, experiment.prepare.Render(setup.variables));
  ASSIGN_OR_RETURN(const std::string cleanup, experiment.cleanup.Render(setup.variables));
  if (Concat(prepare, cleanup).find(kOutputMark) != std::string::npos)
    return Error("{{output}} is for the harness itself, and not for prepare or cleanup");
  RETURN_IF_ERROR(CheckMetrics(experiment, *plan.workload, setup));
  if (description == nullptr) return absl::OkStatus();
  const int64_t rounds = plan.points[point].rounds;
  Append(*description, plan.Describe(variant, point), ", ",
         rounds == 0 ? "rounds: auto" : Counted(rounds, "round"), '\n');
  if (!prepare.empty()) Append(*description, "  prepare: ", prepare, '\n');
  *description += calls;
  if (!cleanup.empty()) Append(*description, "  cleanup: ", cleanup, '\n');
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::unique_ptr<Plan>> Plan::Make(Experiment experiment, Warnings& warnings,
                                                 std::string* description) {
  auto plan = std::make_unique<Plan>(Plan{.experiment = std::move(experiment)});
  const Experiment& own = plan->experiment;
  ASSIGN_OR_RETURN(plan->workload, MakeWorkload(own));
  if (!own.only.empty() && !plan->workload->IsHarness())
    return Error("--only chooses among the benchmarks of a harness");
  ASSIGN_OR_RETURN(plan->points, PointsOf(own));
  plan->name = BenchmarkName(own, *plan->workload);
  if (!own.runs_elsewhere) RETURN_IF_ERROR(ChooseCounters(*plan, warnings));
  for (const Variant& variant : own.variants) {
    ASSIGN_OR_RETURN(const SampleSetup setup, MakeBuildSetup(own, variant, own.directory));
    ASSIGN_OR_RETURN(const std::string build, own.build.Render(setup.variables));
    if (description != nullptr && !build.empty())
      Append(*description, "build of ", variant.name, ": ", build, '\n');
  }
  for (size_t point = 0; point < plan->points.size(); ++point) {
    for (size_t variant = 0; variant < own.variants.size(); ++variant) {
      RETURN_IF_ERROR(plan->At(variant, point, CheckSetup(*plan, variant, point, description)));
    }
  }
  WarnOfUnusedVariables(own, warnings);
  return plan;
}

absl::StatusOr<SampleSetup> Plan::SetupAt(size_t variant, size_t point, int64_t round,
                                          const std::string& directory) const {
  ASSIGN_OR_RETURN(SampleSetup setup, MakeSampleSetup(experiment, experiment.variants[variant],
                                                      points[point], round, directory));
  setup.variant = variant;
  setup.point = point;
  return setup;
}

std::string Plan::Describe(size_t variant, size_t point) const {
  const bool is_alone = experiment.variants.size() == 1;
  return Concat(name, points[point].name_parts,
                is_alone ? "" : " of the variant " + experiment.variants[variant].name);
}

absl::Status Plan::At(size_t variant, size_t point, const absl::Status& status) const {
  if (status.ok() || (experiment.variants.size() == 1 && points.size() == 1)) return status;
  return Error("%s (in %s)", MessageOf(status), Describe(variant, point));
}

}  // namespace benchsieve::run
