#include "formats/common/record_entries.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "formats/common/benchmark_names.h"
#include "formats/common/versions.h"
#include "record/name.h"
#include "record/unit.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

class EntryRecorder {
 public:
  EntryRecorder(const ParsedInput& parsed, SummaryTally* summaries, Recorder& recorder)
      : parsed_(parsed), summaries_(summaries), recorder_(recorder) {
    std::vector<UnnamedBenchmark> unnamed;
    for (const Entry& entry : parsed.entries) {
      if (!entry.name) continue;
      const std::string_view package = PackageOf(parsed.configs[entry.config]);
      if (benchmarks_.try_emplace({package, entry.name->identity()}, unnamed.size()).second) {
        unnamed.push_back({package, &*entry.name, entry.line});
      }
    }
    names_ = NameBenchmarks(unnamed, recorder);
  }

  // A log may not show that two benchmarks have one name. But a summary is a median or a mean, so
  // two of one benchmark are never far apart.
  void WarnOfPooledSummaries() {
    constexpr double kMostRatio = 5;
    absl::flat_hash_map<std::pair<size_t, size_t>, const Value*> firsts;  // Null once warned of.
    for (const Entry& entry : parsed_.entries) {
      if (entry.kind != Entry::Kind::kSummary) continue;
      const size_t benchmark = BenchmarkOf(entry, *entry.name);
      const Value& value = entry.sample.values[0];
      const Value*& first = firsts.try_emplace({benchmark, entry.config}, &value).first->second;
      if (first == nullptr || first->unit != value.unit) continue;
      const auto [low, high] = std::minmax(first->number, value.number);
      if (low <= 0 || high <= kMostRatio * low) continue;
      recorder_.Warn(entry.line,
                     Concat(kNamePrefix, names_[benchmark], " has both ", FormatPlain(low), " and ",
                            FormatPlain(high), ' ', value.unit,
                            "; if these are two benchmarks, give them different names"));
      first = nullptr;
    }
  }

  void RecordEach() {
    ForEachEntry(parsed_, [&](const Entry& entry) {
      entry.is_result() ? RecordResult(entry, entry.sample) : RecordMessage(entry);
    });
  }

  void RecordMeans() {
    // The commits of a history stay apart.
    const auto key_of = [&](const Entry& entry, const NameBuilder& name) {
      const Config& config = parsed_.configs[entry.config];
      const auto commit = std::ranges::find(config, "commit", &Config::value_type::first);
      return std::pair(BenchmarkOf(entry, name), commit != config.end() ? commit->second : "");
    };
    absl::flat_hash_map<std::pair<size_t, std::string>, Series> samples;
    ForEachEntry(parsed_, [&](const Entry& entry) {
      if (!entry.name) return;
      const auto benchmark = key_of(entry, *entry.name);
      if (entry.is_result()) samples[benchmark].push_back(entry.sample);
    });
    for (const Entry& entry : parsed_.entries) {
      if (!entry.is_result()) {
        RecordMessage(entry);
      } else if (const auto series = samples.extract(key_of(entry, *entry.name))) {
        RecordResult(entry, MeanOf(series.mapped()));
      }
    }
  }

 private:
  // Returns an index into `names_`.
  size_t BenchmarkOf(const Entry& entry, const NameBuilder& name) const {
    return benchmarks_.at({PackageOf(parsed_.configs[entry.config]), name.identity()});
  }

  // What the harness says is better comes before what the unit's spelling suggests.
  void DeclareUnit(const std::string& unit, const Entry& entry) {
    const auto [last, is_new] = declared_.try_emplace(unit, entry.unit_property);
    if (!is_new && std::exchange(last->second, entry.unit_property) == entry.unit_property) return;
    std::vector<std::string_view> properties;
    if (const auto own = parsed_.unit_properties.find(unit); own != parsed_.unit_properties.end()) {
      properties = own->second;
    }
    if (!entry.unit_property.empty()) properties.push_back(entry.unit_property);
    const bool has_direction = std::ranges::any_of(
        properties, [](std::string_view property) { return property.starts_with("better="); });
    if (!has_direction && unit.ends_with("/s") && UsualDirection(unit) == Direction::kHigher) {
      Declare(unit, "better=higher", entry.line);
    }
    for (const std::string_view property : properties) Declare(unit, property, entry.line);
  }

  void RecordResult(const Entry& entry, const Sample& sample) {
    values_.clear();
    for (const Value& value : sample.values) {
      DeclareUnit(value.unit, entry);
      values_.push_back({value.unit, value.number});
    }
    Configure(entry.config);
    const std::string& name = names_[BenchmarkOf(entry, *entry.name)];
    recorder_.AddResult(name, sample.iterations, values_, entry.line);
    if (summaries_ != nullptr) {
      summaries_->Count(recorder_.input().path, PackageOf(parsed_.configs[entry.config]), name,
                        entry.kind == Entry::Kind::kSummary);
    }
  }

  void RecordMessage(const Entry& entry) {
    if (!entry.name) {
      return entry.kind == Entry::Kind::kWarning
                 ? recorder_.Warn(entry.line, entry.message)
                 : recorder_.AddFailure("", entry.message, entry.line);
    }
    // A harness prints the same failure or warning for each repetition.
    const size_t benchmark = BenchmarkOf(entry, *entry.name);
    if (!reported_.insert({benchmark, entry.message}).second) return;
    const std::string name = Concat(kNamePrefix, names_[benchmark]);
    if (entry.kind == Entry::Kind::kWarning) {
      // So `outliers` knows of a node that gave no value, and `fit` of a count.
      recorder_.catalog().names.Intern(names_[benchmark]);
      return recorder_.Warn(entry.line, Concat(name, ' ', entry.message));
    }
    Configure(entry.config);
    recorder_.AddFailure(name, entry.message, entry.line);
  }

  void Declare(std::string_view unit, std::string_view property, int64_t line) {
    const size_t equals = property.find('=');
    recorder_.SetUnitProperty(unit, property.substr(0, equals), property.substr(equals + 1), line);
  }

  void Configure(size_t config) {
    if (config == config_) return;
    for (const auto& [key, value] : parsed_.configs[config_]) recorder_.SetConfig(key, "");
    for (const auto& [key, value] : parsed_.configs[config]) recorder_.SetConfig(key, value);
    config_ = config;
  }

  const ParsedInput& parsed_;
  SummaryTally* summaries_;
  Recorder& recorder_;

  // The first of each pair is the package.
  absl::flat_hash_map<std::pair<std::string_view, std::string_view>, size_t> benchmarks_;
  std::vector<std::string> names_;
  absl::flat_hash_map<std::string, std::string_view> declared_;  // Each unit's last property.
  absl::flat_hash_set<std::pair<size_t, std::string_view>> reported_;
  size_t config_ = 0;
  std::vector<NamedValue> values_;
};

}  // namespace

void RecordEntries(const ParsedInput& parsed, const Options& options, Recorder& recorder) {
  const std::optional<ParsedInput> apart =
      WithVersionsApart(parsed, recorder.catalog().given_names);
  EntryRecorder entries(apart ? *apart : parsed, options.summaries, recorder);
  entries.WarnOfPooledSummaries();
  options.samples == Samples::kFile ? entries.RecordMeans() : entries.RecordEach();
}

}  // namespace benchsieve::formats
