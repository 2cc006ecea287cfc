// Makes temporary folders that remove themselves.
#pragma once

#include <string>

#include "text/status.h"

namespace benchsieve {

// TMPDIR, or else /tmp.
std::string TemporaryRoot();

// The destructor removes the folder with all that is in it.
class TemporaryFolder {
 public:
  TemporaryFolder() = default;
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  // Makes it, and returns its path. Call it once.
  absl::StatusOr<std::string> Make();

 private:
  std::string path_;
};

}  // namespace benchsieve
