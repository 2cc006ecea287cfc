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
  if (units_.empty()) return;
  if (open_ == nullptr || open_->name != result.name || open_->config != result.config ||
      units_ != last_units_) {
    StartStretch(result);
  }
  ++open_->results;
  room_ = room_.subspan(units_.size());
}

// Pieces grow, so that many small inputs and one large one both waste little.
void SampleStore::MakeRoom(size_t count) {
  auto& storage = inputs_.back().storage;
  const size_t size = std::max(count, size_t{64} << std::min<size_t>(storage.size(), 12));
  storage.push_back(std::make_unique_for_overwrite<double[]>(size));
  room_ = {storage.back().get(), size};
  open_ = nullptr;
}

void SampleStore::StartStretch(const Result& result) {
  if (units_ != last_units_) {
    last_units_ = units_;
    last_unit_list_ = unit_lists_.Intern(units_);
  }
  open_ = &inputs_.back().stretches.emplace_back(Stretch{.values = room_.data(),
                                                         .config = result.config,
                                                         .name = result.name,
                                                         .unit_list = last_unit_list_});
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
