#pragma once

#include <string>
#include <vector>

#include "run/folder.h"
#include "run/git.h"

namespace benchsieve::run {

// Hears how a run is going.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void Say(const std::string& message) = 0;
  // `left` is an upper bound if `may_end_early`.
  virtual void Progress(int64_t round, Seconds spent, std::optional<Seconds> left,
                        bool may_end_early) = 0;
};

// While this file is in a folder, its variants are checked out and built for all shards.
constexpr std::string_view kBuiltFile = ".built";

// Checks each variant out and builds it. Returns the directory of each.
// The worktrees last as long as `git`.
absl::StatusOr<std::vector<std::string>> PrepareVariants(const Plan& plan, const Folder& folder,
                                                         bool is_shard, Git& git,
                                                         Supervisor& supervisor,
                                                         Observer& observer);

// Workload::CheckBuilt for every variant and point.
absl::Status CheckBuiltVariants(const Plan& plan, const std::vector<std::string>& directories,
                                Supervisor& supervisor);

// Runs `build`, `prepare` or `cleanup`, if the experiment has it. A failure is an error.
absl::Status RunStep(std::string_view name, const Text& command, const Site& site,
                     Supervisor& supervisor, bool tidies_up = false);

}  // namespace benchsieve::run
