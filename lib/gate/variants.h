// Which configurations of one benchmark's name meet across the two sides of a gate.
#pragma once

#include <array>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "record/catalog.h"

namespace benchsieve {

enum Side : uint8_t { kBase, kNew };

template <typename Item>
using Sided = std::array<Item, 2>;

using KeyValues = std::vector<std::pair<std::string_view, std::string_view>>;

// Results of one name that are one benchmark.
struct Variant {
  KeyValues keys;                        // What tells it from others of its name or suite.
  Sided<std::vector<ConfigId>> configs;  // Empty for a side that lacks it.
  bool machine_differs = false;
};

// A key tells benchmarks apart if it varies within a side and the sides share one of its values.
// Any other key only tells the sides or the runs apart, as a commit or a date does, and is noted
// as a difference. `pkg` is special: two packages are never pooled, and a benchmark follows its
// package to a new name only if the sides have no package in common.
class VariantSplitter {
 public:
  // `all` has every configuration of each side. Results never split by an ignored key.
  VariantSplitter(const Catalog& catalog, const Sided<std::vector<ConfigId>>& all,
                  std::span<const std::string> ignored_keys);

  // `configs` are those of one name. The result lasts as long as the splitter.
  const std::vector<Variant>& Split(const Sided<std::vector<ConfigId>>& configs);

  // For each key that differed where two sides met, its values on each side.
  const std::map<std::string_view, Sided<std::set<std::string_view>>>& differences() const {
    return differences_;
  }

 private:
  using Values = Sided<std::set<std::string_view>>;

  Values ValuesOf(const Variant& variant, std::string_view key) const;
  std::vector<std::string_view> KeysOf(const Variant& variant) const;
  bool TellsApart(const Variant& variant, std::string_view key) const;
  bool FollowsRounds(const Variant& variant, std::string_view key) const;
  void SplitInto(Variant variant, std::span<const std::string_view> keys,
                 std::vector<Variant>& variants);
  void NoteDifferences(Variant& variant);

  const Catalog& catalog_;
  std::set<std::string_view> never_split_;
  bool packages_meet_ = false;
  bool has_many_packages_ = false;
  std::map<Sided<std::vector<ConfigId>>, std::vector<Variant>> known_;
  std::map<std::string_view, Values> differences_;
};

}  // namespace benchsieve
