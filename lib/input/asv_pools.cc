#include "input/asv_pools.h"

#include <algorithm>
#include <filesystem>

#include "formats/python/asv_history.h"

namespace benchsieve {
namespace {

// `label` is that of all files, unless it is empty.
InputPool PoolOfAsv(formats::AsvHistory history, const std::string& label, bool is_history) {
  InputPool pool = {.is_asv_history = is_history,
                    .latest_versions = std::move(history.latest_versions)};
  for (const std::string& path : history.paths) {
    pool.inputs.push_back({path, label.empty() ? path : label});
  }
  return pool;
}

}  // namespace

absl::StatusOr<InputPool> ArrangeIfAsv(InputPool pool) {
  std::vector<std::string> paths;
  paths.reserve(pool.inputs.size());
  for (const Input& input : pool.inputs) paths.push_back(input.path);
  const bool is_one = paths.size() == 1;
  ASSIGN_OR_RETURN(
      std::optional<formats::AsvHistory> history,
      is_one ? formats::AsvHistoryInFolder(paths[0]) : formats::AsvHistoryOfFiles(paths));
  if (!history) return pool;
  const bool is_history = is_one || history->has_several_commits;
  return PoolOfAsv(*std::move(history), pool.inputs[0].label, is_history);
}

absl::StatusOr<std::vector<InputPool>> JoinIfAsvFiles(std::vector<InputPool> pools) {
  std::vector<std::string> paths;
  for (const InputPool& pool : pools) {
    if (pool.inputs.size() != 1 || pool.inputs[0].label != pool.inputs[0].path) return pools;
    paths.push_back(pool.inputs[0].path);
  }
  // Shells differ in how they sort the rest of a path.
  const auto descends = [](const std::filesystem::path& a, const std::filesystem::path& b) {
    return a.parent_path() == b.parent_path() &&
           a.filename().native().substr(0, 8) > b.filename().native().substr(0, 8);
  };
  if (std::ranges::adjacent_find(paths, descends) != paths.end()) return pools;
  ASSIGN_OR_RETURN(std::optional<formats::AsvHistory> history, formats::AsvHistoryOfFiles(paths));
  if (!history) return pools;
  return std::vector{PoolOfAsv(*std::move(history), "", /*is_history=*/true)};
}

}  // namespace benchsieve
