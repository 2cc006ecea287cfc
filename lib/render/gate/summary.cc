#include "render/gate/summary.h"

#include <algorithm>
#include <cmath>

#include "analysis/past_runs.h"
#include "git/revisions.h"
#include "render/common/percent.h"
#include "stats/summary.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

// A bound is rounded up, so that it claims no more than is known.
std::string Bound(double fraction) {
  const double steps = fraction < 0.099 ? 1000 : 100;
  return RoundPercent(std::ceil(std::max(fraction, 0.001) * steps - 1e-9) / steps);
}

// Some findings, and the largest slowdown that they leave possible.
struct Group {
  size_t count = 0;
  double worst_case = 0;

  void Add(const Finding& finding) {
    ++count;
    worst_case = std::max(worst_case, finding.WorstCase());
  }
  std::string Count() const { return Counted(count, "comparison"); }
  std::string Size() const {
    return std::isinf(worst_case) ? "any size" : "up to " + Bound(worst_case);
  }
};

Group InDoubt(std::span<const Finding> findings, Doubt doubt) {
  Group group;
  for (const Finding& finding : findings) {
    if (finding.doubt == doubt) group.Add(finding);
  }
  return group;
}

void AddDoubts(const GateReport& report, std::vector<std::string>& summary) {
  if (const Group few = InDoubt(report.findings, Doubt::kTooFewSamples); few.count > 0) {
    summary.push_back(
        Concat("With so few samples to compare, a slowdown of any size is not ruled out in ",
               few.Count(), '.'));
  }
  if (const Group slower = InDoubt(report.findings, Doubt::kMayBeSlower); slower.count > 0) {
    summary.push_back(Concat("A slowdown of ", slower.Size(), " is not ruled out in ",
                             slower.Count(), " with an estimate above the threshold."));
  }
  if (const Group noisy = InDoubt(report.findings, Doubt::kTooNoisy); noisy.count > 0) {
    summary.push_back(Concat("The timings are too imprecise to judge: a slowdown of ", noisy.Size(),
                             " is not ruled out in ", noisy.Count(),
                             " with an estimate within the threshold."));
  }
  if (const std::optional<double>& limit = report.options->rule_out) {
    const std::string demand = absl::StrFormat("--rule-out asks for %g%%, but ", 100 * *limit);
    if (const Group wide = InDoubt(report.findings, Doubt::kNotRuledOut); wide.count > 0) {
      summary.push_back(Concat("The flag ", demand, "a slowdown of ", wide.Size(),
                               " is possible in ", wide.Count(), '.'));
    }
    if (report.unjudged_benchmarks > 0) {
      summary.push_back(Concat("The flag ", demand, "no unit can be judged in ",
                               Counted(report.unjudged_benchmarks, "benchmark"), '.'));
    }
  }
}

std::string RuledOutText(const GateReport& report) {
  Group settled, open, exact;
  bool has_exceptions =
      report.unjudged_benchmarks > 0 || report.ignored > 0 || !report.gone.empty();
  for (const Finding& finding : report.findings) {
    const bool is_tolerated =
        finding.action != Action::kFail && !finding.RulesOut(finding.threshold);
    if (is_tolerated || std::isinf(finding.WorstCase())) {
      has_exceptions = true;
    } else {
      (finding.exact                               ? exact
       : finding.verdict == Verdict::kInconclusive ? open
                                                   : settled)
          .Add(finding);
    }
  }
  if (settled.count > 0 && open.count > 0) {
    return Concat("A slowdown of more than ", Bound(settled.worst_case), " is ruled out in ",
                  settled.Count(), ", and of more than ", Bound(open.worst_case), " in the other ",
                  open.count == 1 ? "one" : std::to_string(open.count), '.');
  }
  if (const Group& timed = open.count > 0 ? open : settled; timed.count > 0) {
    return Concat("A slowdown of more than ", Bound(timed.worst_case), " is ruled out in ",
                  has_exceptions ? timed.Count() : "every benchmark", '.');
  }
  if (std::ranges::count(report.findings, kIdenticalProgramUnit, &Finding::unit) ==
      std::ssize(report.findings)) {
    return "Both sides build the same programs, byte for byte, so nothing needed measuring.";
  }
  if (exact.count == 0)
    return "The policy tolerates whatever was judged, so no slowdown is ruled out.";
  return Concat("A change for the worse",
                exact.worst_case > 0 ? " of more than " + Bound(exact.worst_case) : "",
                " is ruled out in ", exact.Count(), " of exact values. No timing was judged.");
}

std::string SensitivityText(const Sensitivity& sensitivity) {
  const std::string typical = RoundPercent(sensitivity.typical);
  const std::string worst = RoundPercent(sensitivity.worst);
  const std::string start = "These samples could have shown a slowdown of " + typical;
  if (typical == worst) return start + " or more.";
  return Concat(start, " in a typical benchmark, and ", worst, " in the noisiest.");
}

// Returns an empty text unless the base is a history.
std::string HistoryText(const GateReport& report) {
  std::vector<Learned> learned;
  size_t unlearned = 0;
  for (const Finding& finding : report.findings) {
    if (finding.learned)
      learned.push_back(*finding.learned);
    else if (!finding.exact)
      ++unlearned;
  }
  std::vector<std::string> sentences;
  if (!report.stored_base.empty())
    sentences.push_back(Concat("The base is ", report.stored_base, '.'));
  if (report.lags_stored_base) {
    sentences.push_back(Concat("It has no results like the new ones, so the comparison is with ",
                               git::Abbreviated(report.compared_commit),
                               ", and includes what changed since."));
  }
  if (!learned.empty()) {
    const size_t commits = std::ranges::max(learned, {}, &Learned::commits).commits;
    sentences.push_back(Concat("The noise was learned from ", Counted(commits, "commit"),
                               commits < report.base_commits ? " on this kind of machine" : "",
                               ": a typical benchmark scatters by ",
                               RoundPercent(QuantileOfMember(learned, 0.5, &Learned::scatter)),
                               " from run to run."));
  }
  if (unlearned > 0 &&
      (!report.stored_base.empty() || report.base_commits >= kLeastCommitsToLearn)) {
    sentences.push_back(
        Concat("It takes ", Counted(kLeastCommitsToLearn, "commit"),
               " on this kind of machine to learn the noise, so the rule for two runs applies",
               learned.empty() ? "" : " to " + Counted(unlearned, "comparison"), '.'));
  }
  return Join(sentences, " ");
}

}  // namespace

std::vector<std::string> SummaryOf(const GateReport& report) {
  std::vector<std::string> summary;
  if (std::string text = HistoryText(report); !text.empty()) summary.push_back(std::move(text));
  if (report.unsteady) {
    summary.emplace_back(
        "The machine was unsteady, so only large changes can be trusted. Interleave the two "
        "builds: use benchsieve run, or take turns yourself and print \"round: 1\" and so on to "
        "both files.");
  }
  if (report.other_machine) {
    summary.emplace_back(
        "The two sides ran on different machines, so their timings are not judged, and could hide "
        "a slowdown of any size. If the machines are alike, pass --same-machine.");
  }
  if (report.base_is_empty) {
    summary.emplace_back(
        "The base is empty, so nothing was compared. These results can be the base of the next "
        "run.");
  } else if (report.findings.empty() && !report.decided) {
    summary.emplace_back("No comparison could be judged, so no slowdown is ruled out.");
  }
  if (!report.decided) AddDoubts(report, summary);
  if (!report.decided && std::ranges::any_of(report.findings, [](const Finding& finding) {
        return finding.exact && finding.verdict == Verdict::kUnchanged &&
               std::isinf(finding.WorstCase());
      })) {
    summary.emplace_back(
        "A time of zero is below what its timer can show, so it rules out no slowdown.");
  }
  if (HasDoubts(report.renamed)) {
    summary.emplace_back(
        "A benchmark that seems to have been renamed may be slower than under its old name. It is "
        "not judged, unless you pass --follow-renames.");
  }
  if (std::ranges::any_of(report.findings, [&](const Finding& finding) {
        return finding.drift_unknown && report.MayBeDrift(finding);
      })) {
    summary.emplace_back(
        "The two sides ran one after the other, and so few benchmarks cannot show whether the "
        "machine changed pace in between. Interleaved runs would confirm the result.");
  }
  if (report.Headline() == Outcome::kPass) summary.push_back(RuledOutText(report));
  if (report.Headline() == Outcome::kFail && report.sensitivity) {
    summary.push_back(SensitivityText(*report.sensitivity));
  }
  return summary;
}

std::string_view MainDoubtOf(const GateReport& report) {
  constexpr std::pair<Doubt, std::string_view> kReasons[] = {
      {Doubt::kOtherMachine, "timings from different machines are not judged"},
      {Doubt::kTooFewSamples, "too few samples to judge"},
      {Doubt::kMayBeSlower, "a slowdown is not ruled out"},
      {Doubt::kNotRuledOut, "a slowdown is not ruled out"},
      {Doubt::kTooNoisy, "too imprecise to judge"}};
  for (const auto& [doubt, reason] : kReasons) {
    if (std::ranges::count(report.findings, doubt, &Finding::doubt) > 0) return reason;
  }
  if (HasDoubts(report.renamed)) return "a renamed benchmark may be slower";
  return report.findings.empty() ? "nothing was compared" : "not every benchmark was judged";
}

}  // namespace benchsieve
