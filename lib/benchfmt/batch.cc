// The hot loop. Its scanners need no bounds, because every line of a block ends in a line feed and
// padding follows the last.

#include "benchfmt/batch.h"

#include <bit>
#include <cstring>

#include "record/name.h"
#include "text/parse_number.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

constexpr uint64_t kEachByte = 0x0101010101010101;

// Eight bytes, the first in the lowest bits.
uint64_t LoadWord(const char* p) {
  uint64_t word;
  std::memcpy(&word, p, sizeof word);
  return std::endian::native == std::endian::little ? word : __builtin_bswap64(word);
}

bool IsBlank(char c) { return c == ' ' || c == '\t'; }

const char* SkipBlanks(const char* p) {
  while (IsBlank(*p)) ++p;
  return p;
}

// The first byte that is not printable ASCII, or is a space.
const char* SkipPrintable(const char* p) {
  for (;; p += 8) {
    const uint64_t word = LoadWord(p);
    // A carry or borrow can only falsify the bytes after the first that is marked.
    const uint64_t marks =
        ((word - kEachByte * 0x21) | (word + kEachByte) | word) & kEachByte * 0x80;
    if (marks != 0) return p + std::countr_zero(marks) / 8;
  }
}

const char* ScanDigits(const char* p, uint64_t& number) {
  for (; IsDigit(*p); ++p) number = number * 10 + static_cast<uint64_t>(*p - '0');
  return p;
}

// Reads a value that a blank follows. Returns its end, or null.
const char* ScanValue(const char* start, double& value) {
  // Up to 15 digits and their power of ten are exact doubles, so one division rounds correctly.
  constexpr ptrdiff_t kMostDigits = 15;
  static constexpr double kPowersOfTen[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                            1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
  uint64_t digits = 0;
  const char* const point = ScanDigits(start, digits);
  const char* end = *point == '.' ? ScanDigits(point + 1, digits) : point;
  if (point != start && end - start <= kMostDigits && IsBlank(*end)) {
    value = static_cast<double>(static_cast<int64_t>(digits));
    if (end != point) value /= kPowersOfTen[end - point - 1];
    return end;
  }
  end = SkipPrintable(end);
  const ParsedNumber<double> number = ParseFloat({start, end});
  value = number.value;
  return number.ok() && IsBlank(*end) ? end : nullptr;
}

// True if two fields of a block are equal. Unlike memcmp it is inlined, and fields are short.
[[gnu::always_inline]] inline bool SameField(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  size_t i = 0;
  for (; i + 8 < a.size(); i += 8) {
    if (LoadWord(a.data() + i) != LoadWord(b.data() + i)) return false;
  }
  const uint64_t difference = LoadWord(a.data() + i) ^ LoadWord(b.data() + i);
  return static_cast<size_t>(std::countr_zero(difference)) / 8 >= a.size() - i;
}

class BlockParser {
 public:
  explicit BlockParser(Batch& batch) : batch_(batch) {}

  // Returns the start of the next line, or null if this one is no usual result.
  const char* ParseResult(const char* p) {
    if (std::memcmp(p, kNamePrefix.data(), kNamePrefix.size()) != 0) return nullptr;
    p += kNamePrefix.size();
    const std::string_view name(p, SkipPrintable(p));

    constexpr ptrdiff_t kMostCountDigits = 18;
    const char* const count = SkipBlanks(p + name.size());
    uint64_t iterations = 0;
    p = ScanDigits(count, iterations);
    if (p == count || p - count > kMostCountDigits || !IsBlank(*p)) return nullptr;

    const size_t first = batch_.measurements.size();
    p = ParseMeasurements(SkipBlanks(p));
    if (p == nullptr) {
      batch_.measurements.resize(first);
      return nullptr;
    }
    if (batch_.names.empty() || !SameField(name, batch_.names.back())) batch_.names.push_back(name);
    batch_.results.push_back(
        {.iterations = static_cast<int64_t>(iterations),
         .line = batch_.line_count,
         .name = static_cast<uint32_t>(batch_.names.size() - 1),
         .measurements_end = static_cast<uint32_t>(batch_.measurements.size())});
    return p;
  }

 private:
  static constexpr size_t kRememberedUnits = 16;

  const char* ParseMeasurements(const char* p) {
    for (size_t position = 0;; ++position) {
      double value;
      p = ScanValue(p, value);
      if (p == nullptr) return nullptr;
      p = SkipBlanks(p);
      const std::string_view unit(p, SkipPrintable(p));
      if (unit.empty()) return nullptr;
      batch_.measurements.push_back({UnitIndex(unit, position), value});
      p = SkipBlanks(p + unit.size());
      if (*p == '\n') return p + 1;
      if (*p == '\r' && p[1] == '\n') return p + 2;
    }
  }

  // Most lines have the same units as the one before.
  uint32_t UnitIndex(std::string_view unit, size_t position) {
    auto& [text, index] = last_units_[position % kRememberedUnits];
    if (!SameField(unit, text)) {
      const auto [entry, is_new] =
          batch_.unit_indexes.try_emplace(unit, static_cast<uint32_t>(batch_.units.size()));
      if (is_new) batch_.units.push_back(unit);
      text = unit;
      index = entry->second;
    }
    return index;
  }

  Batch& batch_;
  std::pair<std::string_view, uint32_t> last_units_[kRememberedUnits];
};

// Keeps the first line of `rest` as text, and returns the start of the next.
const char* KeepLine(std::string_view rest, bool unterminated, Batch& batch) {
  std::string_view line = rest.substr(0, rest.find('\n'));
  const char* const next = line.data() + line.size() + 1;
  const bool had_return = line.ends_with('\r');
  if (had_return) line.remove_suffix(1);
  if (!line.empty()) {
    batch.other_lines.push_back({line, batch.line_count,
                                 static_cast<uint32_t>(batch.results.size()),
                                 unterminated && !had_return});
  }
  return next;
}

void Clear(Batch& batch) {
  batch.results.clear();
  batch.measurements.clear();
  batch.names.clear();
  batch.units.clear();
  batch.unit_indexes.clear();
  batch.other_lines.clear();
  batch.line_count = 0;
}

}  // namespace

void ParseBlock(const Block& block, Batch& batch) {
  Clear(batch);
  BlockParser parser(batch);
  const std::string_view text = block.text();
  const char* p = text.data();
  const char* const end = p + text.size();
  const char* const whole_lines_end =
      block.unterminated() ? p + (text.rfind('\n', text.size() - 2) + 1) : end;
  for (; p != whole_lines_end; ++batch.line_count) {
    const char* const next = parser.ParseResult(p);
    p = next != nullptr ? next : KeepLine({p, end}, /*unterminated=*/false, batch);
  }
  if (p == end) return;
  KeepLine({p, end}, /*unterminated=*/true, batch);
  ++batch.line_count;
}

}  // namespace benchsieve
