#include "benchfmt/pending_lines.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <chrono>
#include <cstring>
#include <span>

#include "os/parallel.h"
#include "record/name.h"
#include "text/number/format.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

// The text of a page of this size stays in a core's own cache.
constexpr size_t kPrintedPageSize = size_t{256} << 10;

}  // namespace

// A text that is copied in whole blocks, which is quicker for a short one than an exact copy.
class PendingLines::BlockText {
 public:
  static constexpr size_t kBlock = 32;

  template <typename... Texts>
  void Assign(const Texts&... texts) {
    bytes_.clear();
    Append(bytes_, texts...);
    size_ = bytes_.size();
    bytes_.resize(size_ + kBlock);
  }

  size_t size() const { return size_; }

  // Returns the end of the copy. It may write up to kBlock bytes past that.
  char* CopyTo(char* out) const {
    const char* const bytes = bytes_.data();
    const size_t size = size_;
    for (size_t at = 0; at < size; at += kBlock) std::memcpy(out + at, bytes + at, kBlock);
    return out + size;
  }

 private:
  std::string bytes_;
  size_t size_ = 0;
};

class PendingLines::Printer {
 public:
  explicit Printer(const PendingLines& lines) : lines_(lines) {}

  // The text lasts until the next call.
  std::string_view Print(const Page& page) {
    size_ = 0;
    std::string_view text = page.text;
    std::span<const UnitId> units = page.units;
    std::span<const int64_t> iterations = page.iterations;
    std::span<const double> values = page.values;
    for (const Run& run : page.runs) {
      size_ += text.copy(Room(run.text_size), run.text_size);
      text.remove_prefix(run.text_size);
      if (run.results == 0) continue;
      PrintResults({.name = run.name,
                    .units = units.first(run.unit_count),
                    .iterations = iterations.first(run.results),
                    .values = values.first(run.results * run.unit_count)});
      units = units.subspan(run.unit_count);
      iterations = iterations.subspan(run.results);
      values = values.subspan(run.results * run.unit_count);
    }
    return {buffer_.data(), size_};
  }

 private:
  // What follows a value: its unit. Counts such as `3 allocs/op` are mostly the same in all
  // repetitions, and then the value is printed once and is part of the text.
  struct Column {
    BlockText text;
    bool is_constant = false;
  };

  char* Room(size_t size) {
    if (buffer_.size() < size_ + size) buffer_.resize(size_ + size + kPrintedPageSize);
    return buffer_.data() + size_;
  }

  void PrepareColumn(const Repetitions& results, size_t index) {
    Column& column = columns_[index];
    const std::span<const double> values = results.values;
    column.is_constant = true;
    for (size_t i = index; i < values.size() && column.is_constant; i += results.units.size()) {
      column.is_constant =
          std::bit_cast<uint64_t>(values[i]) == std::bit_cast<uint64_t>(values[index]);
    }
    char digits[kNumberBufferSize];
    const char* const end =
        column.is_constant ? lines_.print_value_(values[index], digits) : digits;
    column.text.Assign(std::string_view(digits, end - digits), ' ',
                       lines_.catalog_.units[results.units[index]], ' ');
  }

  void PrintResults(const Repetitions& results) {
    head_.Assign(kNamePrefix, lines_.catalog_.names[results.name], ' ');
    if (columns_.size() < results.units.size()) columns_.resize(results.units.size());
    const std::span<const Column> columns(columns_.data(), results.units.size());
    size_t longest_line = head_.size() + kNumberBufferSize + BlockText::kBlock;
    for (size_t i = 0; i < columns.size(); ++i) {
      PrepareColumn(results, i);
      longest_line += kNumberBufferSize + columns[i].text.size();
    }
    const PrintValue print_value = lines_.print_value_;
    const double* value = results.values.data();
    for (const int64_t count : results.iterations) {
      char* out = head_.CopyTo(Room(longest_line));
      out = std::to_chars(out, out + kNumberBufferSize, count).ptr;
      *out++ = ' ';
      for (const Column& column : columns) {
        out = column.text.CopyTo(column.is_constant ? out : print_value(*value, out));
        ++value;
      }
      out[-1] = '\n';
      size_ = out - buffer_.data();
    }
  }

  const PendingLines& lines_;
  std::string buffer_;
  size_t size_ = 0;
  BlockText head_;
  std::vector<Column> columns_;
};

PendingLines::Page& PendingLines::PageWithRoom() {
  if (page_count_ > 0 && pages_[page_count_ - 1].printed_size < kPrintedPageSize) {
    return pages_[page_count_ - 1];
  }
  if (page_count_ == pages_.size()) pages_.emplace_back();
  Page& page = pages_[page_count_++];
  page.runs.clear();
  page.text.clear();
  page.units.clear();
  page.iterations.clear();
  page.values.clear();
  page.printed_size = 0;
  if (page_count_ > 1) {
    // Pages are much alike, and a vector that grows copies itself and leaves room unused.
    const Page& last = pages_[page_count_ - 2];
    page.iterations.reserve(last.iterations.size());
    page.values.reserve(last.values.size());
  }
  return page;
}

void PendingLines::AddText(std::string_view lines) {
  Page& page = PageWithRoom();
  page.runs.push_back({.text_size = lines.size()});
  page.text += lines;
  page.printed_size += lines.size();
  bytes_ += sizeof(Run) + lines.size();
}

void PendingLines::AddResults(const Repetitions& results) {
  constexpr size_t kUsualNumberSize = 8;
  size_t line_size = kNamePrefix.size() + catalog_.names[results.name].size() + kUsualNumberSize;
  for (const UnitId unit : results.units)
    line_size += kUsualNumberSize + catalog_.units[unit].size();

  std::span<const int64_t> iterations = results.iterations;
  std::span<const double> values = results.values;
  while (!iterations.empty()) {
    Page& page = PageWithRoom();
    const size_t count =
        std::min(iterations.size(), (kPrintedPageSize - page.printed_size - 1) / line_size + 1);
    const std::span<const double> taken = values.first(count * results.units.size());
    page.runs.push_back({0, results.name, static_cast<uint32_t>(results.units.size()), count});
    page.units.insert(page.units.end(), results.units.begin(), results.units.end());
    page.iterations.insert(page.iterations.end(), iterations.data(), iterations.data() + count);
    page.values.insert(page.values.end(), taken.begin(), taken.end());
    page.printed_size += count * line_size;
    bytes_ +=
        sizeof(Run) + results.units.size_bytes() + count * sizeof(int64_t) + taken.size_bytes();
    iterations = iterations.subspan(count);
    values = values.subspan(taken.size());
  }
}

void PendingLines::MoveTo(Output& out) {
  size_t next = 0;
  RunPipeline(/*expected=*/{}, [&](Pipeline& pipeline) {
    Printer printer(*this);
    size_t page = 0;
    std::string_view text;
    pipeline.Serve([&] { return (page = next++) < page_count_; },
                   [&] { text = printer.Print(pages_[page]); },
                   [&] {
                     out.Write(text);
                     return true;
                   });
  });
  Clear();
}

void PendingLines::Clear() {
  page_count_ = 0;
  bytes_ = 0;
}

}  // namespace benchsieve
