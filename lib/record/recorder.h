// Turns what a reader finds in one input into records, and passes them to a sink.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "record/catalog.h"
#include "record/record.h"
#include "text/diagnostic.h"
#include "text/status.h"

namespace benchsieve {

struct NamedValue {
  std::string_view unit;
  double value = 0;
};

// How much an input held.
struct RecordCounts {
  int64_t results = 0;
  int64_t unit_properties = 0;
  int64_t failures = 0;
};

// What a reader of any format writes one input to. It keeps the configuration in force, interns
// texts, and passes records on to a sink.
//
//   Recorder recorder(input, catalog, sink, warnings);
//   recorder.SetConfig("pkg", "sort");
//   recorder.AddResult("Sort/n=10", 5000, {{{"ns/op", 212.5}}}, line);
//   RETURN_IF_ERROR(recorder.Finish());
//
// The last three arguments must outlive it. A `line` is 0 where the format has none.
class Recorder {
 public:
  Recorder(Input input, Catalog& catalog, Sink& sink, Warnings& warnings);

  // Holds for the later results of this input. An empty value removes the key.
  void SetConfig(std::string_view key, std::string_view value, int64_t line = 0);

  // Says that a running benchmark printed a line that looks like a setting of this key.
  void NoteLoggedKey(std::string_view key) {
    origins_.logged.push_back(catalog_.texts.Intern(key));
  }

  // `name` lacks the `Benchmark` prefix. REQUIRES: it and the units hold no white space.
  void AddResult(std::string_view name, int64_t iterations, std::span<const NamedValue> values,
                 int64_t line);

  // The same for a reader that interns its own names and units.
  void AddResult(NameId name, int64_t iterations, std::span<const Measurement> measurements,
                 int64_t line) {
    ++counts_.results;
    sink_.OnResult({name, CurrentConfig(), iterations, measurements, line});
  }

  // Their configuration is set here.
  void AddRepetitions(Repetitions repetitions) {
    counts_.results += std::ssize(repetitions.iterations);
    repetitions.config = CurrentConfig();
    sink_.OnRepetitions(repetitions);
  }

  // Warns instead if the property already has another value.
  void SetUnitProperty(std::string_view unit, std::string_view key, std::string_view value,
                       int64_t line);

  // Also warns. See Failure for `name` and `text`.
  void AddFailure(std::string_view name, std::string_view text, int64_t line);

  void Warn(int64_t line, std::string message);

  // Takes back everything so far, warnings too, so that the input can be read in another way.
  void Restart();

  // Ends the input and releases its warnings. If it went past a limit, this is an error, and the
  // sink's records are not to be used.
  absl::Status Finish();

  const Input& input() const { return input_; }
  Catalog& catalog() { return catalog_; }
  const RecordCounts& counts() const { return counts_; }

 private:
  ConfigId CurrentConfig() {
    if (!config_) config_ = InternConfig();
    return *config_;
  }
  ConfigId InternConfig();
  void RemoveConfig(TextId key);

  Input input_;
  Catalog& catalog_;
  Sink& sink_;
  Warnings& warnings_;
  KeyOrigins& origins_;
  size_t earlier_properties_;

  std::vector<Setting> settings_;
  absl::flat_hash_map<TextId, size_t> setting_indexes_;
  std::optional<ConfigId> config_;  // Of `settings_`, once a record has needed it.
  std::vector<Measurement> measurements_;
  RecordCounts counts_;

  int64_t last_setting_line_ = 0;
  size_t keys_in_large_configs_ = 0;
  absl::Status status_;
};

}  // namespace benchsieve
