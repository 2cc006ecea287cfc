#include "run/cause/commit_meter.h"

#include <algorithm>
#include <cmath>

#include "git/commit_path.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::run {

double Followed::ToScale(double value) const { return sign * std::log(value + offset); }
double Followed::FromScale(double scaled) const {
  const double value = std::exp(sign * scaled) - offset;
  // The way through the logarithm must not turn no allocations into a few.
  return std::abs(value) < 1e-9 * offset ? 0 : value;
}

struct CommitMeter::Comparison {
  Comparison(CommitPair ends, PairJournals stored)
      : commits(std::move(ends)), journals(std::move(stored)) {}

  CommitPair commits;
  PairJournals journals;
  // These are made only when the stored readings run out.
  std::optional<SuiteBuilds> builds;
  std::optional<BenchmarkRunner> runner;
  std::optional<PairScheduler> scheduler;
};

CommitMeter::CommitMeter(Experiment experiment, Followed followed, GateOptions options,
                         const ResultsFolder& folder, BuildContext& context,
                         ProgressObserver& observer, Deadline deadline)
    : experiment_(std::move(experiment)),
      followed_(std::move(followed)),
      options_(std::move(options)),
      folder_(folder),
      context_(context),
      observer_(observer),
      deadline_(deadline) {
  experiment_.only = {followed_.name};
  context_.only_package = followed_.package;
  options_.keep_samples = true;
}

CommitMeter::~CommitMeter() = default;

absl::Status CommitMeter::Open(const CommitPair& commits) {
  if (current_ && current_->commits == commits) return absl::OkStatus();
  const Sided<std::string> names = {git::Abbreviated(commits.first),
                                    git::Abbreviated(commits.second)};
  experiment_.variants[kBase].revision = commits.first;
  experiment_.variants[kNew].revision = commits.second;
  for (const Side side : {kBase, kNew}) experiment_.variants[side].name = names[side];
  ASSIGN_OR_RETURN(
      const ResultsFolder own,
      ResultsFolder::Claim(folder_.Shared(Concat(names[kBase], "..", names[kNew])), std::nullopt));
  ASSIGN_OR_RETURN(std::vector<Journal> journals, own.OpenJournals(experiment_, PairUnitLines()));
  current_ =
      std::make_unique<Comparison>(commits, PairJournals(std::move(journals), names, options_));
  return absl::OkStatus();
}

absl::StatusOr<SuiteBuilds*> CommitMeter::Build(const std::string& base, const std::string& next) {
  RETURN_IF_ERROR(Open({base, next}));
  std::optional<SuiteBuilds>& kept = current_->builds;
  if (kept) return &*kept;
  ASSIGN_OR_RETURN(SuiteBuilds builds, BuildSuites(experiment_, context_));
  if (builds.base_failed) return Error("%s cannot be built", git::Abbreviated(base));
  BenchmarkId id = {followed_.name};
  if (!followed_.package.empty()) id.keys.emplace_back(kPackageKey, followed_.package);
  const BenchmarkPair* pair = builds.Find(id);
  // Of a program that is the same on both sides, only whole functions are listed.
  if (pair == nullptr && builds.benchmarks[0].program->is_identical)
    pair = builds.benchmarks.data();
  if (pair == nullptr) return Error("it has no benchmark %s", followed_.name);
  builds.benchmarks = std::vector{*pair};
  return &kept.emplace(std::move(builds));
}

absl::StatusOr<std::vector<cause::Reading>> CommitMeter::StoredReadings() const {
  std::vector<cause::Reading> readings;
  if (!current_ || current_->journals.IsEmpty()) return readings;
  RETURN_IF_ERROR(current_->journals.Judge([&](const GateReport& report) {
    for (const Finding& finding : report.findings) {
      if (finding.unit == kIdenticalProgramUnit) readings = {{.is_exact = true}};
      for (size_t i = 0; finding.unit == followed_.unit && i < finding.paired[kBase].size(); ++i) {
        const double base = followed_.ToScale(finding.paired[kBase][i]);
        const double change = followed_.ToScale(finding.paired[kNew][i]) - base;
        if (std::isfinite(change)) readings.push_back({base, change});
      }
    }
  }));
  return readings;
}

// An error means that these commits cannot be compared, unless the run was interrupted.
absl::Status CommitMeter::TakeLayouts(size_t count) {
  Comparison& now = *current_;
  ASSIGN_OR_RETURN(SuiteBuilds * builds, Build(now.commits.first, now.commits.second));
  if (!now.scheduler) {
    if (scratch_.empty()) {
      ASSIGN_OR_RETURN(scratch_, context_.worktrees.NewScratchFolder());
    }
    const uint64_t seed = experiment_.seed + std::hash<std::string>()(now.commits.second) + count;
    BenchmarkRunner& runner =
        now.runner.emplace(context_.supervisor, scratch_, experiment_.timeout, seed);
    now.scheduler.emplace(*builds, now.journals, runner, context_.supervisor, context_.observer,
                          notes_);
  }
  return now.scheduler->Run({.fixed_layouts = count});
}

absl::StatusOr<std::optional<cause::Reading>> CommitMeter::Measure(const std::string& base,
                                                                   const std::string& next) {
  RETURN_IF_ERROR(Open({base, next}));
  size_t& given = readings_given_[{base, next}];
  ASSIGN_OR_RETURN(std::vector<cause::Reading> readings, StoredReadings());
  if (readings.size() == 1 && readings[0].is_exact) return readings[0];
  if (given < readings.size()) return readings[given++];

  const auto now = std::chrono::steady_clock::now();
  if (deadline_ && now > *deadline_) return absl::DeadlineExceededError("the budget is spent");
  observer_.Progress(Concat("measuring ", git::Abbreviated(next)), now - start_,
                     deadline_ ? std::optional<Seconds>(*deadline_ - now) : std::nullopt,
                     /*may_end_early=*/true);
  absl::Status status = TakeLayouts(given + 1);
  if (context_.supervisor.interruption() != 0) return absl::CancelledError("interrupted");
  if (status.ok()) {
    ASSIGN_OR_RETURN(readings, StoredReadings());
    if (given < readings.size()) return readings[given++];
    status = Error("%s fails, or gives no %s", followed_.name, followed_.unit);
  }
  skip_reasons_[next] = MessageOf(status);
  return std::nullopt;
}

absl::StatusOr<std::vector<cause::CommitPath>> CommitMeter::BranchesOf(const std::string& commit,
                                                                       const std::string& parent) {
  ASSIGN_OR_RETURN(auto branches, git::MergedBranches(context_.repository, commit, parent));
  if (!branches.empty())
    observer_.Say(git::Abbreviated(commit) + " is a merge; looking into its branch");
  return branches;
}

void CommitMeter::Probed(const cause::Probe& probe, size_t suspects) {
  constexpr std::string_view kWords[] = {"lies before the step", "lies after the step",
                                         "lies between two steps", "is skipped"};
  const std::string reason = WhySkipped(probe.commit);
  const std::string detail = probe.answer == cause::Answer::kSkipped
                                 ? Shortened(reason.substr(0, reason.find('\n')), 100)
                                 : FormatChange(std::exp(followed_.sign * probe.change), 1);
  observer_.Say(Concat(git::Abbreviated(probe.commit), ' ',
                       kWords[static_cast<size_t>(probe.answer)], " (", detail, "); ",
                       Counted(suspects, "commit"), " left"));
}

std::string CommitMeter::WhySkipped(const std::string& commit) const {
  const auto found = skip_reasons_.find(commit);
  return found != skip_reasons_.end() ? found->second : "";
}

}  // namespace benchsieve::run
