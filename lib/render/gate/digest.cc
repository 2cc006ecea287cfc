#include "render/gate/digest.h"

#include <algorithm>
#include <functional>

#include "render/gate/summary.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using Level = DigestSection::Level;

constexpr auto kAll = [](const auto& /*item*/) { return true; };

std::string ListValues(const std::vector<std::string_view>& values) {
  constexpr size_t kMostListed = 3;
  std::vector<std::string> listed;
  for (const std::string_view value :
       std::span(values).first(std::min(values.size(), kMostListed))) {
    listed.emplace_back(value.empty() ? "(none)" : value);
  }
  if (values.size() > kMostListed)
    listed.push_back(std::to_string(values.size() - kMostListed) + " more");
  return Join(listed, ", ");
}

class Digester {
 public:
  Digester(const GateReport& report, bool list_all, const Style& style)
      : report_(report), list_all_(list_all), style_(style) {}

  GateDigest Digest() {
    const FailOn fail_on = report_.options->fail_on;
    Add("Failed", Level::kError, report_.failures, kAll);
    AddFindings("Regressed", Level::kError, Verdict::kRegressed, Is(Action::kFail));
    Add("Beyond a limit", Level::kError, report_.breaches, Is(Action::kFail));
    Add("Gone", Level::kError, report_.gone, &Absence::fails);
    AddFindings("Regressed but tolerated", Level::kWarning, Verdict::kRegressed, Is(Action::kWarn));
    Add("Beyond a limit but tolerated", Level::kWarning, report_.breaches, Is(Action::kWarn));
    AddFindings("Suspect", fail_on >= FailOn::kSuspect ? Level::kError : Level::kWarning,
                Verdict::kInconclusive, &Finding::suspect);
    Add("Not ruled out", Level::kError, report_.findings,
        [&](const Finding& finding) { return BreaksRuleOut(finding); });
    AddImprovements();
    AddFindings("Inconclusive", fail_on >= FailOn::kInconclusive ? Level::kError : Level::kNote,
                Verdict::kInconclusive, std::not_fn(&Finding::suspect));
    AddFindings("Unchanged", Level::kNote, Verdict::kUnchanged, kAll);
    Add("New", Level::kNote, report_.added, kAll);
    Add("Gone", Level::kNote, report_.gone, std::not_fn(&Absence::fails));
    Add("Not judged", Level::kWarning, report_.not_judged, kAll);
    WriteHeadline();
    Add("Perhaps renamed", HasDoubts(report_.renamed) ? Level::kWarning : Level::kNote,
        report_.renamed, kAll);
    AddDifferences();
    digest_.summary = SummaryOf(report_);
    digest_.follow_up_title = FollowUpTitle();
    std::erase_if(digest_.sections,
                  [](const DigestSection& section) { return section.rows.empty(); });
    return std::move(digest_);
  }

 private:
  struct Is {
    explicit Is(Action wanted) : action(wanted) {}
    bool operator()(const auto& item) const { return item.action == action; }
    Action action;
  };

  template <typename Items, typename Predicate>
  void Add(std::string title, Level level, const Items& items, Predicate belongs) {
    constexpr size_t kMostNotes = 10;
    size_t room = SIZE_MAX;
    if (level == Level::kNote && !list_all_) room = title == "Unchanged" ? 0 : kMostNotes;
    DigestSection& section = digest_.sections.emplace_back(DigestSection{std::move(title), level});
    section.has_cards = static_cast<const void*>(&items) == &report_.findings;
    for (const auto& item : items) {
      if (!std::invoke(belongs, item)) continue;
      bool is_explained = false;
      if constexpr (requires { item.why; }) is_explained = item.why != nullptr;
      if (section.rows.size() < room || is_explained) {
        section.rows.push_back(RowOf(item, style_));
      } else {
        ++section.unlisted;
      }
    }
  }

  template <typename Predicate>
  void AddFindings(std::string title, Level level, Verdict verdict, Predicate belongs) {
    Add(std::move(title), level, report_.findings, [&](const Finding& finding) {
      return finding.verdict == verdict && !BreaksRuleOut(finding) && std::invoke(belongs, finding);
    });
  }

  bool BreaksRuleOut(const Finding& finding) const {
    const std::optional<double>& limit = report_.options->rule_out;
    return limit && finding.doubt != Doubt::kNone && !finding.RulesOut(*limit);
  }

  void AddImprovements() {
    AddFindings("Improved", Level::kGood, Verdict::kImproved, kAll);
    std::ranges::reverse(digest_.sections.back().rows);
  }

  void AddDifferences() {
    DigestSection& section = digest_.sections.emplace_back(DigestSection{"The sides differ in"});
    for (const auto& [key, values] : report_.differences) {
      section.rows.push_back(
          {.subject = Concat(key, ": ", ListValues(values[kBase]), style_.Symbol(" → ", " -> "),
                             ListValues(values[kNew]))});
    }
  }

  // Counts the sections so far: first the errors, then the rest.
  void WriteHeadline() {
    std::vector<std::string> errors, others;
    for (const DigestSection& section : digest_.sections) {
      const size_t count = section.rows.size() + section.unlisted;
      if (count == 0) continue;
      std::string words = section.title;
      words[0] = static_cast<char>(words[0] - 'A' + 'a');
      if (words == "not judged") words = count == 1 ? "unit not judged" : "units not judged";
      if (words == "not ruled out")
        words = count == 1 ? "slowdown not ruled out" : "slowdowns not ruled out";
      const bool blocks = section.level == Level::kError && report_.outcome != Outcome::kPass;
      (blocks ? errors : others).push_back(Concat(std::to_string(count), ' ', words));
    }
    if (report_.ignored > 0) others.push_back(std::to_string(report_.ignored) + " ignored");
    if (errors.empty()) {
      errors.emplace_back(!report_.decided                  ? MainDoubtOf(report_)
                          : HasRegression(report_.findings) ? "nothing fails the gate"
                                                            : "no regression found");
    }
    digest_.outcome = StyleOf(report_.Headline()).word;
    digest_.headline =
        Join(errors, ", ") + (others.empty() ? "" : Concat(" (", Join(others, ", "), ")"));
  }

  std::string_view FollowUpTitle() const {
    if (!report_.decided) return "To settle it:";
    const auto may_be_drift = [&](const Finding& finding) { return report_.MayBeDrift(finding); };
    return std::ranges::any_of(report_.findings, may_be_drift) ? "To confirm it:"
                                                               : "To settle the suspects:";
  }

  const GateReport& report_;
  bool list_all_;
  const Style& style_;
  GateDigest digest_;
};

}  // namespace

GateDigest Digest(const GateReport& report, bool list_all, const Style& style) {
  return Digester(report, list_all, style).Digest();
}

}  // namespace benchsieve
