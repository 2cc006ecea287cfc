// The hot loop.

#include "benchfmt/batch.h"

#include <array>
#include <cstring>

#include "benchfmt/stencil.h"
#include "record/name.h"

namespace benchsieve {
namespace {

class BlockParser {
 public:
  BlockParser(std::string_view text, Batch& batch)
      : end_(text.data() + text.size()), batch_(batch), name_(text.substr(0, 0)) {}

  // Returns the start of the next line, or null if this one is no usual result.
  const char* ParseResult(const char* line) {
    uint64_t iterations = 0;
    const char* p = ReadRepeatedHead(line, iterations);
    if (p == nullptr) p = ParseHead(line, iterations);
    if (p == nullptr) return nullptr;

    if (batch_.values.size() < value_count_ + kMostColumns) {
      batch_.values.resize(2 * value_count_ + kMostColumns);
    }
    double* const first = &batch_.values[value_count_];
    double* value = first;
    for (Column* column = columns_.data(); *p != '\n' && value != first + kMostColumns;
         ++column, ++value) {
      const char* next = column->stencil.Read(p, *value);
      if (next == nullptr) next = ParseMeasurement(p, *column, *value);
      if (next == nullptr) break;
      p = next;
    }
    p = *p == '\n' ? p + 1 : LineEnd(scan::SkipBlanks(p));
    if (p == nullptr || value == first) return nullptr;
    value_count_ += value - first;
    batch_.iterations.push_back(static_cast<int64_t>(iterations));
    AddToRun(static_cast<uint32_t>(value - first));
    return p;
  }

 private:
  static constexpr ptrdiff_t kMostCountDigits = 18;
  // A longer line takes the plain path.
  static constexpr size_t kMostColumns = 64;

  // The measurement that last stood at one position of a line.
  struct Column {
    scan::Stencil stencil;
    std::string_view unit;
    uint32_t unit_index = 0;
  };

  // A line's head is its name and its count. These two return where the count ends, or null.
  const char* ParseHead(const char* line, uint64_t& iterations) {
    if (std::memcmp(line, kNamePrefix.data(), kNamePrefix.size()) != 0) return nullptr;
    const char* const start = line + kNamePrefix.size();
    const std::string_view name(start, scan::SkipPrintable(start));
    const char* const count = scan::SkipBlanks(start + name.size());
    const char* const end = scan::Digits(count, iterations);
    if (end == count || end - count > kMostCountDigits) return nullptr;
    if (!scan::SameField(name, name_)) name_changed_ = true;
    name_ = name;
    // With room for a count of one more digit.
    up_to_count_ = {line, count - start - std::ssize(name) > 1 ? count - 1 : count};
    return end;
  }

  const char* ReadRepeatedHead(const char* line, uint64_t& iterations) const {
    const size_t size = up_to_count_.size();
    if (size == 0 || size >= static_cast<size_t>(end_ - line) ||
        !scan::SameField({line, size}, up_to_count_)) {
      return nullptr;
    }
    const char* count = line + size;
    count += *count == ' ' ? 1 : 0;
    const char* const count_end = scan::Digits(count, iterations);
    return count_end != count && count_end - count <= kMostCountDigits ? count_end : nullptr;
  }

  static const char* LineEnd(const char* p) {
    if (*p == '\r') ++p;
    return *p == '\n' ? p + 1 : nullptr;
  }

  // Returns the end of its unit, or null.
  const char* ParseMeasurement(const char* start, Column& column, double& value) {
    const char* const number = scan::SkipBlanks(start);
    if (number == start || *number == '\n' || *number == '\r') return nullptr;
    const char* const number_end = scan::Value(number, value);
    if (number_end == nullptr) return nullptr;
    const char* const unit_start = scan::SkipBlanks(number_end);
    const char* const end = scan::SkipPrintable(unit_start);
    if (end == unit_start) return nullptr;

    const std::string_view unit(unit_start, end);
    if (!scan::SameField(unit, column.unit)) {
      const auto [entry, is_new] =
          batch_.unit_indexes.try_emplace(unit, static_cast<uint32_t>(batch_.units.size()));
      if (is_new) batch_.units.push_back(unit);
      column.unit = unit;
      column.unit_index = entry->second;
      units_changed_ = true;
    }
    column.stencil.Cut(start, {number, number_end}, end, value);
    return end;
  }

  void AddToRun(uint32_t unit_count) {
    Batch::Run* const last = batch_.runs.empty() ? nullptr : &batch_.runs.back();
    if (last == nullptr || units_changed_ || last->unit_count != unit_count) {
      const auto first_unit = static_cast<uint32_t>(batch_.unit_lists.size());
      for (size_t i = 0; i < unit_count; ++i) batch_.unit_lists.push_back(columns_[i].unit_index);
      batch_.runs.push_back({name_, batch_.line_count, 1, first_unit, unit_count});
      units_changed_ = false;
    } else if (last->line + last->results == batch_.line_count && !name_changed_) {
      ++last->results;
    } else {
      batch_.runs.push_back({name_, batch_.line_count, 1, last->first_unit, unit_count});
    }
    name_changed_ = false;
  }

  const char* end_;
  Batch& batch_;
  size_t value_count_ = 0;
  std::array<Column, kMostColumns> columns_;
  std::string_view name_, up_to_count_;
  // Since the last run.
  bool name_changed_ = false;
  bool units_changed_ = false;
};

// Keeps the first line of `rest` as text, and returns the start of the next.
const char* KeepLine(std::string_view rest, bool unterminated, Batch& batch) {
  std::string_view line = rest.substr(0, rest.find('\n'));
  const char* const next = line.data() + line.size() + 1;
  const bool had_return = line.ends_with('\r');
  if (had_return) line.remove_suffix(1);
  if (!line.empty()) {
    batch.other_lines.push_back({line, batch.line_count, static_cast<uint32_t>(batch.runs.size()),
                                 unterminated && !had_return});
  }
  return next;
}

void Clear(Batch& batch) {
  batch.runs.clear();
  batch.iterations.clear();
  batch.unit_lists.clear();
  batch.units.clear();
  batch.unit_indexes.clear();
  batch.other_lines.clear();
  batch.line_count = 0;
}

}  // namespace

void ParseBlock(const Block& block, Batch& batch) {
  Clear(batch);
  const std::string_view text = block.text();
  BlockParser parser(text, batch);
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
