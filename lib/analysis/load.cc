#include "analysis/load.h"

#include "analysis/log_keys.h"
#include "query/mistyped_keys.h"

namespace benchsieve {

const SampleStore& ResultLoader::Finish(std::span<const std::string> named_keys,
                                        std::span<const std::string> possible_keys) {
  std::vector<std::string> keys = query_keys_;
  keys.insert(keys.end(), named_keys.begin(), named_keys.end());
  HintAtMistypedKeys(keys, catalog_, warnings_);
  keys.insert(keys.end(), possible_keys.begin(), possible_keys.end());
  DropLogKeys(store_, catalog_, keys, warnings_);
  return store_;
}

}  // namespace benchsieve
