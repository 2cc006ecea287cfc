// Lays out tables of text in aligned columns.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "io/output.h"
#include "text/escape/terminal.h"

namespace benchsieve {

enum class Align : uint8_t { kLeft, kCenter, kRight };

struct GridCell {
  size_t column = 0;
  std::string text;
  std::string_view margin;  // In front of the text; right-aligned with the others of its column.
  Align align = Align::kLeft;
  Color color = Color::kPlain;
  size_t span = 1;
};

// Lines up text in columns, as benchstat does. Widths count code points. No line ends in padding.
//
//   TextGrid grid;
//   grid.NewLine();
//   grid.Add({.column = 0, .text = "Sort"});
//   grid.Add({.column = 1, .text = "1.5m", .margin = " ", .align = Align::kRight});
//   grid.Write(out);
class TextGrid {
 public:
  void NewLine() { line_starts_.push_back(cells_.size()); }

  // Copies its texts. REQUIRES: it starts right of the line's earlier cells.
  void Add(const GridCell& cell);

  // Only these columns widen to make room for a cell that spans them. Without any, it overruns.
  void LetGrow(size_t column);

  void AppendTo(std::string& text);
  void Write(Output& out);

 private:
  struct Column {
    size_t margin = 0;
    size_t width = 0;  // With the margin.
    size_t start = 0;
    bool grows = false;
  };

  // A table may have a million of these. Their margins and texts follow each other in `texts_`.
  struct Kept {
    uint32_t column, span;
    uint32_t text_size, text_width;
    uint8_t margin_size, margin_width;
    Align align;
    Color color;
  };

  void Measure();
  void MakeRoomFor(const Kept& cell);
  void AppendCell(const Kept& cell, std::string_view bytes, size_t& position,
                  std::string& line) const;

  std::deque<Kept> cells_;
  std::string texts_;
  std::vector<size_t> line_starts_;
  std::vector<Column> columns_;
};

}  // namespace benchsieve
