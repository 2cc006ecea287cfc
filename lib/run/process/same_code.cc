#include "run/process/same_code.h"

#include <algorithm>

#include "git/revisions.h"
#include "io/glob.h"
#include "os/environment.h"
#include "run/process/launcher.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

namespace fs = std::filesystem;

// Older kernels allow a user 8,192 watches in all.
constexpr size_t kMostWatchedFiles = 1000;

void WatchSource(const fs::path& top, const std::string& name, OpenWatch& watch) {
  const fs::path path = top / name;
  std::error_code ignored;
  if (!fs::is_regular_file(fs::symlink_status(path, ignored))) return;
  watch.Add(path, name);
  if (path.extension() != ".py") return;
  // Python does not open a source file whose compiled form is up to date.
  for (const auto& entry : fs::directory_iterator(path.parent_path() / "__pycache__", ignored)) {
    if (entry.path().filename().string().starts_with(path.stem().string() + '.'))
      watch.Add(entry.path(), name);
  }
}

bool IsForNode(const fs::path& file) {
  constexpr std::string_view kExtensions[] = {".js", ".mjs", ".cjs", ".jsx",
                                              ".ts", ".mts", ".cts", ".tsx"};
  return std::ranges::count(kExtensions, file.extension().string()) > 0;
}

// Node may load a compiled form of the file, which git ignores. But it reads the manifest of the
// workspace on its way there.
void WatchWorkspaceOf(const fs::path& top, const std::string& name, OpenWatch& watch) {
  for (fs::path folder = fs::path(name).parent_path(); !folder.empty();
       folder = folder.parent_path()) {
    if (!PathExists(top / folder / "package.json")) continue;
    watch.Add(top / folder / "package.json", name);
    return;
  }
}

std::string CureOfBorrowing(const fs::path& file) {
  if (file.extension() == ".py") {
    return "`pip install -e` is the likely cause. Put PYTHONPATH=. or PYTHONPATH=src in front of "
           "the command";
  }
  if (IsForNode(file)) {
    return "A workspace link in node_modules is the likely cause. Give each side its own, as with "
           "--build 'npm ci'";
  }
  return "An absolute path or a link into your checkout is the likely cause. Use paths that start "
         "in the current folder";
}

}  // namespace

absl::StatusOr<SameCodeCheck> SameCodeCheck::Make(const git::Repository& repository,
                                                  std::vector<Side> sides) {
  SameCodeCheck check;
  ASSIGN_OR_RETURN(check.checkout_, repository.Git({"rev-parse", "--show-toplevel"}));
  ASSIGN_OR_RETURN(const std::string way_up, repository.Git({"rev-parse", "--show-cdup"}));
  for (Side& side : sides) {
    const fs::path top = (fs::path(side.directory) / way_up).lexically_normal();
    Watched& watched = check.sides_.emplace_back(Watched{std::move(side), top});
    std::error_code error;
    const fs::file_time_type made = fs::last_write_time(top / ".git", error);
    if (!watched.side.commit.empty() && !error)
      check.checked_out_ = std::min(check.checked_out_, made);

    Watched& base = check.sides_[0];
    if (watched.side.commit == base.side.commit) continue;
    std::vector<std::string> commits = {base.side.commit, watched.side.commit};
    std::erase(commits, "");
    ASSIGN_OR_RETURN(std::vector<std::string> files, git::ChangedFiles(repository, commits));
    files.resize(std::min(files.size(), kMostWatchedFiles));
    for (Watched* each : {&base, &watched}) each->changed.insert(files.begin(), files.end());
  }
  return check;
}

void SameCodeCheck::WatchNewPrograms(const Side& side, OpenWatch& watch) const {
  std::string words = side.commands;
  std::ranges::replace_if(
      words, [](char c) { return std::string_view("\n\t'\";&|()=").find(c) != kNowhere; }, ' ');
  std::vector<std::string> paths;
  for (const std::string_view word : Split(words, ' '))
    paths.push_back(FindProgram(std::string(word)));
  std::string target(EnvironmentVariable("CARGO_TARGET_DIR"));
  for (const auto& [name, value] : side.environment) {
    if (name == "CARGO_TARGET_DIR") target = value;
  }
  for (const char* pattern : {"/*/*", "/*/deps/*", "/*/*/deps/*"}) {
    if (!target.starts_with('/')) break;
    for (const std::string& path : ExpandGlob(target + pattern)) paths.push_back(FindProgram(path));
  }
  for (const std::string& path : paths) {
    std::error_code error;
    const fs::file_time_type written = fs::last_write_time(path, error);
    // With the time, a program that is built again for each sample does not count as one.
    if (path.starts_with('/') && !error && written >= checked_out_)
      watch.Add(path, Concat(path, '\n', std::to_string(written.time_since_epoch().count())));
  }
}

void SameCodeCheck::BeginSample(size_t side) {
  if (side >= sides_.size() || sides_[side].samples == kWatchedSamples) return;
  const Watched& watched = sides_[side];
  Watches& watches = watches_.emplace();
  for (const std::string& name : watched.changed) {
    WatchSource(watched.top, name, watches.own);
    if (watched.side.commit.empty()) continue;
    WatchSource(checkout_, name, watches.checkout);
    if (IsForNode(name)) WatchWorkspaceOf(checkout_, name, watches.checkout);
  }
  if (!watched.changed.empty()) WatchNewPrograms(watched.side, watches.programs);
}

void SameCodeCheck::EndSample(size_t side) {
  if (!watches_) return;
  Watched& watched = sides_[side];
  const std::set<std::string> own = watches_->own.Opened();
  std::set<std::string> borrowed = watches_->checkout.Opened();
  watched.programs = watches_->programs.Opened();
  watches_.reset();
  // A user may run the newest benchmark on the code of each side, by naming it in the checkout.
  bool names_checkout = watched.side.commands.find(checkout_) != kNowhere;
  for (const auto& [name, value] : watched.side.environment)
    names_checkout |= value.find(checkout_) != kNowhere;
  std::erase_if(borrowed, [&](const std::string& name) {
    return own.contains(name) || (watched.samples > 0 && !watched.borrowed.contains(name)) ||
           !PathExists(watched.top / name) || (names_checkout && !own.empty());
  });
  watched.borrowed = std::move(borrowed);
  watched.opened_own = !own.empty();
  ++watched.samples;
}

bool SameCodeCheck::is_done() const {
  return std::ranges::all_of(
      sides_, [](const Watched& watched) { return watched.samples == kWatchedSamples; });
}

std::string SameCodeCheck::Finding() const {
  for (const Watched& watched : sides_) {
    if (!watched.borrowed.empty()) {
      const std::string& file = *watched.borrowed.begin();
      return Concat("both sides ran the same code: ", watched.side.name, " read ", Printable(file),
                    " from your checkout, and not its own copy. ", CureOfBorrowing(file),
                    ", and start a new run");
    }
    const Watched& base = sides_[0];
    if (&watched == &base || watched.opened_own || base.opened_own) continue;
    for (const std::string& program : watched.programs) {
      if (!base.programs.contains(program)) continue;
      return Concat(
          "both sides ran the same code: ", base.side.name, " and ", watched.side.name,
          " both ran ", Printable(program.substr(0, program.rfind('\n'))),
          ", which was built during this run. A shared build folder is the likely cause. Build "
          "into the current folder, as with CARGO_TARGET_DIR=target, and start a new run");
    }
  }
  return "";
}

void WithholdPass(GateReport& report, const std::string& finding) {
  if (report.outcome != Outcome::kFail) {
    report = {.options = report.options,
              .labels = report.labels,
              .outcome = Outcome::kUndecided,
              .decided = false,
              .warnings = report.warnings};
  }
  report.warnings.push_back({.message = finding});
}

}  // namespace benchsieve::run
