// A journal is the file that holds all samples of one variant. Samples are only ever appended.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "io/descriptor.h"

namespace benchsieve::run {

// The file is in the Go format, and stays readable if the process is killed at any moment:
//
//   goos: linux                   a header, written in one step
//   # samples
//   round: 3                      then entries, each appended in one write
//   BenchmarkSort 1 48211 ns/op
//   # done round=3 point=2        or `# failed ...`; an entry without this line is void
class Journal {
 public:
  static constexpr char kHeaderEnd[] = "# samples\n";

  struct Entry {
    int64_t round = 0;
    size_t point = 0;
    bool failed = false;
    std::string_view text;  // It includes the last line.
  };

  // Creates the file with this header. If the file exists, it is kept without an entry that a kill
  // cut short, and without its failures, which will be tried again.
  static absl::StatusOr<Journal> Open(const std::string& path, std::string_view header);

  // Appends to the file that is at the path now.
  absl::Status Reopen();

  // Adds the samples of another journal that this one lacks. They keep their `cpu`.
  absl::Status Merge(const std::string& path);

  // Makes Has true for the samples of another journal too.
  absl::Status SkipSamplesOf(const std::string& path);

  // `lines` must leave the configuration as they find it. Returns the entry's text.
  absl::StatusOr<std::string> Add(int64_t round, size_t point, std::string_view lines, bool failed);

  bool Has(int64_t round, size_t point) const { return done_.contains({round, point}); }
  bool is_empty() const { return done_.empty(); }
  const std::string& path() const { return path_; }
  const std::string& header() const { return header_; }

  // Reads the file again, since a large process would add to the peak memory of its children.
  absl::Status ForEachEntry(const std::function<void(const Entry&)>& visit) const;

 private:
  std::string path_;
  std::string header_;
  Descriptor file_;
  std::set<std::pair<int64_t, size_t>> done_;
};

}  // namespace benchsieve::run
