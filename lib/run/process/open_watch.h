// Tells which of some files were opened, by any process, while it watched them.
//
//   OpenWatch watch;
//   watch.Add("/src/sort.py", "sort");
//   RunBenchmark();
//   if (watch.Opened().contains("sort")) ...
#pragma once

#include <map>
#include <set>
#include <string>

#include "io/descriptor.h"

namespace benchsieve::run {

class OpenWatch {
 public:
  OpenWatch();

  // Files may share a label. It returns false for one that is missing, or beyond the system's limit
  // on watches.
  bool Add(const std::string& path, const std::string& label);

  // Returns the labels of the files that were first opened since the last call.
  std::set<std::string> Opened();

 private:
  Descriptor events_;
  std::multimap<int, std::string> labels_;  // By the number of the watch.
};

}  // namespace benchsieve::run
