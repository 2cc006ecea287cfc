#include "kernel/library.h"

#include <dlfcn.h>

namespace benchsieve::kernel {

absl::StatusOr<Library> Library::Load(const std::string& name) {
  // Binding now keeps the loader out of the first timed call.
  void* const handle = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) return Error("cannot load the library: %s", dlerror());
  return Library(name, handle);
}

absl::StatusOr<Function> Library::Find(const std::string& kernel) const {
  for (const std::string& symbol : {kernel, kernel + "_"}) {
    if (void* const address = dlsym(handle_, symbol.c_str())) {
      return reinterpret_cast<Function>(address);
    }
  }
  return Error("%s has no symbol %s or %s_", name_, kernel, kernel);
}

}  // namespace benchsieve::kernel
