// Records hold small ids in place of names, units and configurations. The catalog has their texts.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "record/config_table.h"
#include "record/list_table.h"
#include "record/record.h"
#include "record/string_table.h"
#include "record/unit_table.h"

namespace benchsieve {

// Where the configuration of one file came from.
struct KeyOrigins {
  absl::flat_hash_map<Setting, int64_t> lines;  // The first of each; none if the format has none.
  std::vector<TextId> logged;                   // The keys that a running benchmark printed too.
};

// The names that the benchmarks of other harnesses got. A name can depend on what else its input
// holds, so this lets a benchmark keep it in later inputs. Each key starts with the package.
struct GivenNames {
  absl::flat_hash_map<std::string, std::string> by_identity;
  absl::flat_hash_set<std::string> numbered;  // `A` and `A#01`, which only order tells apart.
  // For a name in a pool of inputs, the qualifier that it stands for but does not show.
  absl::flat_hash_map<std::string, std::string> hidden_qualifiers;
  // Where a harness tells versions of a benchmark's code apart, the one that has the plain name.
  absl::flat_hash_map<std::string, std::string> plain_versions;
};

// What the ids in records stand for. One catalog serves all inputs of a command.
struct Catalog {
  StringTable names;  // Without the `Benchmark` prefix.
  UnitTable units;
  StringTable texts;
  ConfigTable configs;                        // No value in one is empty.
  std::map<std::string, KeyOrigins> origins;  // By path.
  // The format of the harness whose results were read last, if that was not Go's. It is for advice.
  std::string_view harness;
  GivenNames given_names;

  // The value of `key` in a configuration, or an empty text.
  std::string_view ConfigValue(ConfigId config, std::string_view key) const;

  // True for `round: N` with an integer N. It marks interleaved rounds, and is no part of a
  // benchmark's identity.
  bool IsRound(Setting setting) const;
};

}  // namespace benchsieve
