#include "formats/common/record_entries.h"

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "record/name.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

bool IsResult(const Entry& entry) {
  return entry.kind == Entry::Kind::kSample || entry.kind == Entry::Kind::kSummary;
}

std::string_view PackageOf(const Config& config) {
  return !config.empty() && config[0].first == "pkg" ? config[0].second : std::string_view();
}

class EntryRecorder {
 public:
  EntryRecorder(const ParsedInput& parsed, SummaryTally* summaries, Recorder& recorder)
      : parsed_(parsed), summaries_(summaries), recorder_(recorder) {}

  void RecordEach() {
    for (const Entry& entry : parsed_.entries) {
      IsResult(entry) ? RecordResult(entry, entry.sample) : RecordMessage(entry);
    }
  }

  void RecordMeans() {
    absl::flat_hash_map<size_t, Series> samples;
    for (const Entry& entry : parsed_.entries) {
      if (!entry.name) continue;
      const size_t benchmark = BenchmarkOf(entry, *entry.name);
      if (IsResult(entry)) samples[benchmark].push_back(entry.sample);
    }
    for (const Entry& entry : parsed_.entries) {
      if (!IsResult(entry)) {
        RecordMessage(entry);
      } else if (const auto series = samples.extract(BenchmarkOf(entry, *entry.name))) {
        RecordResult(entry, MeanOf(series.mapped()));
      }
    }
  }

 private:
  // Returns an index into `names_`.
  size_t BenchmarkOf(const Entry& entry, const NameBuilder& name) {
    const std::string_view package = PackageOf(parsed_.configs[entry.config]);
    const auto [known, is_new] = benchmarks_.try_emplace({package, name.identity()}, names_.size());
    if (is_new) names_.push_back(UnusedName(package, name.Build()));
    return known->second;
  }

  std::string UnusedName(std::string_view package, const std::string& wanted) {
    std::string name = wanted;
    while (!uses_.try_emplace({package, name}, 0).second) {
      name = absl::StrFormat("%s#%02d", wanted, ++uses_[{package, wanted}]);
    }
    return name;
  }

  void RecordResult(const Entry& entry, const Sample& sample) {
    values_.clear();
    for (const Value& value : sample.values) {
      if (value.unit.ends_with("/s")) Declare(value.unit, "better=higher", entry.line);
      if (!entry.unit_property.empty()) Declare(value.unit, entry.unit_property, entry.line);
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
    if (!entry.name) return recorder_.Warn(entry.line, entry.message);
    // A harness prints the same failure or warning for each repetition.
    const size_t benchmark = BenchmarkOf(entry, *entry.name);
    if (!reported_.insert({benchmark, entry.message}).second) return;
    const std::string name = Concat(kNamePrefix, names_[benchmark]);
    if (entry.kind == Entry::Kind::kWarning) {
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
  absl::flat_hash_map<std::pair<std::string_view, std::string>, int> uses_;
  std::vector<std::string> names_;
  absl::flat_hash_set<std::pair<size_t, std::string_view>> reported_;
  size_t config_ = 0;
  std::vector<NamedValue> values_;
};

}  // namespace

void RecordEntries(const ParsedInput& parsed, const Options& options, Recorder& recorder) {
  EntryRecorder entries(parsed, options.summaries, recorder);
  options.samples == Samples::kFile ? entries.RecordMeans() : entries.RecordEach();
}

}  // namespace benchsieve::formats
