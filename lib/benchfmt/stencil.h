// Speeds up the parsing of a result line by reusing the layout of the line before it.
#pragma once

#include <array>

#include "benchfmt/scan.h"

namespace benchsieve::scan {

// One measurement of an earlier line, with a hole where its digits stood. Harnesses line their
// columns up, so the next line mostly fits, and then nothing needs to be searched for:
//
//   "\t     101.2 ns/op\t"
//   "\t  ________ ns/op\t"
//
// All pointers are into the result lines of a Block.
class Stencil {
 public:
  // The text starts with the blanks before `number`, and its unit ends at `end`.
  void Cut(const char* start, std::string_view number, const char* end, double value) {
    size_ = static_cast<size_t>(end - start);
    if (size_ >= kMostBytes) {
      size_ = 0;
      return;
    }
    const auto first_digit = static_cast<size_t>(number.data() - start);
    hole_end_ = first_digit + number.size();
    hole_start_ = first_digit;
    while (hole_start_ > 1 && hole_end_ - hole_start_ < 8 && start[hole_start_ - 1] == ' ') {
      --hole_start_;
    }
    for (size_t half = 0; half < 2; ++half) {
      text_[half] = Load(start + 16 * half);
      // The byte after the unit counts, or a longer unit would fit.
      fixed_[half] = Ones(hole_start_, half) | (Ones(size_ + 1, half) & ~Ones(hole_end_, half));
    }
    is_wide_ = number.size() > 8;
    hole_bits_ = is_wide_ ? 0 : ~uint64_t{0} << 8 * (8 - (hole_end_ - hole_start_));
    last_word_ = WordInHole(start);
    last_value_ = value;
  }

  // If the text at `p` fits, reads its value and returns the end of its unit; else null.
  const char* Read(const char* p, double& value) {
    const Bytes misfit =
        ((Load(p) ^ text_[0]) & fixed_[0]) | ((Load(p + 16) ^ text_[1]) & fixed_[1]);
    if ((misfit[0] | misfit[1]) != 0 || size_ == 0) return nullptr;
    if (is_wide_) return Value(p + hole_start_, value) == p + hole_end_ ? p + size_ : nullptr;
    const uint64_t word = WordInHole(p);
    // Sizes and counts mostly repeat.
    if (word != last_word_ && !RightAlignedValue(word, last_value_)) return nullptr;
    last_word_ = word;
    value = last_value_;
    return p + size_;
  }

 private:
  // The compiler maps these to the vector registers that every CPU of the target has.
  using Bytes [[gnu::vector_size(16)]] = uint64_t;
  static constexpr size_t kMostBytes = 2 * sizeof(Bytes);

  static Bytes Load(const void* p) {
    Bytes bytes;
    std::memcpy(&bytes, p, sizeof bytes);
    return bytes;
  }

  // One half of a mask whose first `count` bytes are set.
  static Bytes Ones(size_t count, size_t half) {
    static constexpr std::array<uint64_t, 8> kOnesThenZeros = {UINT64_MAX, UINT64_MAX, UINT64_MAX,
                                                               UINT64_MAX};
    return Load(reinterpret_cast<const char*>(kOnesThenZeros.data()) + (kMostBytes - count) +
                16 * half);
  }

  // Padded with spaces on the left.
  uint64_t WordInHole(const char* p) const {
    return (LoadWord(p + hole_end_ - 8) & hole_bits_) | (kEachByte * ' ' & ~hole_bits_);
  }

  Bytes text_[2] = {};
  Bytes fixed_[2] = {};
  size_t size_ = 0;  // 0 if nothing fits.
  size_t hole_start_ = 0;
  size_t hole_end_ = 0;
  uint64_t hole_bits_ = 0;
  bool is_wide_ = false;
  uint64_t last_word_ = 0;
  double last_value_ = 0;
};

}  // namespace benchsieve::scan
