// Finds all occurrences of many needles in one pass over a text.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "extract/search/needles.h"

namespace benchsieve::extract {

// The cost hardly depends on the number of needles.
//
// This is the shift-or method, eight bytes at a time. The needles are dealt into eight buckets.
// For each byte value a table holds eight bytes, one for each distance from a needle's end, with a
// bit set for each bucket that cannot have that value there. Each byte of the text ORs its entry
// into the eight places where a needle might end. A bit that stays clear is then checked in full.
class NeedleFinder {
 public:
  // REQUIRES: none is empty.
  explicit NeedleFinder(std::vector<Needle> needles);

  // Calls `found` with the index of the needle and the offset of its last byte, for every
  // occurrence, in the order of those offsets.
  using Found = std::function<void(size_t needle, size_t last_byte)>;
  void Find(std::string_view text, const Found& found) const;

 private:
  static constexpr size_t kWord = 8;

  void Admit(size_t bucket, const Needle& needle);
  // `misses` is for the word of `text` that starts at `offset`.
  void Check(uint64_t misses, std::string_view text, size_t offset, const Found& found) const;

  std::vector<Needle> needles_;
  std::array<std::vector<size_t>, 8> buckets_;
  // Each entry has eight zero bytes on either side, so that a load at an offset is also a shift.
  alignas(64) std::array<uint8_t, 2 * kWord* 256 + kWord> table_ = {};
};

}  // namespace benchsieve::extract
