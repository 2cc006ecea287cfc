#include "benchfmt/writer.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "benchfmt/line.h"
#include "record/name.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve {

void BenchWriter::BeginInput(const Input& input) {
  label_ = input.label;
  written_before_input_ = written_;
}

void BenchWriter::OnResult(const Result& result) {
  WriteConfig(result.config);
  line_.clear();
  Append(line_, kNamePrefix, catalog_.names[result.name], ' ', std::to_string(result.iterations));
  for (const auto& [unit, value] : result.measurements) {
    Append(line_, ' ', options_.format_value(value), ' ', catalog_.units[unit]);
  }
  line_ += '\n';
  held_.Append(line_);
}

void BenchWriter::OnUnitProperty(const UnitProperty& property) {
  held_.Append(
      Concat("Unit ", catalog_.units[property.unit], ' ', property.key, '=', property.value, '\n'));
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
  const std::string lines = ChangeSettings(config);
  written_.config = config;
  written_.label = label_;
  if (!options_.separate_blocks) {
    held_.Append(lines);
  } else if (first || !same_label || !lines.empty()) {
    held_.Append(Concat(first ? "" : "\n", lines, "\n"));
  }
}

std::string BenchWriter::ChangeSettings(ConfigId config) {
  absl::flat_hash_map<TextId, TextId> pending;
  for (const auto& [key, value] : catalog_.configs[config]) pending[key] = value;

  std::string lines;
  const auto write = [&](Setting setting) {
    Append(lines, catalog_.texts[setting.key], ": ", catalog_.texts[setting.value], '\n');
  };
  std::vector<Setting> settings;
  for (const Setting old : written_.settings) {
    const auto kept = pending.extract(old.key);
    if (kept.empty()) {
      Append(lines, catalog_.texts[old.key], ":\n");
      continue;
    }
    settings.push_back({old.key, kept.mapped()});
    if (settings.back() != old) write(settings.back());
  }
  for (const Setting setting : catalog_.configs[config]) {
    if (!pending.contains(setting.key)) continue;
    settings.push_back(setting);
    write(setting);
  }
  written_.settings = std::move(settings);
  return lines;
}

}  // namespace benchsieve
