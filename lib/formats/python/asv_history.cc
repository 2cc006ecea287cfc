#include "formats/python/asv_history.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <tuple>

#include "formats/common/json_fields.h"
#include "formats/common/lines.h"
#include "formats/common/readers.h"
#include "formats/python/asv_rows.h"
#include "io/glob.h"
#include "io/whole_input.h"

namespace benchsieve::formats {
namespace {

bool DescribesAsvFolder(const std::filesystem::path& path) {
  return path.filename() == "machine.json" || path.filename() == "benchmarks.json";
}

bool IsNamedLikeAsvResult(const std::filesystem::path& path) {
  static const Pattern hash_and_environment(R"([0-9a-f]{8}-.+\.json)");
  return !hash_and_environment.Match(path.filename().native()).empty();
}

absl::StatusOr<JsonValue> ParseAsvFile(const std::string& path) {
  ASSIGN_OR_RETURN(const std::string text, ReadWholeFile(path, kResultsLimit));
  return ParseJson(text, path);
}

class AsvFileSorter {
 public:
  absl::Status Add(const std::string& path, const JsonValue& document) {
    if (!IsAsv(document)) return Error("this is no result file of asv");
    // This is the date of the commit. That of the run says nothing, as old commits are filled in.
    ASSIGN_OR_RETURN(const double date, document.NumberAt("date"));
    ASSIGN_OR_RETURN(const std::string_view commit, document.StringAt("commit_hash"));
    ASSIGN_OR_RETURN(const std::vector<AsvRow> rows, AsvRowsOf(document));
    files_.emplace_back(date, commit, path);
    for (const AsvRow& row : rows) {
      if (row.version.empty()) continue;
      const auto [entry, is_new] = versions_.try_emplace(std::string(row.benchmark));
      if (is_new || date > entry->second.first) entry->second = {date, std::string(row.version)};
    }
    return absl::OkStatus();
  }

  AsvHistory Finish() {
    std::ranges::sort(files_);
    AsvHistory history;
    for (const auto& [date, commit, path] : files_) {
      history.paths.push_back(path);
      history.has_several_commits |= commit != std::get<1>(files_[0]);
    }
    for (const auto& [benchmark, dated] : versions_)
      history.latest_versions[benchmark] = dated.second;
    return history;
  }

 private:
  std::vector<std::tuple<double, std::string, std::string>> files_;  // Date, commit and path.
  std::map<std::string, std::pair<double, std::string>> versions_;   // With their latest date.
};

absl::StatusOr<std::optional<AsvHistory>> SortAsvFiles(std::span<const std::string> paths) {
  AsvFileSorter sorter;
  for (const std::string& path : paths) {
    ASSIGN_OR_RETURN(const JsonValue document, ParseAsvFile(path));
    if (const absl::Status status = sorter.Add(path, document); !status.ok()) {
      return Error("%s: %s; remove it from asv's results, or run that commit again", path,
                   MessageOf(status));
    }
  }
  return sorter.Finish();
}

// It is empty for what is no folder.
absl::StatusOr<std::vector<std::filesystem::path>> EntriesOf(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> entries;
  std::error_code error;
  if (!std::filesystem::is_directory(folder, error)) return entries;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    entries.push_back(entry->path());
  }
  if (error) return Error("%s: %s", folder.native(), error.message());
  std::ranges::sort(entries);
  return entries;
}

}  // namespace

absl::StatusOr<std::optional<AsvHistory>> AsvHistoryInFolder(const std::string& folder) {
  ASSIGN_OR_RETURN(std::vector<std::filesystem::path> machines, EntriesOf(folder));
  machines.emplace_back(folder);
  std::vector<std::string> paths;
  for (const std::filesystem::path& machine : machines) {
    if (!PathExists(machine / "machine.json")) continue;
    ASSIGN_OR_RETURN(const std::vector<std::filesystem::path> files, EntriesOf(machine));
    for (const std::filesystem::path& file : files) {
      if (file.extension() == ".json" && !DescribesAsvFolder(file)) paths.push_back(file);
    }
  }
  if (paths.empty()) return std::nullopt;
  return SortAsvFiles(paths);
}

absl::StatusOr<std::optional<AsvHistory>> AsvHistoryOfFiles(std::span<const std::string> paths) {
  std::vector<std::string> results;
  for (const std::string& path : paths) {
    if (DescribesAsvFolder(path)) continue;
    if (!IsNamedLikeAsvResult(path)) return std::nullopt;
    results.push_back(path);
  }
  if (results.empty()) return std::nullopt;
  // People name the files of other harnesses by hash too.
  const absl::StatusOr<JsonValue> first = ParseAsvFile(results[0]);
  if (!first.ok() || !IsAsv(*first)) return std::nullopt;
  return SortAsvFiles(results);
}

}  // namespace benchsieve::formats
