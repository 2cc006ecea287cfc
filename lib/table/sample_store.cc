#include "table/sample_store.h"

#include <algorithm>
#include <cmath>

namespace benchsieve {

void SampleStore::BeginInput(const Input& input) {
  inputs_.push_back({.input = input});
  RestartInput();
}

void SampleStore::RestartInput() {
  inputs_.back() = {.input = inputs_.back().input};
  room_ = {};
  open_ = nullptr;
}

void SampleStore::OnResult(const Result& result) {
  if (room_.size() < result.measurements.size()) MakeRoom(result.measurements.size());
  units_.clear();
  for (const auto& [unit, value] : result.measurements) {
    const double tidied = value * catalog_.units.TidyFactorOf(unit);
    if (std::isfinite(tidied)) {
      room_[units_.size()] = tidied;
      units_.push_back(catalog_.units.TidyOf(unit));
    } else {
      warnings_.Add({inputs_.back().input.path, result.line, "ignoring non-finite measurement"});
    }
  }
  if (!units_.empty()) Keep(result.config, result.name, 1);
}

void SampleStore::OnRepetitions(const Repetitions& repetitions) {
  const auto& [name, config, units, iterations, values, first_line] = repetitions;
  const size_t width = units.size();
  if (room_.size() < values.size()) MakeRoom(values.size());
  units_.resize(width);
  bool all_finite = true;
  for (size_t position = 0; position < width; ++position) {
    units_[position] = catalog_.units.TidyOf(units[position]);
    const double factor = catalog_.units.TidyFactorOf(units[position]);
    for (size_t i = position; i < values.size(); i += width) {
      room_[i] = values[i] * factor;
      all_finite &= std::isfinite(room_[i]);
    }
  }
  if (!all_finite) return Sink::OnRepetitions(repetitions);
  Keep(config, name, iterations.size());
}

// Pieces grow, so that many small inputs and one large one both waste little.
void SampleStore::MakeRoom(size_t count) {
  auto& storage = inputs_.back().storage;
  const size_t size = std::max(count, size_t{64} << std::min<size_t>(storage.size(), 12));
  storage.push_back(std::make_unique_for_overwrite<double[]>(size));
  room_ = {storage.back().get(), size};
  open_ = nullptr;
}

void SampleStore::Keep(ConfigId config, NameId name, size_t results) {
  if (units_ != last_units_) {
    last_units_ = units_;
    last_unit_list_ = unit_lists_.Intern(units_);
    open_ = nullptr;
  }
  if (open_ == nullptr || open_->name != name || open_->config != config) {
    open_ = &inputs_.back().stretches.emplace_back(Stretch{
        .values = room_.data(), .config = config, .name = name, .unit_list = last_unit_list_});
  }
  open_->results += static_cast<uint32_t>(results);
  room_ = room_.subspan(results * units_.size());
}

void SampleStore::ReplaceConfigs(size_t input,
                                 const absl::flat_hash_map<ConfigId, ConfigId>& replacements) {
  for (Stretch& stretch : inputs_[input].stretches)
    stretch.config = replacements.at(stretch.config);
}

void SampleStore::AppendValues(const Stretch& stretch, size_t position,
                               std::vector<double>& out) const {
  const size_t stride = UnitsOf(stretch).size();
  const size_t start = out.size();
  out.resize(start + stretch.results);
  for (size_t i = 0; i < stretch.results; ++i) {
    out[start + i] = stretch.values[i * stride + position];
  }
}

}  // namespace benchsieve
