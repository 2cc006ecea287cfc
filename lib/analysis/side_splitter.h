// Splits the results that share a name into benchmarks, where there are two sides to compare.
// It applies the rule of series_keys.h, and notes the keys in which only the sides differ.
#pragma once

#include <array>
#include <map>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "analysis/series_keys.h"

namespace benchsieve {

enum Side : uint8_t { kBase, kNew };

// One item for each side.
template <typename Item>
using Sided = std::array<Item, 2>;

// The configurations of one name that are one benchmark.
struct BenchmarkConfigs {
  KeyValues keys;                                  // What tells it from others of its name.
  Sided<ConfigGroup> sides = {{{kBase}, {kNew}}};  // A side that lacks it has no configurations.
  bool machine_differs = false;
};

// A benchmark follows its package to a new name only if the sides have no package in common.
class SideSplitter {
 public:
  using Values = Sided<std::set<std::string_view>>;

  // `all` has every configuration of each side. Results that differ in one of the `job_keys` never
  // meet. Those and `keys` must outlive the splitter.
  SideSplitter(const SeriesKeys& keys, const Sided<ConfigGroup>& all,
               std::span<const std::string_view> job_keys);

  // `sides` has the configurations of one name. The result lasts as long as the splitter.
  const std::vector<BenchmarkConfigs>& Split(const Sided<ConfigGroup>& sides);

  // For each key that differed where two sides met, its values on each side.
  const std::map<std::string_view, Values>& differences() const { return differences_; }

 private:
  Values ValuesOf(const Sided<ConfigGroup>& sides, std::string_view key) const;
  bool TellsApart(const Sided<ConfigGroup>& sides, std::string_view key) const;
  void SplitInto(BenchmarkConfigs whole, std::span<const std::string_view> keys,
                 std::vector<BenchmarkConfigs>& parts);
  void NoteDifferences(BenchmarkConfigs& benchmark);

  const SeriesKeys& keys_;
  std::span<const std::string_view> job_keys_;
  bool packages_meet_ = false;
  bool has_many_packages_ = false;
  std::map<Sided<ConfigGroup>, std::vector<BenchmarkConfigs>> known_;
  std::map<std::string_view, Values> differences_;
};

}  // namespace benchsieve
