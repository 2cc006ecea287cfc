// Finds, among many queries, the few that may match a benchmark.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "query/query.h"
#include "record/catalog.h"

namespace benchsieve {

// Files each query under the words that it asks of a name or a configuration, as `.name:Sort` does.
// A query that asks for none, such as a lone regexp, is a candidate for every benchmark.
class QueryIndex {
 public:
  // Queries are numbered from 0, in the order in which they are added.
  void Add(const Query& query);

  // The numbers of all queries that match in some unit, and perhaps of others, in ascending order.
  std::vector<size_t> Candidates(const Catalog& catalog, ConfigId config, NameId name) const;

 private:
  struct KeyIndex {
    Key key;
    absl::flat_hash_map<std::string, std::vector<size_t>> by_word;
  };

  std::map<std::string, KeyIndex> by_key_;
  std::vector<size_t> unfiled_;
  size_t count_ = 0;
};

}  // namespace benchsieve
