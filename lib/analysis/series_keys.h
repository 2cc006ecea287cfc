// Decides which configuration keys tell series apart, for every analysis.
//
// Results with one name may be one series, or several: `cache: warm` and `cache: cold` are two
// benchmarks, but a build number that differs from run to run must not scatter the samples.
// An analysis measures each series at several positions: the sides of a gate, the commits of a
// history, the sizes of a sweep. A key tells series apart if it has several values at one position,
// and those values come back at another.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "record/catalog.h"
#include "record/config_keys.h"

namespace benchsieve {

// True for the keys that say when a run was made, even if two runs happen to share a value.
bool IsRunKey(std::string_view key);

using KeyValues = std::vector<std::pair<std::string_view, std::string_view>>;

struct BenchmarkId {
  std::string_view name;
  KeyValues keys;  // What tells it from others of that name.

  // Returns an empty text unless the suite has several packages.
  std::string_view Package() const {
    return !keys.empty() && keys[0].first == kPackageKey ? keys[0].second : "";
  }

  // `Sort-8`, or `Sort-8 (pkg: a, mode: cold)`.
  std::string Label() const;
};

// The configurations that one benchmark has at one position.
struct ConfigGroup {
  uint32_t position = 0;
  std::vector<ConfigId> configs;

  auto operator<=>(const ConfigGroup&) const = default;
};

// How the values of a key are spread over positions. Each is stronger than the one before.
enum class KeyVariation : uint8_t {
  kConstant,     // It has one value at each position, or one in each round there.
  kUnrepeated,   // It has several at some position, and none of those is seen elsewhere.
  kValueRecurs,  // One of those values is seen at another position.
  kPairRecurs,   // The same two values stand side by side at two positions.
};

// The catalog and the ignored keys must outlive it.
class SeriesKeys {
 public:
  SeriesKeys(const Catalog& catalog, std::span<const std::string> ignored_keys);

  const Catalog& catalog() const { return catalog_; }

  bool IsIgnored(std::string_view key) const { return ignored_.contains(key); }
  // The value without surrounding blanks, or an empty text.
  std::string_view ValueOf(ConfigId config, std::string_view key) const;
  // Two packages are never one series. The text is empty if the user ignores `pkg`.
  std::string_view PackageOf(ConfigId config) const;
  // The interleaved round that a configuration belongs to, if any.
  std::optional<int64_t> RoundOf(ConfigId config) const { return rounds_[config]; }

  // The keys that any of the configurations has, less the mark of a round.
  std::set<std::string_view> KeysIn(std::span<const ConfigGroup> groups) const;

  // An ignored key counts as constant.
  KeyVariation VariationOf(std::string_view key, std::span<const ConfigGroup> groups) const;

  // The same where each position is a run of its own, so that commits and dates count as constant.
  KeyVariation VariationAcrossRuns(std::string_view key,
                                   std::span<const ConfigGroup> groups) const {
    return IsRunKey(key) ? KeyVariation::kConstant : VariationOf(key, groups);
  }

  // The keys that tell series apart where the positions are the sizes of a sweep. One run covers
  // all sizes, so its date and its seed come back at each, and yet mark only a repetition.
  std::set<std::string_view> KeysThatSplitSweep(std::span<const ConfigGroup> sizes) const;

 private:
  // The values of `key` in each part of the group whose results could be pooled.
  std::vector<std::set<std::string_view>> ValuesSideBySide(std::string_view key,
                                                           const ConfigGroup& group) const;

  const Catalog& catalog_;
  std::set<std::string_view> ignored_;
  std::vector<std::optional<int64_t>> rounds_;  // By configuration.
};

}  // namespace benchsieve
