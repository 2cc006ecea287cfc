#include "io/temporary.h"

#include <cstdlib>
#include <filesystem>

#include "io/descriptor.h"

namespace benchsieve {

std::string TemporaryRoot() {
  const char* folder = std::getenv("TMPDIR");
  return folder == nullptr || *folder == '\0' ? "/tmp" : folder;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  if (!path_.empty()) std::filesystem::remove_all(path_, ignored);
}

absl::StatusOr<std::string> TemporaryFolder::Make() {
  std::string pattern = TemporaryRoot() + "/benchsieve-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr)
    return ErrnoError(TemporaryRoot(), "make a temporary folder (TMPDIR sets the place)");
  return path_ = pattern;
}

}  // namespace benchsieve
