#include "formats/common/collector.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "absl/hash/hash.h"
#include "formats/common/lines.h"
#include "text/diagnostic.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve::formats {

Series SeriesOf(const std::vector<double>& numbers, const Unit& unit, int64_t iterations) {
  Series series;
  series.reserve(numbers.size());
  for (const double number : numbers) series.push_back({iterations, {unit.Of(number)}});
  return series;
}

Sample MeanOf(const Series& samples) {
  if (samples.size() == 1) return samples[0];
  struct Sum {
    long double total = 0;  // Wide, so that it does not overflow.
    long double count = 0;
  };
  Sample mean;
  absl::flat_hash_map<std::string_view, Sum> sums;
  for (const Sample& sample : samples) {
    for (const Value& value : sample.values) {
      Sum& sum = sums[value.unit];
      if (sum.count == 0) mean.values.push_back(value);
      sum.total += value.number;
      sum.count += 1;
    }
  }
  for (Value& value : mean.values) {
    const Sum& sum = sums[value.unit];
    value.number = static_cast<double>(sum.total / sum.count);
  }
  return mean;
}

std::string_view PackageOf(const Config& config) {
  return !config.empty() && config[0].first == "pkg" ? config[0].second : std::string_view();
}

void ForEachEntry(const ParsedInput& parsed, const std::function<void(const Entry&)>& take) {
  size_t next = 0;
  auto number = parsed.repeated_numbers.begin();
  Entry repeated;
  const auto take_repeats_up_to = [&](size_t end) {
    for (const size_t first = next; next < end; ++next) {
      const Repeat& repeat = parsed.repeats[next];
      if (next == first || repeat.entry != parsed.repeats[next - 1].entry) {
        repeated = parsed.entries[repeat.entry];
      }
      repeated.line = repeat.line;
      repeated.sample.iterations = repeat.iterations;
      for (Value& value : repeated.sample.values) value.number = *number++;
      take(repeated);
    }
  };
  for (const Entry& entry : parsed.entries) {
    take_repeats_up_to(entry.repeats_before);
    take(entry);
  }
  take_repeats_up_to(parsed.repeats.size());
}

void Collector::AtOffset(size_t offset) {
  offset = std::min(offset, text_.empty() ? 0 : text_.size() - 1);
  const auto [from, to] = std::minmax(offset, counted_offset_);
  const std::string_view between = text_.substr(from, to - from);
  const int step = offset > counted_offset_ ? 1 : -1;
  for (size_t at = 0; (at = between.find('\n', at)) != std::string_view::npos; ++at) {
    counted_line_ += step;
  }
  counted_offset_ = offset;
  line_ = counted_line_;
}

void Collector::Configure(std::string_view pkg, std::string_view cpu) {
  parsed_.configs.emplace_back();
  SetKey("pkg", pkg);
  SetKey("cpu", cpu);
}

void Collector::AddContext(std::string_view key, std::string_view value) {
  if (options_.context) SetKey(key, value);
}

void Collector::SetKey(std::string_view key, std::string_view value) {
  // Only such a key reads back as one.
  std::string clean = LowerCase(FillBlanks(key, '-'));
  std::ranges::replace(clean, ':', '-');
  if (clean.empty() || clean[0] < 'a' || clean[0] > 'z') clean.insert(0, 1, 'x');
  std::string one_line(Trim(value));
  std::ranges::replace_if(
      one_line, [](unsigned char c) { return c < ' '; }, ' ');
  if (!one_line.empty()) parsed_.configs.back().emplace_back(std::move(clean), std::move(one_line));
}

NameBuilder Collector::Distinct(NameBuilder name) {
  return Distinct(std::move(name), std::to_string(++ids_made_));
}

NameBuilder Collector::Distinct(NameBuilder name, std::string_view id) {
  auto& places = namesakes_[Concat(PackageOf(parsed_.configs.back()), '\0', name.identity())];
  const size_t place = places.try_emplace(std::string(id), places.size()).first->second;
  if (place == 0) return name;
  name.TellApartBy(std::to_string(place));
  Warn(name,
       "has the name of another benchmark of its run, and only their order tells them apart; "
       "give them different names");
  return name;
}

void Collector::Declare(std::string_view unit, std::string_view property) {
  std::vector<std::string_view>& known = parsed_.unit_properties[std::string(unit)];
  if (std::ranges::count(known, property) == 0) known.push_back(property);
}

void Collector::Add(const NameBuilder& name, Sample sample, std::string_view unit_property) {
  AddSample(Entry::Kind::kSample, name, std::move(sample), unit_property);
}

void Collector::AddSummary(const NameBuilder& name, Sample sample, std::string_view unit_property) {
  AddSample(Entry::Kind::kSummary, name, std::move(sample), unit_property);
}

void Collector::AddSeries(const NameBuilder& name, Series samples, const std::vector<Value>& once) {
  if (samples.empty()) return Skip(name, "it has no measurements");
  samples[0].values.insert(samples[0].values.end(), once.begin(), once.end());
  for (Sample& sample : samples) Add(name, std::move(sample));
}

void Collector::AddProcesses(const NameBuilder& name, std::vector<Series> processes,
                             const std::vector<Value>& once) {
  std::erase_if(processes, [](const Series& process) { return process.empty(); });
  if (processes.size() == 1 && options_.samples == Samples::kAuto && !warned_of_one_process_) {
    warned_of_one_process_ = true;
    Warn(name,
         "ran in one process, so its samples are not independent and may show a change where "
         "there is none; run several forks, launches or processes");
  }
  const bool fold = processes.size() > 1 && options_.samples != Samples::kAll;
  Series samples;
  for (Series& process : processes) {
    if (fold) {
      for (Sample& sample : process) DropNonFinite(name, sample);
      samples.push_back(MeanOf(process));
    } else {
      std::ranges::move(process, std::back_inserter(samples));
    }
  }
  AddSeries(name, std::move(samples), once);
}

void Collector::Fail(const NameBuilder& name, std::string_view message) {
  AddEntry(Entry::Kind::kFailure, name).message = message.empty() ? "no message" : message;
}

void Collector::FailRun(std::string_view message) {
  AddEntry(Entry::Kind::kFailure, std::nullopt).message = message;
}

void Collector::Skip(const NameBuilder& name, std::string_view message) {
  Warn(name, Concat("was skipped: ", Quoted(message)));
}

void Collector::Warn(const NameBuilder& name, std::string message) {
  AddEntry(Entry::Kind::kWarning, name).message = std::move(message);
}

void Collector::Warn(std::string message) {
  AddEntry(Entry::Kind::kWarning, std::nullopt).message = std::move(message);
}

void Collector::SetVersionSince(size_t first, std::string_view benchmark,
                                std::string_view version) {
  const size_t end = parsed_.entries.size();
  if (version.empty() || first == end) return;
  parsed_.versions.push_back({std::string(benchmark), std::string(version), first, end});
}

absl::Status Collector::WithPlace(const absl::Status& status) const {
  if (status.ok()) return status;
  return Error("%s", Diagnostic{path_, line_, MessageOf(status)}.ToString());
}

std::vector<int64_t> Collector::LinesOfResults() const {
  std::vector<int64_t> lines;
  ForEachEntry(parsed_, [&](const Entry& entry) {
    if (entry.is_result()) lines.push_back(entry.line);
  });
  return lines;
}

std::vector<int64_t> Collector::LinesOfFailures() const {
  std::vector<int64_t> lines;
  for (const Entry& entry : parsed_.entries) {
    if (entry.kind == Entry::Kind::kFailure) lines.push_back(entry.line);
  }
  return lines;
}

Entry& Collector::AddEntry(Entry::Kind kind, std::optional<NameBuilder> name) {
  parsed_.entries.push_back({kind, std::move(name), parsed_.configs.size() - 1, line_});
  parsed_.entries.back().repeats_before = parsed_.repeats.size();
  return parsed_.entries.back();
}

void Collector::AddSample(Entry::Kind kind, const NameBuilder& name, Sample sample,
                          std::string_view property) {
  DropNonFinite(name, sample);
  if (sample.values.empty()) return;
  has_samples_ = true;
  if (kind == Entry::Kind::kSample && AddRepeat(name, sample, property)) return;
  Entry& entry = AddEntry(kind, name);
  entry.sample = std::move(sample);
  entry.unit_property = property;
}

bool Collector::AddRepeat(const NameBuilder& name, const Sample& sample,
                          std::string_view property) {
  const size_t config = parsed_.configs.size() - 1;
  const absl::Hash<std::tuple<size_t, const std::string&>> mix;
  size_t hash = mix({config, name.identity()});
  for (const Value& value : sample.values) hash = mix({hash, value.unit});
  const auto next_entry = static_cast<uint32_t>(parsed_.entries.size());
  const auto [known, is_new] = sample_entries_.try_emplace(hash, next_entry);
  if (is_new) return false;
  const Entry& like = parsed_.entries[known->second];
  if (like.config != config || !like.name || like.name->identity() != name.identity() ||
      like.unit_property != property ||
      !std::ranges::equal(like.sample.values, sample.values, {}, &Value::unit, &Value::unit)) {
    known->second = next_entry;
    return false;
  }
  parsed_.repeats.push_back({known->second, static_cast<uint32_t>(line_), sample.iterations});
  for (const Value& value : sample.values) parsed_.repeated_numbers.push_back(value.number);
  return true;
}

void Collector::DropNonFinite(const NameBuilder& name, Sample& sample) {
  const auto is_unusable = [](const Value& value) { return !std::isfinite(value.number); };
  for (const Value& value : sample.values) {
    if (!is_unusable(value)) continue;
    Warn(name,
         Concat("has ", FormatShortest(value.number), ' ', value.unit, "; that value is left out"));
  }
  std::erase_if(sample.values, is_unusable);
}

}  // namespace benchsieve::formats
