#include "analysis/machines.h"

#include <map>

#include "record/name.h"

namespace benchsieve {
namespace {

struct NameAndCores {
  std::string_view stem;
  std::string_view cores;
};

// A final `-N` may be the cores, or part of a name that ran on one core.
std::vector<NameAndCores> WaysToSplit(std::string_view name) {
  const std::string_view stem = WithoutGomaxprocs(name);
  if (stem == name) return {{name, "1"}};
  return {{name, "1"}, {stem, name.substr(stem.size() + 1)}};
}

}  // namespace

CoreCountChange FindCoreCountChange(const Catalog& catalog, std::span<const NameId> only_in_base,
                                    std::span<const NameId> only_in_new, size_t in_common) {
  // More suffixes than this on one stem are sizes, and trying all their pairs would be quadratic.
  constexpr size_t kMostCoreCounts = 16;
  std::map<std::string_view, std::vector<std::pair<std::string_view, NameId>>> base_by_stem;
  for (const NameId name : only_in_base) {
    for (const auto& [stem, cores] : WaysToSplit(catalog.names[name])) {
      base_by_stem[stem].emplace_back(cores, name);
    }
  }
  std::map<std::pair<std::string_view, std::string_view>, std::vector<std::pair<NameId, NameId>>>
      votes;
  for (const NameId name : only_in_new) {
    for (const auto& [stem, cores] : WaysToSplit(catalog.names[name])) {
      const auto& candidates = base_by_stem[stem];
      if (candidates.size() > kMostCoreCounts) continue;
      for (const auto& [base_cores, base_name] : candidates) {
        if (base_cores != cores) votes[{base_cores, cores}].emplace_back(base_name, name);
      }
    }
  }
  CoreCountChange best;
  for (auto& [cores, renamed] : votes) {
    if (renamed.size() > best.renamed.size() && renamed.size() > in_common) {
      best = {cores.first, cores.second, std::move(renamed)};
    }
  }
  return best;
}

}  // namespace benchsieve
