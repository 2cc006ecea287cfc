#include "benchfmt/writer.h"

#include "benchfmt/line.h"
#include "record/name.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve {

void AppendResultLine(std::string& out, const Catalog& catalog, const Result& result,
                      char* (*print_value)(double, char*)) {
  char number[kNumberBufferSize];
  Append(out, kNamePrefix, catalog.names[result.name], ' ', std::to_string(result.iterations));
  for (const auto& [unit, value] : result.measurements) {
    Append(out, ' ', std::string_view(number, print_value(value, number)), ' ',
           catalog.units[unit]);
  }
  out += '\n';
}

std::string UnitLine(const Catalog& catalog, const UnitProperty& property) {
  return Concat("Unit ", catalog.units[property.unit], ' ', property.key, '=', property.value,
                '\n');
}

std::string ConfigLines(std::span<const SettingChange> changes) {
  std::string lines;
  for (const auto& [key, value] : changes)
    Append(lines, key, value.empty() ? ":" : ": ", value, '\n');
  return lines;
}

void BenchWriter::BeginInput(const Input& input) {
  label_ = input.label;
  written_before_input_ = written_;
}

void BenchWriter::OnResult(const Result& result) {
  units_.clear();
  values_.clear();
  for (const auto& [unit, value] : result.measurements) {
    units_.push_back(unit);
    values_.push_back(value);
  }
  OnRepetitions({result.name, result.config, units_, {&result.iterations, 1}, values_});
}

void BenchWriter::OnRepetitions(const Repetitions& repetitions) {
  WriteConfig(repetitions.config);
  pending_.AddResults(repetitions);
  LimitPending();
}

void BenchWriter::OnUnitProperty(const UnitProperty& property) {
  WriteText(UnitLine(catalog_, property));
}

void BenchWriter::OnFailure(const Failure& failure) {
  if (!options_.write_failures) return;
  WriteConfig(failure.config);
  const std::string text = Printable(failure.text);
  if (failure.name.empty()) {
    // A panic's own line would be read as configuration too.
    WriteText(Concat(text.starts_with("FAIL\t") ? "" : "FAIL\t", text, '\n'));
    return;
  }
  WriteText(Concat("--- FAIL: ", failure.name, '\n'));
  // Go indents what a failed benchmark said.
  if (!text.empty() && !ParseFailureLine(text)) WriteText(Concat("    ", text, '\n'));
}

void BenchWriter::RestartInput() {
  printed_ = {};
  pending_.Clear();
  written_ = written_before_input_;
}

void BenchWriter::EndInput() {
  if (const absl::Status moved = printed_.MoveTo(out_); !moved.ok()) out_.Fail(moved);
  // After a failure the output would have a gap.
  out_.failed() ? pending_.Clear() : pending_.MoveTo(out_);
}

void BenchWriter::WriteText(std::string_view lines) {
  pending_.AddText(lines);
  LimitPending();
}

void BenchWriter::LimitPending() {
  if (pending_.bytes() > options_.most_pending_bytes) pending_.MoveTo(printed_);
}

void BenchWriter::WriteConfig(ConfigId config) {
  const bool same_label = written_.label == label_;
  if (written_.config == config && same_label) return;
  const bool first = !written_.config;
  const std::string lines = ConfigLines(ChangeSettings(catalog_, config, written_.settings));
  written_.config = config;
  written_.label = label_;
  if (!options_.separate_blocks) {
    WriteText(lines);
  } else if (first || !same_label || !lines.empty()) {
    WriteText(Concat(first ? "" : "\n", lines, "\n"));
  }
}

}  // namespace benchsieve
