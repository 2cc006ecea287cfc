#include "git/worktrees.h"

#include <algorithm>
#include <filesystem>

#include "io/glob.h"
#include "io/save.h"
#include "io/source.h"
#include "text/strings.h"

namespace benchsieve::git {
namespace {

namespace fs = std::filesystem;

// This file in a run's folder has the source and the path of each worktree, each ended by a NUL.
constexpr std::string_view kWorktreeList = "/worktrees";

std::vector<std::string_view> NulEnded(std::string_view text) {
  std::vector<std::string_view> items = Split(text, '\0');
  items.pop_back();
  return items;
}

// Returns how many folders above the top a relative path in the file `manifest` leads.
ptrdiff_t LevelsAboveTop(const fs::path& manifest, std::string_view path) {
  const fs::path target = (manifest.parent_path() / path).lexically_normal();
  return std::count(target.begin(), target.end(), "..");
}

}  // namespace

Worktrees::~Worktrees() {
  // Submodules go before the worktrees that hold them.
  for (; !worktrees_.empty(); worktrees_.pop_back()) Remove(worktrees_.back());
  std::error_code ignored;
  if (folder_) fs::remove_all(folder_->path, ignored);
}

absl::Status Worktrees::Add(const std::string& path, const std::string& commit) {
  ASSIGN_OR_RETURN(const std::string top, repository_.Git({"rev-parse", "--show-toplevel"}));
  Remove({top, path});
  return CheckOut({top, path}, commit);
}

absl::StatusOr<std::string> Worktrees::AddOutside(const std::string& commit) {
  ASSIGN_OR_RETURN(const Worktree worktree, NewPlaceOutside());
  RETURN_IF_ERROR(CheckOut(worktree, commit));
  LinkSurroundings(worktree);
  return worktree.path;
}

absl::StatusOr<std::string> Worktrees::AddCopyOfWorkingTree() {
  ASSIGN_OR_RETURN(const Worktree worktree, NewPlaceOutside());
  RETURN_IF_ERROR(Copy(worktree));
  LinkSurroundings(worktree);
  return worktree.path;
}

absl::Status Worktrees::Move(const std::string& path, const std::string& commit, bool afresh) {
  ASSIGN_OR_RETURN(const std::string changes,
                   repository_.Git({"-C", path, "diff-tree", "-r", "HEAD", commit}));
  // That is the mode of a submodule.
  if (afresh || changes.find("160000 ") != kNowhere) {
    ASSIGN_OR_RETURN(const std::string top, repository_.Git({"rev-parse", "--show-toplevel"}));
    RETURN_IF_ERROR(Add(path, commit));
    LinkSurroundings({top, path});
    return absl::OkStatus();
  }
  return repository_
      .Git({"-C", path, "checkout", "--quiet", "--force", "--detach", "--no-recurse-submodules",
            commit})
      .status();
}

absl::StatusOr<std::string> Worktrees::NewScratchFolder() {
  if (!folder_) {
    ASSIGN_OR_RETURN(folder_,
                     ClaimRunFolder(repository_.Git({"rev-parse", "--show-toplevel"}).value_or(""),
                                    [this](const std::string& path) { ClearRunFolder(path); }));
  }
  std::string path = absl::StrFormat("%s/%04d", folder_->path, ++scratch_folders_);
  std::error_code error;
  fs::create_directory(path, error);
  if (error) return Error("%s: cannot make this folder: %s", path, error.message());
  return path;
}

std::string Worktrees::KeptFolder(std::string_view name) const {
  return Concat(folder_.value().path, ".kept/", name);
}

absl::StatusOr<std::string> Worktrees::MatchingDirectory(const std::string& path) const {
  ASSIGN_OR_RETURN(std::string prefix, repository_.Git({"rev-parse", "--show-prefix"}));
  if (prefix.ends_with('/')) prefix.pop_back();
  return prefix.empty() ? path : Concat(path, '/', prefix);
}

absl::StatusOr<Worktrees::Worktree> Worktrees::NewPlaceOutside() {
  ASSIGN_OR_RETURN(const std::string top, repository_.Git({"rev-parse", "--show-toplevel"}));
  ASSIGN_OR_RETURN(const std::string scratch, NewScratchFolder());
  // Repeating the checkout's whole path leaves room for all that lies around it.
  return Worktree{top, scratch + top};
}

absl::Status Worktrees::Register(const Worktree& worktree, const std::string& commit,
                                 bool checks_out) {
  worktrees_.push_back(worktree);
  if (folder_) {
    RETURN_IF_ERROR(AppendToFile(Concat(folder_->path, kWorktreeList),
                                 Concat(worktree.source, '\0', worktree.path, '\0')));
  }
  return repository_
      .Git({"-C", worktree.source, "worktree", "add", "--quiet", "--detach", "--force", "--force",
            checks_out ? "--checkout" : "--no-checkout", worktree.path, commit})
      .status();
}

absl::Status Worktrees::CheckOut(const Worktree& worktree, const std::string& commit) {
  RETURN_IF_ERROR(Register(worktree, commit, /*checks_out=*/true));
  if (!PathExists(worktree.path + "/.gitmodules")) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::string index,
                   repository_.Git({"-C", worktree.path, "ls-files", "--stage", "-z"}));
  for (std::string_view entry : NulEnded(index)) {
    if (!ConsumePrefix(entry, "160000 ")) continue;
    const std::string pinned(entry.substr(0, entry.find(' ')));
    const std::string name(entry.substr(entry.find('\t') + 1));
    const Worktree submodule = {Concat(worktree.source, '/', name),
                                Concat(worktree.path, '/', name)};
    // The user's own clone needs no network, and has the commits that are not pushed yet.
    if (PathExists(submodule.source + "/.git") &&
        repository_.Git({"-C", submodule.source, "cat-file", "-e", pinned}).ok()) {
      RETURN_IF_ERROR(CheckOut(submodule, pinned));
      continue;
    }
    // `--init` would write to the configuration, which a worktree shares with the checkout.
    absl::Status fetched = repository_
                               .Git({"-C", worktree.path, "-c", "submodule.active=.", "submodule",
                                     "update", "--quiet", "--recursive", "--", ":(literal)" + name})
                               .status();
    // If the user does without it, the build may well do so too.
    std::error_code absent;
    if (!fetched.ok() && !fs::is_empty(submodule.source, absent)) return fetched;
  }
  return absl::OkStatus();
}

absl::Status Worktrees::Copy(const Worktree& worktree) {
  const auto& [source, path] = worktree;
  if (repository_.Git({"-C", source, "rev-parse", "--verify", "HEAD"}).ok()) {
    RETURN_IF_ERROR(Register(worktree, "HEAD", /*checks_out=*/false));
    ASSIGN_OR_RETURN(const std::string index,
                     repository_.Git({"-C", source, "ls-files", "--stage", "-z"}));
    RETURN_IF_ERROR(
        repository_.Git({"-C", path, "update-index", "-z", "--index-info"}, {.input = index})
            .status());
  }
  ASSIGN_OR_RETURN(const std::string names,
                   repository_.Git({"-C", source, "ls-files", "--cached", "--others",
                                    "--exclude-standard", "-z"}));
  for (std::string_view name : NulEnded(names)) {
    if (name.ends_with('/')) name.remove_suffix(1);
    const fs::path from = fs::path(source) / name;
    const fs::path to = fs::path(path) / name;
    std::error_code error;
    const fs::file_status status = fs::symlink_status(from, error);
    // A file is also gone if a link has taken the place of its folder. One with a merge conflict is
    // listed several times.
    if (!fs::exists(status) || fs::canonical(from.parent_path(), error) != from.parent_path() ||
        fs::exists(fs::symlink_status(to, error))) {
      continue;
    }
    fs::create_directories(fs::is_directory(status) ? to : to.parent_path(), error);
    if (!fs::is_directory(status)) {
      fs::copy(from, to, fs::copy_options::copy_symlinks, error);
    } else if (PathExists(from / ".git")) {
      RETURN_IF_ERROR(Copy({from, to}));
    }
    if (error) return Error("%s: cannot copy to %s: %s", from.string(), path, error.message());
  }
  return absl::OkStatus();
}

void Worktrees::LinkSurroundings(const Worktree& worktree) const {
  fs::path real = worktree.source;
  fs::path mirror = worktree.path;
  std::error_code ignored;
  // Node looks for packages in the folders above, and git does not track them.
  if (PathExists(real / "node_modules"))
    fs::create_symlink(real / "node_modules", mirror.parent_path() / "node_modules", ignored);

  // Other projects get no links, so that a build in `../build` is not shared by accident.
  std::vector<std::string> search = {
      "-C",         worktree.path,      "grep",        "--untracked", "-zoIE",
      "--no-color", "--no-line-number", "--no-column", R"((\.\./)+)", "--"};
  for (const char* manifest :
       {"go.mod", "go.work", "Cargo.toml", "package.json", "pyproject.toml", "CMakeLists.txt"}) {
    search.push_back(Concat(":(glob)**/", manifest));
  }
  const std::string found = repository_.Git(search).value_or("");  // It fails if it finds nothing.
  ptrdiff_t levels = 0;
  for (const std::string_view line : Split(found, '\n')) {
    const std::vector<std::string_view> fields = Split(line, '\0');
    levels = std::max(levels, LevelsAboveTop(fields.front(), fields.back()));
  }
  for (; levels > 0 && real.has_relative_path(); --levels) {
    real = real.parent_path();
    mirror = mirror.parent_path();
    for (const fs::directory_entry& entry : fs::directory_iterator(real, ignored)) {
      const fs::path name = entry.path().filename();
      if (name != ".git") fs::create_symlink(entry.path(), mirror / name, ignored);
    }
  }
}

void Worktrees::Remove(const Worktree& worktree) const {
  // The files go first, so that git also forgets a worktree that is only half made.
  std::error_code ignored;
  fs::remove_all(worktree.path, ignored);
  repository_
      .Git({"-C", worktree.source, "worktree", "remove", "--force", "--force", worktree.path},
           {.is_cleanup = true})
      .IgnoreError();
  fs::remove(fs::path(worktree.path).parent_path(), ignored);
}

void Worktrees::ClearRunFolder(const std::string& path) const {
  const std::string list = ReadFile(Concat(path, kWorktreeList)).value_or("");
  const std::vector<std::string_view> fields = NulEnded(list);
  for (size_t end = fields.size() / 2 * 2; end > 0; end -= 2) {
    if (fields[end - 1].starts_with(path + '/'))
      Remove({std::string(fields[end - 2]), std::string(fields[end - 1])});
  }
  std::error_code ignored;
  fs::remove_all(path, ignored);
}

}  // namespace benchsieve::git
