#include "run/pairs/identical.h"

#include <algorithm>
#include <filesystem>

#include "git/revisions.h"
#include "io/source.h"
#include "run/process/open_watch.h"

namespace benchsieve::run {

bool HaveSameBytes(const Sided<SuiteProgram>& programs) {
  const auto same = [](const std::string& base, const std::string& next) {
    const absl::StatusOr<std::string> bytes = ReadFile(base);
    return bytes.ok() && bytes == ReadFile(next);
  };
  return !programs[kBase].files.empty() &&
         std::ranges::equal(programs[kBase].files, programs[kNew].files, same);
}

absl::StatusOr<std::vector<std::string>> ChangedDataFiles(const git::Repository& repository,
                                                          const std::vector<std::string>& commits) {
  constexpr std::string_view kCodeAndProse[] = {".go",  ".c", ".cc", ".cpp", ".cxx", ".h",   ".hh",
                                                ".hpp", ".s", ".S",  ".md",  ".rst", ".adoc"};
  ASSIGN_OR_RETURN(std::vector<std::string> files, git::ChangedFiles(repository, commits));
  std::erase_if(files, [&](const std::filesystem::path& file) {
    return std::ranges::count(kCodeAndProse, file.extension().string()) > 0;
  });
  return files;
}

absl::StatusOr<bool> MayRead(std::span<const BenchmarkOnSide> benchmarks,
                             std::span<const std::string> paths, BenchmarkRunner& runner) {
  OpenWatch watch;
  for (const std::string& path : paths) {
    // A submodule is a folder, and may hold anything.
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored) || !watch.Add(path, path)) return true;
  }
  for (const BenchmarkOnSide& benchmark : benchmarks) {
    // One that fails without opening any of the files fails on the other side too.
    const absl::Status status = runner.RunAlone(benchmark, {}).status();
    if (runner.FailureIn(status) == nullptr) RETURN_IF_ERROR(status);
    if (!watch.Opened().empty()) return true;
  }
  return false;
}

}  // namespace benchsieve::run
