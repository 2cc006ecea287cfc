// Tells whether results come from the same machine, since timings compare only if they do.
#pragma once

#include <algorithm>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "record/catalog.h"

namespace benchsieve {

constexpr std::string_view kMachineKeys[] = {"cpu", "goarch", "goos"};
// Reports show a change in the number of cores as if it were a key of this name.
constexpr std::string_view kCoresKey = "cores";

inline bool IsMachineKey(std::string_view key) { return std::ranges::count(kMachineKeys, key) > 0; }

// Takes the values that two sides have for one of those keys. A side that does not say may be the
// same machine.
inline bool NameOtherMachines(std::set<std::string_view> base, std::set<std::string_view> next) {
  base.erase("");
  next.erase("");
  return !base.empty() && !next.empty() && base != next;
}

// Go ends each name in the number of cores, `-8`, and leaves that out for one core.
struct CoreCountChange {
  std::string_view base_cores;
  std::string_view new_cores;
  std::vector<std::pair<NameId, NameId>> renamed;  // Base name, new name. Empty for no change.
};

// Finds the one change of suffix that makes most of the unmatched names meet. A name such as
// `Size-1024` that became `Size-2048` is not taken for one: a change of machine renames more
// names than the sides have in common.
CoreCountChange FindCoreCountChange(const Catalog& catalog, std::span<const NameId> only_in_base,
                                    std::span<const NameId> only_in_new, size_t in_common);

}  // namespace benchsieve
