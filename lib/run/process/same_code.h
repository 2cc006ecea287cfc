// Notices when two revisions run the same code, which would make any change pass. It watches the
// first samples of each side for two signs:
//
//   - A revision opens a changed file in the user's checkout, and not its own copy, as after
//     `pip install -e` or through the links of npm workspaces.
//   - Two sides open one program that was built during this run, as in a shared CARGO_TARGET_DIR.
//
// Changed files that no side opens are no sign.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gate/report.h"
#include "git/repository.h"
#include "run/process/open_watch.h"
#include "run/process/supervisor.h"

namespace benchsieve::run {

// One that is made by default watches nothing.
class SameCodeCheck {
 public:
  struct Side {
    std::string name;
    std::string commit;     // Empty for the user's checkout.
    std::string directory;  // Its match of the repository's directory.
    std::string commands;   // What a sample runs.
    Environment environment;
  };

  // The first side is the base. The worktrees must be there already.
  static absl::StatusOr<SameCodeCheck> Make(const git::Repository& repository,
                                            std::vector<Side> sides);

  // Call these around each sample, outside its timing.
  void BeginSample(size_t side);
  void EndSample(size_t side);

  // True once further samples cannot change the finding.
  bool is_done() const;

  // Returns what was seen, with its likely cause and cure, or an empty text.
  std::string Finding() const;

 private:
  // An editor may open a file at any time, but hardly during each of several samples.
  static constexpr int kWatchedSamples = 3;

  struct Watched {
    Side side;
    std::filesystem::path top;
    std::set<std::string> changed;  // From the top.
    int samples = 0;
    std::set<std::string> borrowed;  // What each sample so far took from the checkout.
    bool opened_own = false;         // In the last sample.
    // The new programs that the last sample opened. Each is a path, a line feed and a time.
    std::set<std::string> programs;
  };

  struct Watches {
    OpenWatch own, checkout, programs;
  };

  void WatchNewPrograms(const Side& side, OpenWatch& watch) const;

  std::string checkout_;
  std::filesystem::file_time_type checked_out_ = std::filesystem::file_time_type::max();
  std::vector<Watched> sides_;
  std::optional<Watches> watches_;
};

// Makes a report undecided, unless it fails anyway, and adds what the check found.
void WithholdPass(GateReport& report, const std::string& finding);

}  // namespace benchsieve::run
