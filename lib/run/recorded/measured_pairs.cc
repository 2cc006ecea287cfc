#include "run/recorded/measured_pairs.h"

#include <algorithm>

#include "gate/gate.h"
#include "gate/gate_inputs.h"
#include "git/remote.h"
#include "history/pair.h"

namespace benchsieve::run {
namespace {

trend::Commit CommitIn(const trend::Report& report, std::string_view hash) {
  for (const trend::Point& point : report.points) {
    if (point.commit && point.commit->hash == hash) return *point.commit;
  }
  return {std::string(hash)};
}

void TakeFindings(const GateReport& report, trend::MeasuredPair& pair) {
  for (const Finding& finding : report.findings) {
    const bool has_changed =
        finding.verdict == Verdict::kRegressed || finding.verdict == Verdict::kImproved;
    // Every time is worth seeing. The other units would bury them.
    if (finding.unit != "sec/op" && !has_changed) continue;
    pair.changes.push_back({finding.benchmark.Label(), std::string(finding.unit),
                            NameOf(finding.verdict), finding.ratio, finding.interval});
  }
  pair.failures = report.failures.size();
}

}  // namespace

trend::Report ReportWithoutResults(const history::Selection& selection,
                                   const trend::Options& options) {
  trend::Report report = {.options = &options,
                          .axis = std::string(kCommitKey),
                          .order = "git",
                          .commit_page = git::CommitPageOf(selection.store.repository()),
                          .outcome = Outcome::kUndecided,
                          .warnings = selection.warnings};
  report.warnings.push_back({.message = selection.why_empty});
  for (const history::StoredFile& file : selection.pairs) {
    if (!report.points.empty() && report.points.back().label == file.commit) continue;
    report.empty_points.push_back(report.points.size());
    report.points.push_back({file.commit, trend::Commit{file.commit}});
  }
  return report;
}

absl::Status AddMeasuredPairs(const history::Selection& selection, const Query& query,
                              trend::Report& report) {
  // Each takes a whole gate, and an old one is seldom looked at.
  constexpr size_t kMostPairs = 50;
  std::vector<history::StoredFile> files(selection.pairs.rbegin(), selection.pairs.rend());
  files.resize(std::min(files.size(), kMostPairs));
  report.older_pairs += selection.pairs.size() - files.size();
  GateJob job = {.query = query};
  static_cast<AnalysisOptions&>(job.options) = *report.options;
  job.options.from_store = false;
  job.options.allow_empty_base = true;

  WarningList warnings;
  const auto judge = [&](const history::StoredFile& file, std::string_view text) {
    const std::optional<history::StoredPair> stored = history::ParsePair(text);
    if (!stored) {
      warnings.Add({.path = file.Name(), .message = "lacks a side, so it is skipped"});
      return absl::OkStatus();
    }
    trend::MeasuredPair pair = {CommitIn(report, file.commit),
                                CommitIn(report, stored->base_commit), stored->is_dirty};
    const InputPool base = {{{file.Name(), "base"}}, stored->base_text};
    const InputPool next = {{{file.Name(), "new"}}, stored->new_text};
    WarningList ignored;  // The run has shown them.
    const absl::Status judged =
        GateInputs({{{&base, 1}, {&next, 1}}}, job, ignored,
                   [&](const GateReport& verdict) { TakeFindings(verdict, pair); });
    // A filter may leave nothing of a pair.
    if (judged.ok())
      report.pairs.push_back(std::move(pair));
    else if (!IsNothingInCommon(judged))
      warnings.Add({.message = MessageOf(judged)});
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(history::ReadFiles(selection.store.repository(), files, warnings, judge));
  report.warnings.insert(report.warnings.end(), warnings.items().begin(), warnings.items().end());
  return absl::OkStatus();
}

}  // namespace benchsieve::run
