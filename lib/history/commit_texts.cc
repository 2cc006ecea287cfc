#include "history/commit_texts.h"

#include "record/config_keys.h"
#include "text/strings.h"

namespace benchsieve::history {

CommitTexts::CommitTexts(Catalog& catalog, std::vector<Setting> overrides)
    : catalog_(catalog),
      overrides_(std::move(overrides), catalog),
      without_commit_({{catalog.texts.Intern(kCommitKey), catalog.texts.Intern("")}}, catalog) {}

CommitTexts::Part& CommitTexts::PartFor(ConfigId& config) {
  config = overrides_.Apply(config);
  const std::string_view label = Trim(catalog_.ConfigValue(config, kCommitKey));
  auto found = by_label_.find(label);
  if (found == by_label_.end())
    found = by_label_.emplace(label, &parts_.emplace_back(catalog_, label)).first;
  Part& part = *found->second;
  if (open_.insert(&part).second) part.writer.BeginInput(input_);
  config = without_commit_.Apply(config);
  return part;
}

void CommitTexts::OnResult(const Result& result) {
  Result written = result;
  Part& part = PartFor(written.config);
  part.writer.OnResult(written);
  for (const Measurement& measurement : result.measurements)
    part.tidy_units.insert(catalog_.units.TidyOf(measurement.unit));
}

void CommitTexts::OnFailure(const Failure& failure) {
  Failure written = failure;
  Part& part = PartFor(written.config);
  part.writer.OnFailure(written);
}

void CommitTexts::RestartInput() {
  for (Part* part : open_) part->writer.RestartInput();
}

void CommitTexts::EndInput() {
  for (Part* part : open_) part->writer.EndInput();
  open_.clear();
}

absl::StatusOr<std::vector<CommitTexts::Text>> CommitTexts::Finish() {
  std::vector<Text> texts;
  for (; !parts_.empty(); parts_.pop_front()) {
    Part& part = parts_.front();
    RETURN_IF_ERROR(part.out.Flush());
    if (part.out.text().empty()) continue;
    std::set<std::string> unit_lines;
    for (const UnitProperty& property : catalog_.units.properties()) {
      if (part.tidy_units.contains(catalog_.units.TidyOf(property.unit)))
        unit_lines.insert(UnitLine(catalog_, property));
    }
    texts.push_back({part.label, Join(unit_lines, "") + part.out.text()});
  }
  return texts;
}

}  // namespace benchsieve::history
