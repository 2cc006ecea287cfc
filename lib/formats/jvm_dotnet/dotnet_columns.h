// Tells which columns of BenchmarkDotNet's summary table are parameters, and which describe a job.
#pragma once

#include <vector>

#include "formats/common/harness_table.h"
#include "formats/jvm_dotnet/dotnet_jobs.h"

namespace benchsieve::formats {

class DotnetColumns {
 public:
  // `table` must outlive it.
  explicit DotnetColumns(const HarnessTable& table);

  void AddParameters(const CsvRow& row, NameBuilder& name) const;

  // The job has no id if the table does not show it, as Markdown does not for a single job.
  DotnetJob JobOf(const CsvRow& row) const;

 private:
  const HarnessTable& table_;
  std::vector<size_t> parameters_;
  std::vector<size_t> settings_;  // Those in which the table's jobs differ.
};

}  // namespace benchsieve::formats
