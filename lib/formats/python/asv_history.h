// asv keeps a history as a folder for each machine, with a file for each commit and environment.
// The files are named by hash, so only their content tells their order.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "text/status.h"

namespace benchsieve::formats {

struct AsvHistory {
  std::vector<std::string> paths;  // Of the result files, oldest commit first.
  bool has_several_commits = false;
  // The version of each benchmark at the latest commit that ran it.
  std::map<std::string, std::string> latest_versions;
};

// Nothing unless `folder` is a results folder, or that of one machine.
absl::StatusOr<std::optional<AsvHistory>> AsvHistoryInFolder(const std::string& folder);

// Nothing unless the files are from such a folder. Those that only describe it are left out.
absl::StatusOr<std::optional<AsvHistory>> AsvHistoryOfFiles(std::span<const std::string> paths);

}  // namespace benchsieve::formats
