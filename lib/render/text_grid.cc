#include "render/text_grid.h"

#include <algorithm>

#include "text/unicode.h"

namespace benchsieve {
namespace {

size_t Excess(size_t a, size_t b) { return a > b ? a - b : 0; }

}  // namespace

void TextGrid::Add(GridCell cell) {
  columns_.resize(std::max(columns_.size(), cell.column + cell.span));
  size_t& margin = columns_[cell.column].margin;
  margin = std::max(margin, CountCodePoints(cell.margin));
  cells_.push_back(std::move(cell));
}

void TextGrid::LetGrow(size_t column) {
  columns_.resize(std::max(columns_.size(), column + 1));
  columns_[column].grows = true;
}

void TextGrid::Measure() {
  std::vector<const GridCell*> spanning;
  for (const GridCell& cell : cells_) {
    Column& column = columns_[cell.column];
    if (cell.span > 1) {
      spanning.push_back(&cell);
    } else {
      column.width = std::max(column.width, column.margin + CountCodePoints(cell.text));
    }
  }
  std::ranges::stable_sort(spanning, {}, &GridCell::span);
  for (const GridCell* cell : spanning) MakeRoomFor(*cell);
  size_t start = 0;
  for (Column& column : columns_) {
    column.start = start;
    start += column.width;
  }
}

// Shares what the cell needs as evenly as the growing columns' own widths allow.
void TextGrid::MakeRoomFor(const GridCell& cell) {
  size_t need = columns_[cell.column].margin + CountCodePoints(cell.text);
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

void TextGrid::AppendCell(const GridCell& cell, size_t& position, std::string& line) const {
  const Column& first = columns_[cell.column];
  const Column& last = columns_[cell.column + cell.span - 1];
  // After an overrun benchstat pads by the overrun, and goes on as if the cell were in place.
  line.append(Excess(first.start, position) + Excess(position, first.start), ' ');
  line.append(first.margin - CountCodePoints(cell.margin), ' ').append(cell.margin);

  const size_t width = CountCodePoints(cell.text);
  const size_t spare = Excess(last.start + last.width - first.start, first.margin + width);
  const size_t padding = cell.align == Align::kRight    ? spare
                         : cell.align == Align::kCenter ? spare / 2
                                                        : 0;
  line.append(padding, ' ');
  AppendPainted(line, cell.text, cell.color);
  position = first.start + first.margin + padding + width;
}

void TextGrid::Write(Output& out) {
  Measure();
  std::string line;
  for (size_t i = 0; i < line_starts_.size(); ++i) {
    const size_t end = i + 1 < line_starts_.size() ? line_starts_[i + 1] : cells_.size();
    size_t position = 0;
    line.clear();
    for (size_t k = line_starts_[i]; k < end; ++k) {
      const GridCell& cell = cells_[k];
      if (SkipSpace(cell.text).empty() && SkipSpace(cell.margin).empty()) continue;
      AppendCell(cell, position, line);
    }
    line += '\n';
    out.Write(line);
  }
}

}  // namespace benchsieve
