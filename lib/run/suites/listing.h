// Gives listed benchmarks the names that `benchsieve convert` gives their results.
//
// A harness's list of benchmarks says less than its results do, and only the readers know how a
// name is made of groups and parameters. So a suite writes its list as results in the harness's
// format, in which the time of each benchmark is its number in the list, from 1.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "run/suites/suite.h"

namespace benchsieve::run {

// `format` is as for `--from`, and `unit_ns` is the length of that format's unit of time.
absl::StatusOr<std::vector<SuiteBenchmark>> NameListed(std::span<const std::string> selectors,
                                                       std::string_view results,
                                                       const std::string& format, double unit_ns);

// The same for a file that has the selectors in one more member of the results, `selectors`.
absl::StatusOr<std::vector<SuiteBenchmark>> ReadListing(const std::string& path,
                                                        const std::string& format, double unit_ns);

// Reads `ns`, `cpu_ns` and `iterations` from a JSON file. A benchmark that skips writes no file.
absl::StatusOr<std::optional<HarnessFigures>> ReadFigures(const std::string& path);

}  // namespace benchsieve::run
