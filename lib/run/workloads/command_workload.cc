// The workload of commands, which are timed from their start to their exit.

#include "run/workloads/shell_calls.h"

namespace benchsieve::run {
namespace {

class CommandWorkload final : public Workload {
 public:
  explicit CommandWorkload(ShellCalls calls) : calls_(std::move(calls)) {}

  std::string DefaultName() const override { return "Command"; }
  int64_t WarmupSamples(const Experiment& experiment) const override {
    return experiment.warmup.value_or(1);
  }
  bool CountsFlops() const override { return calls_.counts_flops(); }

  absl::StatusOr<std::string> Check(const SampleSetup& setup) override {
    ASSIGN_OR_RETURN(std::string description, calls_.Check(setup));
    if (calls_.uses_filter() || calls_.uses_output()) {
      return Error("{{%s}} is for a harness; pass the command with --harness",
                   calls_.uses_filter() ? "filter" : "output");
    }
    return description;
  }

  absl::StatusOr<SampleAttempt> Take(const SampleRequest& request,
                                     Supervisor& supervisor) override {
    ASSIGN_OR_RETURN(ShellOutcome outcome,
                     calls_.Run(request, "", /*keep_outputs=*/false, supervisor));
    return std::move(outcome.attempt);
  }

 private:
  ShellCalls calls_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Workload>> MakeCommandWorkload(const Experiment& experiment,
                                                              std::span<const YamlNode> nodes) {
  constexpr std::string_view kKeys[] = {"command", "ok_exit", "flops"};
  std::vector<ShellCall> calls;
  for (const YamlNode& node : nodes) {
    ASSIGN_OR_RETURN(
        calls.emplace_back(),
        ParseShellCall(node, YamlPlace::OfNode(experiment.path, node, "calls"), kKeys));
  }
  return std::make_unique<CommandWorkload>(ShellCalls(experiment, std::move(calls)));
}

}  // namespace benchsieve::run
