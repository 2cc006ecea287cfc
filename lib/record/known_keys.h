// Configuration keys whose meaning the analyses know.
#pragma once

#include <algorithm>
#include <string_view>

namespace benchsieve {

// These say when a run was made, even if two runs happen to share a value.
constexpr std::string_view kRunKeys[] = {"commit", "date", "time", "timestamp"};
constexpr std::string_view kMachineKeys[] = {"cpu", "goarch", "goos"};

inline bool IsRunKey(std::string_view key) { return std::ranges::count(kRunKeys, key) > 0; }
inline bool IsMachineKey(std::string_view key) { return std::ranges::count(kMachineKeys, key) > 0; }

}  // namespace benchsieve
