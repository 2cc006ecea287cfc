#include "formats/findings.h"

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "record/name.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

bool IsResult(const Finding& finding) {
  return finding.kind == Finding::Kind::kSample || finding.kind == Finding::Kind::kSummary;
}

std::string_view PackageOf(const Config& config) {
  return !config.empty() && config[0].first == "pkg" ? config[0].second : std::string_view();
}

class Recording {
 public:
  Recording(const Findings& findings, SummaryTally* summaries, Recorder& recorder)
      : findings_(findings), summaries_(summaries), recorder_(recorder) {}

  void RecordEach() {
    for (const Finding& finding : findings_.items) {
      IsResult(finding) ? RecordResult(finding, finding.sample) : RecordTrouble(finding);
    }
  }

  void RecordMeans() {
    absl::flat_hash_map<size_t, Series> samples;
    for (const Finding& finding : findings_.items) {
      if (!finding.name) continue;
      const size_t benchmark = BenchmarkOf(finding, *finding.name);
      if (IsResult(finding)) samples[benchmark].push_back(finding.sample);
    }
    for (const Finding& finding : findings_.items) {
      if (!IsResult(finding)) {
        RecordTrouble(finding);
      } else if (const auto series = samples.extract(BenchmarkOf(finding, *finding.name))) {
        RecordResult(finding, MeanOf(series.mapped()));
      }
    }
  }

 private:
  // An index into `names_`.
  size_t BenchmarkOf(const Finding& finding, const NameBuilder& name) {
    const std::string_view package = PackageOf(findings_.configs[finding.config]);
    const auto [entry, is_new] = benchmarks_.try_emplace({package, name.identity()}, names_.size());
    if (is_new) names_.push_back(Unused(package, name.Build()));
    return entry->second;
  }

  std::string Unused(std::string_view package, const std::string& wanted) {
    std::string name = wanted;
    while (!uses_.try_emplace({package, name}, 0).second) {
      name = absl::StrFormat("%s#%02d", wanted, ++uses_[{package, wanted}]);
    }
    return name;
  }

  void RecordResult(const Finding& finding, const Sample& sample) {
    values_.clear();
    for (const Value& value : sample.values) {
      if (value.unit.ends_with("/s")) Declare(value.unit, "better=higher", finding.line);
      if (!finding.unit_property.empty()) Declare(value.unit, finding.unit_property, finding.line);
      values_.push_back({value.unit, value.number});
    }
    Configure(finding.config);
    const std::string& name = names_[BenchmarkOf(finding, *finding.name)];
    recorder_.AddResult(name, sample.iterations, values_, finding.line);
    if (summaries_ != nullptr) {
      summaries_->Count(recorder_.input().path, PackageOf(findings_.configs[finding.config]), name,
                        finding.kind == Finding::Kind::kSummary);
    }
  }

  void RecordTrouble(const Finding& finding) {
    if (!finding.name) return recorder_.Warn(finding.line, finding.message);
    // Each repetition repeats the trouble.
    const size_t benchmark = BenchmarkOf(finding, *finding.name);
    if (!said_.insert({benchmark, finding.message}).second) return;
    const std::string name = Concat(kNamePrefix, names_[benchmark]);
    if (finding.kind == Finding::Kind::kWarning) {
      return recorder_.Warn(finding.line, Concat(name, ' ', finding.message));
    }
    Configure(finding.config);
    recorder_.AddFailure(name, finding.message, finding.line);
  }

  void Declare(std::string_view unit, std::string_view property, int64_t line) {
    const size_t equals = property.find('=');
    recorder_.SetUnitProperty(unit, property.substr(0, equals), property.substr(equals + 1), line);
  }

  void Configure(size_t config) {
    if (config == config_) return;
    for (const auto& [key, value] : findings_.configs[config_]) recorder_.SetConfig(key, "");
    for (const auto& [key, value] : findings_.configs[config]) recorder_.SetConfig(key, value);
    config_ = config;
  }

  const Findings& findings_;
  SummaryTally* summaries_;
  Recorder& recorder_;

  // The first of each pair is the package.
  absl::flat_hash_map<std::pair<std::string_view, std::string_view>, size_t> benchmarks_;
  absl::flat_hash_map<std::pair<std::string_view, std::string>, int> uses_;
  std::vector<std::string> names_;
  absl::flat_hash_set<std::pair<size_t, std::string_view>> said_;
  size_t config_ = 0;
  std::vector<NamedValue> values_;
};

}  // namespace

void RecordFindings(const Findings& findings, const Options& options, Recorder& recorder) {
  Recording recording(findings, options.summaries, recorder);
  options.samples == Samples::kFile ? recording.RecordMeans() : recording.RecordEach();
}

}  // namespace benchsieve::formats
