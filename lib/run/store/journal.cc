#include "run/store/journal.h"

#include <fcntl.h>
#include <unistd.h>

#include "io/glob.h"
#include "io/save.h"
#include "io/source.h"
#include "re2/re2.h"
#include "text/strings.h"

namespace benchsieve::run {
namespace {

constexpr std::string_view kHeaderEnd = Journal::kHeaderEnd;

// Calls `visit` for each whole entry, and returns the header without its last line.
absl::StatusOr<std::string> ReadJournal(const std::string& path,
                                        const std::function<void(const Journal::Entry&)>& visit) {
  static const RE2 kLastLine(R"(# (done|failed) round=(\d+) point=(\d+)\r?)");
  ASSIGN_OR_RETURN(const std::string file, ReadFile(path));
  const std::string_view text = file;
  const size_t header_size = text.find(kHeaderEnd);
  if (header_size == std::string_view::npos)
    return Error("%s: this is not a file that benchsieve run wrote", path);
  size_t entry_start = header_size + kHeaderEnd.size();
  for (size_t start = entry_start, end; (end = text.find('\n', start)) != std::string_view::npos;
       start = end + 1) {
    Journal::Entry entry = {.text = text.substr(entry_start, end + 1 - entry_start)};
    std::string outcome;
    if (text[start] != '#' || !RE2::FullMatch({&text[start], end - start}, kLastLine, &outcome,
                                              &entry.round, &entry.point))
      continue;
    entry.failed = outcome == "failed";
    visit(entry);
    entry_start = end + 1;
  }
  return file.substr(0, header_size);
}

std::string_view CpuIn(std::string_view header) {
  for (std::string_view line : Split(header, '\n')) {
    if (ConsumePrefix(line, "cpu: ")) return line;
  }
  return "";
}

}  // namespace

absl::StatusOr<Journal> Journal::Open(const std::string& path, std::string_view header) {
  Journal journal;
  journal.path_ = path;
  journal.header_ = header;
  std::string entries;
  if (PathExists(path)) {
    ASSIGN_OR_RETURN(const std::string earlier_header, ReadJournal(path, [&](const Entry& entry) {
                       if (!entry.failed && journal.done_.emplace(entry.round, entry.point).second)
                         entries += entry.text;
                     }));
    if (!entries.empty()) journal.header_ = earlier_header;
  }
  RETURN_IF_ERROR(SaveFile(path, Concat(journal.header_, kHeaderEnd, entries)));
  RETURN_IF_ERROR(journal.Reopen());
  return journal;
}

absl::Status Journal::Reopen() {
  file_ = Descriptor(open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  return file_.is_open() ? absl::OkStatus() : ErrnoError(path_, "open");
}

absl::Status Journal::Merge(const std::string& path) {
  std::vector<std::tuple<int64_t, size_t, std::string>> samples;
  ASSIGN_OR_RETURN(const std::string header, ReadJournal(path, [&](const Entry& entry) {
                     const size_t first = entry.text.find('\n') + 1;
                     const size_t end = entry.text.rfind("# done");
                     if (!entry.failed && end >= first)
                       samples.emplace_back(entry.round, entry.point,
                                            entry.text.substr(first, end - first));
                   }));
  for (auto& [round, point, lines] : samples) {
    if (Has(round, point)) continue;
    if (CpuIn(header) != CpuIn(header_))
      lines = Concat("cpu: ", CpuIn(header), '\n', lines, "cpu: ", CpuIn(header_), '\n');
    RETURN_IF_ERROR(Add(round, point, lines, /*failed=*/false).status());
  }
  return absl::OkStatus();
}

absl::Status Journal::SkipSamplesOf(const std::string& path) {
  const auto skip = [this](const Entry& entry) {
    if (!entry.failed) done_.emplace(entry.round, entry.point);
  };
  return ReadJournal(path, skip).status();
}

absl::StatusOr<std::string> Journal::Add(int64_t round, size_t point, std::string_view lines,
                                         bool failed) {
  std::string entry = absl::StrFormat("round: %d\n%s# %s round=%d point=%d\n", round, lines,
                                      failed ? "failed" : "done", round, point);
  const off_t size = lseek(file_.get(), 0, SEEK_END);
  if (!WriteAll(file_.get(), entry)) {
    absl::Status failure = ErrnoError(path_, "write");
    // Whoever reads the file as plain results must not find half a number.
    if (ftruncate(file_.get(), size) != 0)
      return Error("%s; its end is cut off", MessageOf(failure));
    return failure;
  }
  if (!failed) done_.emplace(round, point);
  return entry;
}

absl::Status Journal::ForEachEntry(const std::function<void(const Entry&)>& visit) const {
  return ReadJournal(path_, visit).status();
}

}  // namespace benchsieve::run
