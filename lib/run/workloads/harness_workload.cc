// The workload of harnesses, which are commands that print their own results.

#include <algorithm>
#include <filesystem>
#include <map>

#include "extract/report.h"
#include "input/detect.h"
#include "io/glob.h"
#include "io/save.h"
#include "record/name.h"
#include "run/workloads/harness_results.h"
#include "run/workloads/name_filter.h"
#include "run/workloads/shell_calls.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

using Spec = std::shared_ptr<const extract::Spec>;  // Null if the output is in a known format.

class HarnessWorkload final : public Workload {
 public:
  HarnessWorkload(const Experiment& experiment, ShellCalls calls, std::vector<Spec> specs)
      : experiment_(experiment), calls_(std::move(calls)), specs_(std::move(specs)) {}

  std::string DefaultName() const override { return "Harness"; }
  bool IsHarness() const override { return true; }
  int64_t WarmupSamples(const Experiment& experiment) const override {
    return experiment.warmup.value_or(0);
  }
  bool CountsFlops() const override { return calls_.counts_flops(); }

  absl::StatusOr<std::string> Check(const SampleSetup& setup) override {
    return calls_.Check(setup);
  }

  absl::StatusOr<SampleAttempt> Take(const SampleRequest& request,
                                     Supervisor& supervisor) override {
    std::vector<std::string> wanted;
    for (const std::string& name : request.wanted)
      wanted.push_back(WithoutNameParts(name, request.setup.name_parts));
    if (wanted.empty()) wanted.assign(only_.begin(), only_.end());

    // A harness that is itself timed or counted must run in full, or those figures would depend on
    // the filter.
    const bool may_narrow = calls_.uses_filter() && !IsTimedAsAWhole(request);
    if (may_narrow && make_filter_ == nullptr && !experiment_.only.empty()) {
      // The harness has not shown its syntax yet. If the guess misses, a full run tells why.
      std::set<std::string>& names = names_seen_[{request.setup.variant, request.setup.point}];
      ASSIGN_OR_RETURN(SampleAttempt attempt,
                       Try(request, FilterInEitherSyntax(experiment_.only), names, supervisor));
      if (attempt.failure.empty() ? MissingOfOnly().empty() : !attempt.failed_names.empty())
        return attempt;
    }
    const bool narrows = may_narrow && !wanted.empty() && make_filter_ != nullptr;
    if (narrows && !filter_misses_) {
      std::set<std::string>& known = names_seen_[{request.setup.variant, request.setup.point}];
      std::set<std::string> names;
      ASSIGN_OR_RETURN(SampleAttempt attempt,
                       Try(request, make_filter_(wanted), names, supervisor));
      const auto is_missed = [&](const std::string& name) {
        return known.contains(name) && !names.contains(name);
      };
      // Until one filter has worked, the filter itself may be what fails. A run without it tells.
      const bool failed = !attempt.failure.empty();
      filter_has_worked_ |= !failed;
      if (failed ? filter_has_worked_ || !attempt.failed_names.empty()
                 : std::ranges::none_of(wanted, is_missed))
        return attempt;
    }
    std::set<std::string>& names = names_seen_[{request.setup.variant, request.setup.point}];
    ASSIGN_OR_RETURN(SampleAttempt attempt,
                     Try(request, std::string(kAllBenchmarks), names, supervisor));
    if (!attempt.failure.empty()) return attempt;
    const std::vector<std::string_view> missing = MissingOfOnly();
    if (!missing.empty() && only_.empty())
      return Error("--only: the harness has no benchmark %s", ListAlternatives(missing));
    for (const std::string_view name : missing)
      attempt.warnings.push_back(
          {.message = Concat("--only: the harness has no benchmark ", name)});
    if (narrows && !std::exchange(filter_misses_, true)) {
      attempt.warnings.push_back({.message = "{{filter}} did not select the benchmarks that it "
                                             "should have, so all are run from now on"});
    }
    return attempt;
  }

 private:
  bool IsTimedAsAWhole(const SampleRequest& request) const {
    return !request.counters.empty() || !experiment_.metrics.empty() || calls_.counts_flops();
  }

  // Runs the harness once, and sets `names` to the benchmarks that it printed.
  absl::StatusOr<SampleAttempt> Try(const SampleRequest& request, const std::string& filter,
                                    std::set<std::string>& names, Supervisor& supervisor) {
    ASSIGN_OR_RETURN(ShellOutcome outcome,
                     calls_.Run(request, filter, /*keep_outputs=*/true, supervisor));
    SampleAttempt& attempt = outcome.attempt;
    HarnessResults results;
    for (size_t i = 0; i < outcome.outputs.size(); ++i) {
      const absl::Status status =
          Read(outcome.outputs[i], specs_[i % specs_.size()], request, results, attempt.warnings);
      if (!status.ok() && attempt.failure.empty())
        attempt.failure = MessageOf(status) + outcome.last_lines;
    }
    for (const Failure& failure : results.failures()) {
      if (!failure.name.empty()) attempt.failed_names.push_back(failure.name);
      if (attempt.failure.empty())
        attempt.failure =
            Concat("the harness reports a failure: ", Quoted(failure.text), outcome.last_lines);
    }
    // A part of a sum or of a total would pass for the whole.
    if (!attempt.failure.empty() && (experiment_.sum || IsTimedAsAWhole(request))) return attempt;

    names = results.Names();
    DetectFilterSyntax(names, outcome.outputs[0]);
    if (experiment_.sum) results.Sum();
    const std::set<std::string>& selected = SelectedByOnly(names);
    const auto is_kept = [&](const std::string& name) {
      return experiment_.only.empty() || selected.contains(name);
    };
    if (std::ranges::any_of(names, is_kept))
      attempt.results = results.Write(request.setup.name_parts, selected);
    attempt.timings.resize(IsTimedAsAWhole(request) ? 1 : 0);
    return attempt;
  }

  // Returns the names in `only` that no sample has had so far.
  std::vector<std::string_view> MissingOfOnly() const {
    std::vector<std::string_view> missing;
    for (const std::string& only : experiment_.only) {
      const auto is_it = [&](const std::string& name) {
        return WithoutGomaxprocs(name) == WithoutGomaxprocs(only);
      };
      if (std::ranges::none_of(only_, is_it)) missing.emplace_back(only);
    }
    return missing;
  }

  absl::Status Read(const std::string& output, const Spec& spec, const SampleRequest& request,
                    HarnessResults& results, std::vector<Diagnostic>& warnings) const {
    WarningList list;
    Recorder recorder({spec ? request.scratch_file : "the harness's output"}, results.catalog(),
                      results, list);
    if (spec) {
      warnings.insert(warnings.end(), spec->warnings.begin(), spec->warnings.end());
      RETURN_IF_ERROR(SaveFile(request.scratch_file, output));
      RETURN_IF_ERROR(
          extract::ReadLog(*spec, {recorder.input().path, request.setup.directory}, recorder));
    } else {
      TextSource source(output);
      RETURN_IF_ERROR(ReadSource(source, {}, recorder));
    }
    RETURN_IF_ERROR(recorder.Finish());
    if (recorder.counts().failures > 0) return absl::OkStatus();
    if (recorder.counts().results == 0)
      return Error("the harness printed no result in a known format");
    warnings.insert(warnings.end(), list.items().begin(), list.items().end());
    return absl::OkStatus();
  }

  // Go prints names as we record them, and other harnesses have no `Benchmark` in front.
  void DetectFilterSyntax(const std::set<std::string>& names, std::string_view output) {
    if (make_filter_ != nullptr || names.empty()) return;
    const bool is_go =
        output.find(Concat(kNamePrefix, SplitName(*names.begin()).base)) != std::string_view::npos;
    make_filter_ = is_go ? GoFilter : WholeNameFilter;
  }

  // Returns the benchmarks that `only` keeps. It may have been written on a machine with another
  // number of cores, so the final `-N` of a name need not match.
  const std::set<std::string>& SelectedByOnly(const std::set<std::string>& names) {
    for (const std::string& only : experiment_.only) {
      for (const std::string& name : names) {
        const bool matches = names.contains(only)
                                 ? name == only
                                 : WithoutGomaxprocs(name) == WithoutGomaxprocs(only);
        if (matches) only_.insert(name);
      }
    }
    return only_;
  }

  const Experiment& experiment_;
  ShellCalls calls_;
  std::vector<Spec> specs_;                                             // For each call.
  std::string (*make_filter_)(std::span<const std::string>) = nullptr;  // Known after one sample.
  bool filter_has_worked_ = false;
  bool filter_misses_ = false;
  std::map<std::pair<size_t, size_t>, std::set<std::string>> names_seen_;  // By variant and point.
  std::set<std::string> only_;
};

absl::StatusOr<Spec> LoadSpec(const Experiment& experiment, const YamlNode& node,
                              const YamlPlace& place) {
  ASSIGN_OR_RETURN(const std::string name, place.TextOf(node));
  const std::string path = std::filesystem::path(experiment.directory) / name;
  // An experiment runs commands anyway.
  ASSIGN_OR_RETURN(extract::Spec spec, place.Blame(extract::LoadSpec(PathExists(path) ? path : name,
                                                                     {.allow_commands = true})));
  return std::make_shared<const extract::Spec>(std::move(spec));
}

}  // namespace

absl::StatusOr<std::unique_ptr<Workload>> MakeHarnessWorkload(const Experiment& experiment,
                                                              std::span<const YamlNode> nodes) {
  constexpr std::string_view kKeys[] = {"harness", "ok_exit", "flops", "extract"};
  std::vector<ShellCall> calls;
  std::vector<Spec> specs(nodes.size());
  for (size_t i = 0; i < nodes.size(); ++i) {
    const YamlPlace place = YamlPlace::OfNode(experiment.path, nodes[i], "calls");
    ASSIGN_OR_RETURN(calls.emplace_back(), ParseShellCall(nodes[i], place, kKeys));
    if (const YamlNode* spec = nodes[i].Find("extract")) {
      ASSIGN_OR_RETURN(specs[i], LoadSpec(experiment, *spec, place.Of(*spec)));
    }
  }
  return std::make_unique<HarnessWorkload>(experiment, ShellCalls(experiment, std::move(calls)),
                                           std::move(specs));
}

}  // namespace benchsieve::run
