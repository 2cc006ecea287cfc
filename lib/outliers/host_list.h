// Names a set of nodes as Slurm's `--nodelist` and `--exclude` take it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "outliers/report.h"

namespace benchsieve::outliers {

// Returns a list such as `cn[07,12-14],login1`, or an empty text if a name is no host's.
std::string HostList(std::span<const std::string_view> hosts);

// Returns the host of each path: the one part in which the paths differ, less its file ending.
// So `logs/cn07.log` and `cn07/stream.log` both give `cn07`.
std::vector<std::string_view> HostsOfPaths(std::span<const std::string_view> paths);

// The same list for some of the report's nodes.
std::string HostListOf(const Report& report, bool (*is_listed)(const Node&));

}  // namespace benchsieve::outliers
