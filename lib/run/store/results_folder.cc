#include "run/store/results_folder.h"

#include <fcntl.h>

#include <filesystem>
#include <set>

#include "absl/strings/ascii.h"
#include "io/glob.h"
#include "io/save.h"
#include "io/source.h"
#include "os/machine.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kShardPrefix = "shard-";
constexpr std::string_view kDefaultParent = ".benchsieve";
constexpr std::string_view kLockFile = ".lock";

absl::StatusOr<std::string> NextFreeFolder() {
  const fs::path parent = kDefaultParent;
  std::error_code error;
  if (fs::create_directory(parent, error)) RETURN_IF_ERROR(SaveFile(parent / ".gitignore", "*\n"));
  for (int number = 1; !error; ++number) {
    const fs::path folder = parent / std::to_string(number);
    if (fs::create_directory(folder, error)) return folder;
  }
  return Error("%s: cannot make a folder for the results: %s; name another with -o",
               parent.string(), error.message());
}

// Returns names such as `origin_main.txt`, which differ even on a file system that ignores case.
std::vector<std::string> FileNamesOf(const std::vector<Variant>& variants) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const Variant& variant : variants) {
    std::string stem = variant.name.substr(0, 100);
    for (char& c : stem) {
      const bool joins = &c != stem.data() && (c == '-' || c == '.');
      if (!absl::ascii_isalnum(static_cast<unsigned char>(c)) && !joins) c = '_';
    }
    while (!taken.insert(absl::AsciiStrToLower(stem)).second) stem += '_';
    names.push_back(stem + ".txt");
  }
  return names;
}

}  // namespace

absl::StatusOr<ResultsFolder> ResultsFolder::Claim(std::string path,
                                                   const std::optional<Shard>& shard) {
  ResultsFolder folder;
  if (path.empty()) {
    ASSIGN_OR_RETURN(path, NextFreeFolder());
  }
  std::error_code error;
  folder.root_ = folder.own_ = fs::weakly_canonical(fs::absolute(path, error), error);
  if (shard) folder.own_ = folder.Shared(Concat(kShardPrefix, std::to_string(shard->index)));
  if (error) return Error("%s: cannot make this folder: %s", path, error.message());
  folder.path_ = std::move(path);
  RETURN_IF_ERROR(folder.MakeAndLock());
  return folder;
}

absl::Status ResultsFolder::MakeAndLock() const {
  std::error_code error;
  fs::create_directories(own_, error);
  if (error) return Error("%s: cannot make this folder: %s", path_, error.message());

  // Children do not inherit this kind of lock, so it is released as soon as this process ends.
  lock_ = Descriptor(open(Own(kLockFile).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
  if (!lock_.is_open()) return ErrnoError(path_, "write");
  struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
  // Some cluster file systems have no locks at all, and that should not stop us.
  if (fcntl(lock_.get(), F_SETLK, &whole) != 0 && (errno == EAGAIN || errno == EACCES)) {
    return Error("%s: another benchsieve is running this experiment", path_);
  }
  return absl::OkStatus();
}

ResultsFolder::HeldFiles ResultsFolder::Hold(std::span<const Journal> journals) const {
  std::vector<std::string> paths = {Shared(kExperimentFile), Shared(kSameCodeFile), Own("looks"),
                                    Own("errors.log")};
  for (const Journal& journal : journals) paths.push_back(journal.path());
  if (const fs::path parent = fs::path(root_).parent_path(); parent.filename() == kDefaultParent)
    paths.push_back(parent / ".gitignore");
  HeldFiles files;
  for (const std::string& path : paths) {
    Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (file.is_open()) files.emplace_back(path, std::move(file));
  }
  return files;
}

absl::Status ResultsFolder::Restore(const HeldFiles& files, std::span<Journal> journals) const {
  if (!files.empty() && !PathExists(Own(kLockFile))) RETURN_IF_ERROR(MakeAndLock());
  for (const auto& [path, file] : files) {
    if (PathExists(path)) continue;
    ASSIGN_OR_RETURN(const std::string text,
                     ReadFile("/proc/self/fd/" + std::to_string(file.get())));
    RETURN_IF_ERROR(SaveFile(path, text));
    for (Journal& journal : journals) {
      if (journal.path() == path) RETURN_IF_ERROR(journal.Reopen());
    }
  }
  return absl::OkStatus();
}

std::string ResultsFolder::Shared(std::string_view name) const { return fs::path(root_) / name; }

std::string ResultsFolder::Own(std::string_view name) const { return fs::path(own_) / name; }

absl::StatusOr<std::vector<Journal>> ResultsFolder::OpenJournals(
    const Experiment& experiment, std::string_view unit_lines) const {
  std::string header;
  const Machine machine = ThisMachine();
  for (const auto& [key, value] : machine.Settings()) Append(header, key, ": ", value, '\n');
  header += unit_lines;

  std::set<fs::path> shards;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(own_, ignored)) {
    if (entry.path().filename().string().starts_with(kShardPrefix)) shards.insert(entry.path());
  }
  std::vector<Journal> journals;
  for (const std::string& name : FileNamesOf(experiment.variants)) {
    ASSIGN_OR_RETURN(journals.emplace_back(), Journal::Open(Own(name), header));
    for (const fs::path& shard : shards) {
      if (PathExists(shard / name)) RETURN_IF_ERROR(journals.back().Merge(shard / name));
    }
    // A shard need not take again what an earlier one, or a run on one machine, has taken.
    if (is_shard() && PathExists(Shared(name)))
      RETURN_IF_ERROR(journals.back().SkipSamplesOf(Shared(name)));
  }
  return journals;
}

absl::StatusOr<std::vector<int64_t>> ResultsFolder::ReadLooks() const {
  std::vector<int64_t> rounds;
  if (!PathExists(Own("looks"))) return rounds;
  ASSIGN_OR_RETURN(const std::string text, ReadFile(Own("looks")));
  for (const std::string_view line : Split(Trim(text), '\n')) {
    const ParsedNumber<int64_t> round = ParseInteger(line);
    if (!round.ok())
      return Error("%s:%d: expected the number of a round", Own("looks"), rounds.size() + 1);
    rounds.push_back(round.value);
  }
  return rounds;
}

absl::Status ResultsFolder::WriteLooks(const std::vector<int64_t>& rounds) const {
  std::string text;
  for (const int64_t round : rounds) Append(text, std::to_string(round), '\n');
  return SaveFile(Own("looks"), text);
}

}  // namespace benchsieve::run
