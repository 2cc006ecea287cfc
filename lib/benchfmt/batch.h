// Parses one block of a Go benchmark file. Blocks do not depend on each other, so threads can share
// them out.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "io/block_reader.h"
#include "record/record.h"

namespace benchsieve {

// One block, parsed alone: it needs nothing of earlier blocks and touches no shared table.
//
// Only the usual results are parsed here, those of printable ASCII with plain decimal values. Any
// other line is kept as text, in its place, for RecordLine; so is a last line with no line end,
// which may be cut short. The views point into the block.
struct Batch {
  // Lines in a row with the same name and units.
  struct Run {
    std::string_view name;
    uint32_t line;  // Of the first, from 0 in the block.
    uint32_t results;
    uint32_t first_unit;  // In `unit_lists`.
    uint32_t unit_count;
  };
  struct OtherLine {
    std::string_view text;
    uint32_t line;
    uint32_t runs_before;
    bool unterminated;
  };

  std::vector<Run> runs;
  std::vector<int64_t> iterations;   // One for each result.
  std::vector<double> values;        // Result by result, and then spare room.
  std::vector<uint32_t> unit_lists;  // Indexes into `units`.
  std::vector<std::string_view> units;
  absl::flat_hash_map<std::string_view, uint32_t> unit_indexes;
  std::vector<OtherLine> other_lines;  // All but the empty ones.
  uint32_t line_count = 0;
};

// Replaces what `batch` holds, and uses its storage again.
void ParseBlock(const Block& block, Batch& batch);

}  // namespace benchsieve
