// Loads a shared library into this process, and finds kernels in it.
#pragma once

#include <string>

#include "text/status.h"

namespace benchsieve::kernel {

using Function = void (*)();

// A library is never unloaded, since threads that it started may still be running.
class Library {
 public:
  // A name without a slash is looked for where the system keeps libraries.
  static absl::StatusOr<Library> Load(const std::string& name);

  // Finds the function KERNEL, or else Fortran's KERNEL_.
  absl::StatusOr<Function> Find(const std::string& kernel) const;

 private:
  Library(std::string name, void* handle) : name_(std::move(name)), handle_(handle) {}

  std::string name_;
  void* handle_;
};

}  // namespace benchsieve::kernel
