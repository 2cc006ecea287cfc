// BenchmarkDotNet runs each benchmark once for each job, such as one for each runtime. This tells
// the jobs of a report apart, in a way that holds from one run to the next.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "record/name_builder.h"
#include "text/json/value.h"

namespace benchsieve::formats {

// The job of `Hash.Md5: Net8(Runtime=.NET 8.0, LaunchCount=3) [N=100]`.
struct DotnetJob {
  std::string_view id;       // `Net8`.
  std::string settings;      // `Runtime=.NET 8.0`: those that are not about how long to measure.
  int64_t launch_count = 0;  // 0 if the job leaves it open.

  // Takes one `Key=value`.
  void AddSetting(std::string_view setting);
};

// `text` is `Net8(Runtime=.NET 8.0, LaunchCount=3)`.
DotnetJob DotnetJobIn(std::string_view text);
DotnetJob DotnetJobOf(const JsonValue& benchmark);

class DotnetJobs {
 public:
  // `jobs` are those of all benchmarks of a report, and their ids must outlive this. `version` is
  // BenchmarkDotNet's, or empty if the report does not say.
  DotnetJobs(std::span<const DotnetJob> jobs, std::string_view version);

  // The name shows the job if the report has several.
  void AddToName(const DotnetJob& job, NameBuilder& name) const;

 private:
  bool has_random_ids_;
  std::map<std::string_view, std::set<std::string>> settings_by_id_;
};

}  // namespace benchsieve::formats
