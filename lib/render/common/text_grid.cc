#include "render/common/text_grid.h"

#include <algorithm>

#include "text/unicode.h"

namespace benchsieve {
namespace {

size_t Excess(size_t a, size_t b) { return a > b ? a - b : 0; }

bool IsAllSpace(std::string_view text) {
  const bool ends_in_ascii_ink = !text.empty() && text.back() > ' ' && text.back() <= '~';
  return !ends_in_ascii_ink && SkipSpace(text).empty();
}

}  // namespace

void TextGrid::Add(const GridCell& cell) {
  if (columns_.size() < cell.column + cell.span) columns_.resize(cell.column + cell.span);
  const Kept& kept = cells_.emplace_back(Kept{
      static_cast<uint32_t>(cell.column), static_cast<uint32_t>(cell.span),
      static_cast<uint32_t>(cell.text.size()), static_cast<uint32_t>(CountCodePoints(cell.text)),
      static_cast<uint8_t>(cell.margin.size()), static_cast<uint8_t>(CountCodePoints(cell.margin)),
      cell.align, cell.color});
  texts_.append(cell.margin).append(cell.text);
  Column& column = columns_[cell.column];
  column.margin = std::max<size_t>(column.margin, kept.margin_width);
}

void TextGrid::LetGrow(size_t column) {
  columns_.resize(std::max(columns_.size(), column + 1));
  columns_[column].grows = true;
}

void TextGrid::Measure() {
  std::vector<const Kept*> spanning;
  for (const Kept& cell : cells_) {
    Column& column = columns_[cell.column];
    if (cell.span > 1) {
      spanning.push_back(&cell);
    } else {
      column.width = std::max(column.width, column.margin + cell.text_width);
    }
  }
  std::ranges::stable_sort(spanning, {}, &Kept::span);
  for (const Kept* cell : spanning) MakeRoomFor(*cell);
  size_t start = 0;
  for (Column& column : columns_) {
    column.start = start;
    start += column.width;
  }
}

// Shares what the cell needs as evenly as the growing columns' own widths allow.
void TextGrid::MakeRoomFor(const Kept& cell) {
  size_t need = columns_[cell.column].margin + cell.text_width;
  std::vector<Column*> growing;
  size_t width = 0;
  for (size_t i = cell.column; i < cell.column + cell.span; ++i) width += columns_[i].width;
  if (width >= need) return;
  for (size_t i = cell.column; i < cell.column + cell.span; ++i) {
    if (columns_[i].grows) {
      growing.push_back(&columns_[i]);
    } else {
      need -= columns_[i].width;
    }
  }
  std::ranges::stable_sort(growing, std::greater(), &Column::width);
  size_t left = growing.size();
  for (Column* column : growing) {
    column->width = std::max(column->width, (need + left - 1) / left);
    need = Excess(need, column->width);
    --left;
  }
}

// `bytes` are the cell's margin and text.
void TextGrid::AppendCell(const Kept& cell, std::string_view bytes, size_t& position,
                          std::string& line) const {
  const Column& first = columns_[cell.column];
  const Column& last = columns_[cell.column + cell.span - 1];
  // After an overrun benchstat pads by the overrun, and goes on as if the cell were in place.
  const size_t gap = Excess(first.start, position) + Excess(position, first.start) + first.margin -
                     cell.margin_width;
  const size_t spare =
      Excess(last.start + last.width - first.start, first.margin + cell.text_width);
  const size_t padding = cell.align == Align::kRight    ? spare
                         : cell.align == Align::kCenter ? spare / 2
                                                        : 0;
  if (gap > 0) line.append(gap, ' ');
  if (padding == 0 && cell.color == Color::kPlain) {
    line.append(bytes);
  } else {
    line.append(bytes.substr(0, cell.margin_size)).append(padding, ' ');
    AppendPainted(line, bytes.substr(cell.margin_size), cell.color);
  }
  position = first.start + first.margin + padding + cell.text_width;
}

void TextGrid::Write(Output& out) {
  std::string text;
  AppendTo(text);
  out.Write(text);
}

void TextGrid::AppendTo(std::string& text) {
  Measure();
  const size_t width = columns_.empty() ? 0 : columns_.back().start + columns_.back().width;
  // A guess that mostly spares the text from growing, which would double its memory.
  text.reserve(text.size() + std::min(line_starts_.size() * (width + 16), 4 * texts_.size()));
  std::string_view rest = texts_;
  for (size_t i = 0; i < line_starts_.size(); ++i) {
    const size_t end = i + 1 < line_starts_.size() ? line_starts_[i + 1] : cells_.size();
    size_t position = 0;
    for (size_t k = line_starts_[i]; k < end; ++k) {
      const Kept& cell = cells_[k];
      const std::string_view bytes = rest.substr(0, cell.margin_size + cell.text_size);
      rest.remove_prefix(bytes.size());
      if (!IsAllSpace(bytes)) AppendCell(cell, bytes, position, text);
    }
    text += '\n';
  }
}

}  // namespace benchsieve
