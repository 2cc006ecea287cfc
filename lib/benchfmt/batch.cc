// The hot loop.

#include "benchfmt/batch.h"

#include <cstring>

#include "benchfmt/stencil.h"
#include "record/name.h"

namespace benchsieve {
namespace {

class BlockParser {
 public:
  explicit BlockParser(Batch& batch) : batch_(batch) {}

  // Returns the start of the next line, or null if this one is no usual result.
  const char* ParseResult(const char* p) {
    if (std::memcmp(p, kNamePrefix.data(), kNamePrefix.size()) != 0) return nullptr;
    p += kNamePrefix.size();
    const std::string_view name(p, scan::SkipPrintable(p));

    constexpr ptrdiff_t kMostCountDigits = 18;
    const char* const count = scan::SkipBlanks(p + name.size());
    uint64_t iterations = 0;
    p = scan::Digits(count, iterations);
    if (p == count || p - count > kMostCountDigits) return nullptr;

    const size_t first = batch_.values.size();
    p = ParseMeasurements(p);
    if (p == nullptr) {
      batch_.values.resize(first);
      return nullptr;
    }
    batch_.iterations.push_back(static_cast<int64_t>(iterations));
    AddToRun(name, static_cast<uint32_t>(batch_.values.size() - first));
    return p;
  }

 private:
  // A longer line takes the plain path, which needs less memory for it.
  static constexpr size_t kMostColumns = 4096;

  // The measurement that last stood at one position of a line.
  struct Column {
    scan::Stencil stencil;
    std::string_view unit;
    uint32_t unit_index = 0;
  };

  const char* ParseMeasurements(const char* p) {
    for (size_t position = 0;; ++position) {
      if (position == kMostColumns) return nullptr;
      if (position == columns_.size()) columns_.emplace_back();
      Column& column = columns_[position];
      double value = 0;
      const char* end = column.stencil.Read(p, value);
      if (end == nullptr) end = ParseMeasurement(p, column, value);
      if (end == nullptr) return position > 0 ? LineEnd(scan::SkipBlanks(p)) : nullptr;
      batch_.values.push_back(value);
      p = end;
      if (*p == '\n') return p + 1;
    }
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

  void AddToRun(std::string_view name, uint32_t unit_count) {
    Batch::Run* const last = batch_.runs.empty() ? nullptr : &batch_.runs.back();
    if (last == nullptr || units_changed_ || last->unit_count != unit_count) {
      const auto first_unit = static_cast<uint32_t>(batch_.unit_lists.size());
      for (size_t i = 0; i < unit_count; ++i) batch_.unit_lists.push_back(columns_[i].unit_index);
      batch_.runs.push_back({name, batch_.line_count, 1, first_unit, unit_count});
      units_changed_ = false;
    } else if (last->line + last->results == batch_.line_count &&
               scan::SameField(name, last->name)) {
      ++last->results;
    } else {
      batch_.runs.push_back({name, batch_.line_count, 1, last->first_unit, unit_count});
    }
  }

  Batch& batch_;
  std::vector<Column> columns_;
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
  batch.values.clear();
  batch.unit_lists.clear();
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
