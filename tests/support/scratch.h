#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace benchsieve {

// A temporary folder that goes with the object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  // Makes a file, and the folders that lead to it, and returns its full path.
  std::string Write(const std::string& name, std::string_view bytes) const;
  std::string Read(const std::string& name) const;

  std::string path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// The bytes of a file, such as `testdata/old.txt`. Fails the test if it cannot be read.
std::string FileText(const std::string& path);

}  // namespace benchsieve
