#include "extract/spec/parsed_spec.h"

#include <algorithm>

#include "text/strings.h"

namespace benchsieve::extract {

const Key* Spec::KeyOf(std::string_view result_name) const {
  if (FindByName(evaluations, result_name)) return nullptr;
  const auto found = std::ranges::find_if(
      keys, [&](const Key& key) { return std::ranges::count(key.names, result_name) > 0; });
  return found == keys.end() ? nullptr : &*found;
}

}  // namespace benchsieve::extract
