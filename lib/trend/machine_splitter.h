// Tells the machines of a history apart, so that their differences are not blamed on commits.
#pragma once

#include <array>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "analysis/machines.h"
#include "record/catalog.h"
#include "trend/series.h"

namespace benchsieve::trend {

// Labels each observation with the machine that measured it. The arguments must outlive it.
class MachineSplitter {
 public:
  // `cores` are those of MatchedHistory. The key of the `axis` tells no machines apart: to compare
  // them is then the point.
  MachineSplitter(const Catalog& catalog, std::span<const std::string_view> cores,
                  std::string_view axis);

  // Sets the machine of each observation, and appends the series to `all`. If machines take turns,
  // as hosted runners do, it appends a series for each machine instead.
  void Add(Series series, std::vector<Series>& all);

 private:
  // `cpu`, `goarch`, `goos` and the number of cores. An empty one is not known.
  using Traits = std::array<std::string_view, std::size(kMachineKeys) + 1>;

  uint32_t IdOf(const Traits& traits);
  void Identify(std::vector<Observation>& observations);
  void AddByMachine(const Series& series, std::vector<Series>& all) const;

  std::span<const std::string_view> cores_;
  std::vector<uint32_t> by_config_;  // Without the cores.
  std::map<Traits, uint32_t> ids_;
  std::vector<Traits> traits_;
};

}  // namespace benchsieve::trend
