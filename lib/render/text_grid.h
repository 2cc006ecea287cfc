#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/output.h"
#include "text/terminal.h"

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

  // REQUIRES: it starts right of the line's earlier cells, and its margin outlives the grid.
  void Add(GridCell cell);

  // Only these columns widen to make room for a cell that spans them. Without any, it overruns.
  void LetGrow(size_t column);

  void Write(Output& out);

 private:
  struct Column {
    size_t margin = 0;
    size_t width = 0;  // With the margin.
    size_t start = 0;
    bool grows = false;
  };

  void Measure();
  void MakeRoomFor(const GridCell& cell);
  void AppendCell(const GridCell& cell, size_t& position, std::string& line) const;

  std::vector<GridCell> cells_;
  std::vector<size_t> line_starts_;
  std::vector<Column> columns_;
};

}  // namespace benchsieve
