#include "exchange/record_log.h"

#include <algorithm>

#include "record/name.h"
#include "text/strings.h"

namespace benchsieve::exchange {

void BufferingWriter::OnResult(const Result& result) {
  records().emplace_back(
      RecordLog::StoredResult{result.name,
                              result.config,
                              result.iterations,
                              {result.measurements.begin(), result.measurements.end()}});
}

std::vector<std::pair<std::string, std::string_view>> KeysOf(const Catalog& catalog,
                                                             ConfigId config,
                                                             std::string_view name) {
  std::vector<std::pair<std::string, std::string_view>> keys;
  for (const auto& [key, value] : catalog.configs[config]) {
    keys.emplace_back(catalog.texts[key], catalog.texts[value]);
  }
  const NameParts parts = SplitName(name);
  const auto add = [&](std::string_view piece_key) {
    std::pair entry(Concat('/', piece_key), parts.ValueOf(piece_key));
    if (!entry.second.empty() && std::ranges::count(keys, entry) == 0)
      keys.push_back(std::move(entry));
  };
  for (const std::string_view piece : parts.pieces) add(piece.substr(0, piece.find('=')));
  add(kGomaxprocs);
  return keys;
}

}  // namespace benchsieve::exchange
