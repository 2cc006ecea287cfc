#include "extract/search/needle_finder.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace benchsieve::extract {
namespace {

using TwoWords = uint64_t __attribute__((vector_size(16)));

// What eight bytes of text rule out: in their own places, and in the eight that follow.
inline TwoWords MissesOf(const uint8_t* table, const char* word) {
  TwoWords misses = {};
#pragma GCC unroll 8
  for (size_t i = 0; i < 8; ++i) {
    TwoWords shifted;
    std::memcpy(&shifted, table + 16 * size_t{static_cast<uint8_t>(word[i])} + 8 - i, 16);
    misses |= shifted;
  }
  return misses;
}

}  // namespace

NeedleFinder::NeedleFinder(std::vector<Needle> needles) : needles_(std::move(needles)) {
  for (size_t value = 0; value < 256; ++value) {
    std::fill_n(&table_[2 * kWord * value + kWord], kWord, 0xFF);
  }
  // A short needle lets any byte pass before it, so it shares a bucket with other short ones.
  std::vector<size_t> by_size(needles_.size());
  std::iota(by_size.begin(), by_size.end(), size_t{0});
  std::ranges::stable_sort(by_size, {}, [&](size_t index) { return ~needles_[index].size(); });
  for (size_t rank = 0; rank < by_size.size(); ++rank) {
    const size_t bucket = rank * buckets_.size() / by_size.size();
    buckets_[bucket].push_back(by_size[rank]);
    Admit(bucket, needles_[by_size[rank]]);
  }
}

void NeedleFinder::Admit(size_t bucket, const Needle& needle) {
  for (size_t value = 0; value < 256; ++value) {
    for (size_t distance = 0; distance < kWord; ++distance) {
      if (distance >= needle.size() || needle[needle.size() - 1 - distance][value]) {
        table_[2 * kWord * value + kWord + distance] &= static_cast<uint8_t>(~(1U << bucket));
      }
    }
  }
}

void NeedleFinder::Check(uint64_t misses, std::string_view text, size_t offset,
                         const Found& found) const {
  uint8_t places[kWord];
  std::memcpy(places, &misses, kWord);
  for (size_t end = offset + 1; end <= std::min(offset + kWord, text.size()); ++end) {
    for (unsigned open = 0xFFU ^ places[end - 1 - offset]; open != 0; open &= open - 1) {
      for (const size_t index : buckets_[__builtin_ctz(open)]) {
        const Needle& needle = needles_[index];
        if (needle.size() <= end &&
            std::ranges::equal(text.substr(end - needle.size(), needle.size()), needle,
                               [](unsigned char byte, const ByteSet& set) { return set[byte]; })) {
          found(index, end - 1);
        }
      }
    }
  }
}

void NeedleFinder::Find(std::string_view text, const Found& found) const {
  if (needles_.empty()) return;
  uint64_t carried = 0;
  size_t offset = 0;
  for (; offset + kWord <= text.size(); offset += kWord) {
    const TwoWords misses = MissesOf(table_.data(), text.data() + offset);
    if (const uint64_t here = misses[0] | carried; ~here != 0) [[unlikely]] {
      Check(here, text, offset, found);
    }
    carried = misses[1];
  }
  char last[kWord] = {};
  text.copy(last, kWord, offset);
  Check(MissesOf(table_.data(), last)[0] | carried, text, offset, found);
}

}  // namespace benchsieve::extract
