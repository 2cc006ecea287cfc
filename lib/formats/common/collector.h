// The reader of each format gives what it finds to a Collector.
//
//   out.AtLine(7);
//   out.Add(NameBuilder("sort/1000"), {.values = {Measure(11.9, "us")}});
//
// The collector applies the rules that all formats share: what counts as a sample, and which values
// are left out. It records nothing, so a reader that fails leaves no trace. record_entries.h turns
// what was collected into records.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "formats/common/options.h"
#include "formats/common/units.h"
#include "record/name_builder.h"
#include "text/status.h"

namespace benchsieve::formats {

// One measurement that the harness really made.
struct Sample {
  int64_t iterations = 1;
  std::vector<Value> values;
};
using Series = std::vector<Sample>;

// A sample for each number.
Series SeriesOf(const std::vector<double>& numbers, const Unit& unit, int64_t iterations = 1);

// The mean of each unit, over the samples that have it.
Sample MeanOf(const Series& samples);

using Config = std::vector<std::pair<std::string, std::string>>;

// Empty if there is none.
std::string_view PackageOf(const Config& config);

// One result, failure or warning of an input.
struct Entry {
  enum class Kind : uint8_t { kSample, kSummary, kFailure, kWarning };

  Kind kind = Kind::kSample;
  std::optional<NameBuilder> name;  // A result always has one.
  size_t config = 0;                // Indexes ParsedInput::configs.
  int64_t line = 0;
  Sample sample;
  std::string message;
  std::string_view unit_property;  // A literal `key=value` for all units of the sample.
  size_t repeats_before = 0;       // How many of ParsedInput::repeats were collected before it.

  bool is_result() const { return kind == Kind::kSample || kind == Kind::kSummary; }
};

// A sample that differs from an earlier entry only in its line and its numbers. Most of a large
// input is such samples, and an entry for each would take ten times the room.
struct Repeat {
  uint32_t entry = 0;
  uint32_t line = 0;
  int64_t iterations = 1;
};

// The entries from `first` up to `end` are those of one version of a benchmark's code.
struct VersionedEntries {
  std::string benchmark;
  std::string version;
  size_t first = 0;
  size_t end = 0;
};

struct ParsedInput {
  std::vector<Config> configs = {{}};
  std::vector<Entry> entries;  // Each benchmark has one at least. See ForEachEntry for all samples.
  std::deque<Repeat> repeats;
  std::deque<double> repeated_numbers;  // For each repeat, one for each value of its entry.
  std::vector<VersionedEntries> versions;
  absl::flat_hash_map<std::string, std::vector<std::string_view>> unit_properties;
};

// Gives all that was collected to `take` in order, each repeat as an entry that lasts for the call.
void ForEachEntry(const ParsedInput& parsed, const std::function<void(const Entry&)>& take);

class Collector {
 public:
  // The arguments must outlive it. `text` is what offsets refer to.
  Collector(std::string_view text, const std::string& path, const Options& options)
      : text_(text), path_(path), options_(options) {}

  // These set the place of all that follows, and of a reader's error.
  void AtLine(int64_t line) { line_ = line; }
  void AtOffset(size_t offset);
  int64_t line() const { return line_; }

  // Starts a new configuration, which holds for all that follows. Empty values set nothing.
  void Configure(std::string_view pkg, std::string_view cpu);
  // Adds to it.
  void SetKey(std::string_view key, std::string_view value);
  // The same, if the user asked for context.
  void AddContext(std::string_view key, std::string_view value);

  // In one run a harness reports each benchmark once, so a name that comes again is another
  // benchmark's. Each JSON document starts a run by itself.
  void StartRun() { namesakes_.clear(); }
  // Returns `name`, told apart by order from those of this run and package that had it before.
  NameBuilder Distinct(NameBuilder name);
  // The same where a benchmark may come several times, each time with the same `id`.
  NameBuilder Distinct(NameBuilder name, std::string_view id);

  // Declares a literal such as `better=lower` for a unit, if any result turns out to have it.
  void Declare(std::string_view unit, std::string_view property);

  // `unit_property`, such as `assume=exact`, is declared for each of the sample's units.
  void Add(const NameBuilder& name, Sample sample, std::string_view unit_property = "");
  // Adds a median or mean that stands for measurements which the file does not hold.
  void AddSummary(const NameBuilder& name, Sample sample, std::string_view unit_property = "");
  // `once` holds what the harness reports for the whole benchmark; it joins the first sample.
  void AddSeries(const NameBuilder& name, Series samples, const std::vector<Value>& once = {});
  // Adds a series for each process that ran the benchmark. Options::samples says how they count.
  void AddProcesses(const NameBuilder& name, std::vector<Series> processes,
                    const std::vector<Value>& once = {});

  void Fail(const NameBuilder& name, std::string_view message);
  // For a failure that cannot be put down to one benchmark.
  void FailRun(std::string_view message);
  void Skip(const NameBuilder& name, std::string_view message);
  // The warning reads `NAME message`.
  void Warn(const NameBuilder& name, std::string message);
  void Warn(std::string message);

  // Says which version of `benchmark` the entries from the index `first` on are of, if any.
  void SetVersionSince(size_t first, std::string_view benchmark, std::string_view version);

  // Returns a reader's error with the path and the line in front.
  absl::Status WithPlace(const absl::Status& status) const;

  std::string_view text() const { return text_; }
  const std::string& path() const { return path_; }
  const Options& options() const { return options_; }
  const ParsedInput& parsed() const { return parsed_; }
  std::vector<int64_t> LinesOfResults() const;
  std::vector<int64_t> LinesOfFailures() const;
  ParsedInput TakeParsed() { return std::exchange(parsed_, {}); }
  bool empty() const { return parsed_.entries.empty(); }
  bool has_samples() const { return has_samples_; }

 private:
  Entry& AddEntry(Entry::Kind kind, std::optional<NameBuilder> name);
  void AddSample(Entry::Kind kind, const NameBuilder& name, Sample sample,
                 std::string_view property);
  // Returns false if no earlier entry is like it, and then expects it to be the next entry.
  bool AddRepeat(const NameBuilder& name, const Sample& sample, std::string_view property);
  void DropNonFinite(const NameBuilder& name, Sample& sample);

  std::string_view text_;
  const std::string& path_;
  const Options& options_;

  int64_t line_ = 0;
  size_t counted_offset_ = 0;  // Lines are counted from the last offset, which is mostly near.
  int64_t counted_line_ = 1;
  bool has_samples_ = false;
  bool warned_of_one_process_ = false;
  // For each package and identity of this run, the place of each id in order of appearance.
  absl::flat_hash_map<std::string, absl::flat_hash_map<std::string, size_t>> namesakes_;
  size_t ids_made_ = 0;
  // The last entry of a sample, by a hash of its configuration, identity and units.
  absl::flat_hash_map<size_t, uint32_t> sample_entries_;
  ParsedInput parsed_;
};

}  // namespace benchsieve::formats
