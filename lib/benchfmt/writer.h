// Writes records in the Go benchmark format.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "benchfmt/pending_lines.h"
#include "io/output.h"
#include "io/spool.h"
#include "record/catalog.h"
#include "record/record.h"
#include "record/setting_changes.h"
#include "text/number/format.h"

namespace benchsieve {

struct BenchWriterOptions {
  char* (*print_value)(double, char*) = PrintPlain;
  // Sets configuration off with empty lines, and starts a block at each new `.file`.
  bool separate_blocks = false;
  // Writes `--- FAIL: NAME`, so that a failure is still one when it is read again.
  bool write_failures = true;
  // An input's lines wait in memory up to this size, and beyond it in a temporary file.
  size_t most_pending_bytes = size_t{64} << 20;
};

// What benchfilter prints.
constexpr BenchWriterOptions kBenchfilterStyle = {
    .print_value = PrintShortest, .separate_blocks = true, .write_failures = false};

// Single lines, with their line feeds.
void AppendResultLine(std::string& out, const Catalog& catalog, const Result& result,
                      char* (*print_value)(double, char*) = PrintPlain);
std::string UnitLine(const Catalog& catalog, const UnitProperty& property);
std::string ConfigLines(std::span<const SettingChange> changes);

// Writes records in the Go benchmark format, with only those configuration lines that change
// something. An input's text reaches `out` when that input ends.
class BenchWriter final : public Writer {
 public:
  BenchWriter(const Catalog& catalog, Output& out, BenchWriterOptions options = {})
      : catalog_(catalog), out_(out), options_(options), pending_(catalog, options.print_value) {}

  void BeginInput(const Input& input) override;
  void OnResult(const Result& result) override;
  void OnRepetitions(const Repetitions& repetitions) override;
  void OnUnitProperty(const UnitProperty& property) override;
  void OnFailure(const Failure& failure) override;
  void RestartInput() override;
  void EndInput() override;

 private:
  // What a reader of the text so far would have in force.
  struct Written {
    std::vector<Setting> settings;  // In the order in which the text introduced them.
    std::optional<ConfigId> config;
    std::string label;
  };

  void WriteConfig(ConfigId config);
  void WriteText(std::string_view lines);
  void LimitPending();

  const Catalog& catalog_;
  Output& out_;
  BenchWriterOptions options_;
  std::string label_;
  Written written_;
  Written written_before_input_;
  HeldOutput printed_;    // The input's lines so far, but for the last ones.
  PendingLines pending_;  // Those.
  std::vector<UnitId> units_;
  std::vector<double> values_;
};

}  // namespace benchsieve
