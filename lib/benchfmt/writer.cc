#include "benchfmt/writer.h"

#include <algorithm>
#include <charconv>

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
  WriteConfig(result.config);
  line_.clear();
  AppendResultLine(line_, catalog_, result, options_.print_value);
  held_.Append(line_);
}

// The same lines as from OnResult, without a check for room at every word.
void BenchWriter::OnRepetitions(const Repetitions& repetitions) {
  const auto& [name, config, units, iterations, values, first_line] = repetitions;
  WriteConfig(config);
  const std::string_view name_text = catalog_.names[name];
  size_t longest_line = kNamePrefix.size() + name_text.size() + kNumberBufferSize;
  unit_texts_.clear();
  for (const UnitId unit : units) {
    longest_line += unit_texts_.emplace_back(catalog_.units[unit]).size() + kNumberBufferSize + 2;
  }
  line_.resize(std::max(line_.size(), longest_line * iterations.size()));

  char* out = line_.data();
  const double* value = values.data();
  for (const int64_t count : iterations) {
    out = std::copy(kNamePrefix.begin(), kNamePrefix.end(), out);
    out = std::copy(name_text.begin(), name_text.end(), out);
    *out++ = ' ';
    out = std::to_chars(out, out + kNumberBufferSize, count).ptr;
    for (const std::string_view unit : unit_texts_) {
      *out++ = ' ';
      out = options_.print_value(*value++, out);
      *out++ = ' ';
      out = std::copy(unit.begin(), unit.end(), out);
    }
    *out++ = '\n';
  }
  held_.Append({line_.data(), out});
}

void BenchWriter::OnUnitProperty(const UnitProperty& property) {
  held_.Append(UnitLine(catalog_, property));
}

void BenchWriter::OnFailure(const Failure& failure) {
  if (!options_.write_failures) return;
  WriteConfig(failure.config);
  const std::string text = Printable(failure.text);
  if (failure.name.empty()) {
    // A panic's own line would be read as configuration too.
    held_.Append(Concat(text.starts_with("FAIL\t") ? "" : "FAIL\t", text, '\n'));
    return;
  }
  held_.Append(Concat("--- FAIL: ", failure.name, '\n'));
  // Go indents what a failed benchmark said.
  if (!text.empty() && !ParseFailureLine(text)) held_.Append(Concat("    ", text, '\n'));
}

void BenchWriter::RestartInput() {
  held_.Clear();
  written_ = written_before_input_;
}

void BenchWriter::EndInput() { held_.MoveTo(out_); }

void BenchWriter::WriteConfig(ConfigId config) {
  const bool same_label = written_.label == label_;
  if (written_.config == config && same_label) return;
  const bool first = !written_.config;
  const std::string lines = ConfigLines(ChangeSettings(catalog_, config, written_.settings));
  written_.config = config;
  written_.label = label_;
  if (!options_.separate_blocks) {
    held_.Append(lines);
  } else if (first || !same_label || !lines.empty()) {
    held_.Append(Concat(first ? "" : "\n", lines, "\n"));
  }
}

}  // namespace benchsieve
