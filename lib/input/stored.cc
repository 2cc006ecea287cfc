#include "input/stored.h"

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

#include "benchfmt/line.h"
#include "benchfmt/reader.h"
#include "git/revisions.h"
#include "history/selection.h"
#include "input/first_warnings.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

// The first `Unit` line that is read wins, and a stored file never changes. So those of the latest
// commit must be read first, or a wrong one could never be corrected.
absl::StatusOr<std::vector<std::string>> LatestUnitLines(const history::Selection& selection) {
  std::vector<history::StoredFile> latest;
  std::ranges::copy_if(selection.results, std::back_inserter(latest),
                       [&](const history::StoredFile& file) {
                         return selection.last_hash.starts_with(file.commit);
                       });
  std::vector<std::string> lines;
  WarningList ignored;  // The files are read again.
  RETURN_IF_ERROR(
      history::ReadFiles(selection.store.repository(), latest, ignored,
                         [&](const history::StoredFile& /*file*/, std::string_view text) {
                           for (const std::string_view line : Split(text, '\n')) {
                             if (line.starts_with("Unit ")) lines.emplace_back(line);
                           }
                           return absl::OkStatus();
                         }));
  return lines;
}

}  // namespace

absl::Status ReadStored(const InputPool& pool, const ReadOptions& options, bool may_be_empty,
                        Catalog& catalog, Sink& sink, Warnings& warnings) {
  const history::Selection& selection = *pool.stored;
  const Input& argument = pool.inputs[0];
  const auto warn = [&](std::string message) {
    warnings.Add({argument.path, 0, std::move(message)});
  };
  for (const Diagnostic& warning : selection.warnings) warnings.Add(warning);
  if (selection.is_behind && !pool.is_base)
    warn("the latest results are those of " + selection.last_commit);
  if (selection.is_cut_short && !selection.results.empty() && (selection.is_range || pool.is_base))
    warn(Concat("this clone is shallow, and may hide earlier results; ", git::kFetchHistory));
  std::vector<history::StoredFile> results = selection.results;
  if (pool.follows_main_line && !selection.side_commits.empty()) {
    std::erase_if(results, [&](const history::StoredFile& file) {
      return selection.side_commits.contains(file.commit);
    });
    warn(Concat("leaving out ", Counted(selection.side_commits.size(), "commit"),
                " of merged branches, such as ", git::Abbreviated(*selection.side_commits.begin()),
                ", since the main line changed beside them"));
  }

  ASSIGN_OR_RETURN(std::vector<std::string> unit_lines, LatestUnitLines(selection));
  RecordCounts counts;
  const auto read = [&](std::span<const history::StoredFile> files, Warnings& of_records) {
    return history::ReadFiles(
        selection.store.repository(), files, warnings,
        [&](const history::StoredFile& file, std::string_view text) {
          Recorder recorder({file.Name(), argument.label}, catalog, sink, of_records);
          for (const std::string& line : std::exchange(unit_lines, {}))
            RecordLine(line, 0, recorder);
          TextSource source(text);
          RETURN_IF_ERROR(ReadBenchFormat(source, recorder));
          counts.results += recorder.counts().results;
          counts.failures += recorder.counts().failures;
          return recorder.Finish();
        });
  };
  WarningList old_failures;  // They are no news.
  if (pool.is_base) RETURN_IF_ERROR(read(selection.past, old_failures));
  FirstWarnings first(warnings);
  RETURN_IF_ERROR(read(results, first));
  first.CountTheRest();
  warnings.Release();
  if (counts.results > 0 || (counts.failures > 0 && options.failures_are_enough))
    return absl::OkStatus();

  const std::string cause = selection.results.empty() ? selection.why_empty
                            : counts.failures > 0 ? "no benchmark results, because the run failed"
                                                  : "all of its files are damaged";
  if (!may_be_empty) return Error("%s: %s%s", argument.path, cause, options.hint_if_empty);
  warn(cause);
  return Recorder(argument, catalog, sink, warnings).Finish();
}

}  // namespace benchsieve
