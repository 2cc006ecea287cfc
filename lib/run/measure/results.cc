#include "run/measure/results.h"

#include "benchfmt/reader.h"
#include "query/filter_sink.h"
#include "record/name.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::run {
namespace {

// A command's other units tell why its time changed. They are judged only at the user's wish.
Query TimeAndNamedUnits(const GateOptions& options) {
  Query any = {.kind = Query::Kind::kAny};
  std::vector<std::string> units = {"ns/op"};
  for (const auto& [unit, threshold] : options.unit_thresholds) units.push_back(unit);
  for (const PolicyRule& rule : options.policy.rules) {
    if (rule.action == Action::kIgnore) continue;
    if (Mentions(rule.query, ".unit")) any.operands.push_back(rule.query);
    if (!rule.limit || rule.limit->unit.empty()) continue;
    // A limit in `user-ms/op` applies to `user-ns/op`.
    const auto has_limit = [&rule](std::string_view unit) {
      return rule.limit->In(unit).has_value();
    };
    any.operands.push_back({.kind = Query::Kind::kTest, .key = Key(".unit"), .accepts = has_limit});
  }
  any.operands.push_back(KeyIsOneOf(Key(".unit"), std::move(units)));
  return any;
}

}  // namespace

absl::StatusOr<std::unique_ptr<SampleStore>> Results::Read(int64_t last_round, const Query& query,
                                                           bool by_point) {
  auto store = std::make_unique<SampleStore>(catalog_, warnings_);
  FilterSink filter(query, catalog_, *store);
  for (size_t variant = 0; variant < journals_.size(); ++variant) {
    const Journal& journal = journals_[variant];
    // In the order of the file, a failure keeps the number of its line.
    std::vector<std::string> texts(plan_.points.size());
    RETURN_IF_ERROR(journal.ForEachEntry([&](const Journal::Entry& entry) {
      if (entry.round > last_round || entry.point >= texts.size()) return;
      texts[by_point ? entry.point : 0] += entry.text;
      for (std::string_view line : Split(entry.text, '\n')) {
        if (!ConsumePrefix(line, kNamePrefix)) continue;
        const auto found = occurrences_.emplace(TakeField(line), Occurrence{entry.point}).first;
        found->second.variants.insert(variant);
      }
    }));
    const std::string text = journal.header() + Journal::kHeaderEnd + Join(texts, "");
    TextSource source(text);
    Recorder recorder({journal.path(), plan_.experiment.variants[variant].name}, catalog_, filter,
                      warnings_);
    RETURN_IF_ERROR(ReadBenchFormat(source, recorder));
    RETURN_IF_ERROR(recorder.Finish());
  }
  return store;
}

absl::Status Results::Look(int64_t last_round, bool only_look) {
  const Query judged =
      plan_.workload->IsHarness() ? Query() : TimeAndNamedUnits(stopping_rule_.options());
  ASSIGN_OR_RETURN(judged_, Read(last_round, judged, /*by_point=*/false));
  return stopping_rule_.Look(*judged_, only_look);
}

std::map<size_t, std::vector<std::string>> Results::WantedByPoint() const {
  std::map<size_t, std::vector<std::string>> wanted;
  std::set<size_t> unfiltered;
  for (const std::string_view name : stopping_rule_.wanted()) {
    const auto found = occurrences_.find(name);
    if (found == occurrences_.end()) continue;
    const auto& [point, variants] = found->second;
    wanted[point].emplace_back(name);
    // A variant that lacks the name, or has `Step-1` for `Step-2`, might be left with nothing to
    // run.
    if (variants.size() < journals_.size()) unfiltered.insert(point);
  }
  for (const size_t point : unfiltered) wanted[point].clear();
  return wanted;
}

}  // namespace benchsieve::run
