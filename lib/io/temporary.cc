#include "io/temporary.h"

#include <cstdlib>
#include <filesystem>

#include "io/descriptor.h"
#include "io/environment.h"

namespace benchsieve {

std::string TemporaryRoot() {
  const std::string_view folder = Variable("TMPDIR");
  return std::string(folder.empty() ? "/tmp" : folder);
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
