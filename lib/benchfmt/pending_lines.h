// Holds the lines that a writer may not print yet, and then prints them on all threads.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/output.h"
#include "record/catalog.h"
#include "record/record.h"

namespace benchsieve {

// Results stay numbers while they wait. So they take half the room of their text, and the reader's
// threads, which give them one at a time, do not wait for their digits.
class PendingLines {
 public:
  using PrintValue = char* (*)(double, char*);

  // The catalog must outlive it.
  PendingLines(const Catalog& catalog, PrintValue print_value)
      : catalog_(catalog), print_value_(print_value) {}

  // `lines` are whole.
  void AddText(std::string_view lines);
  void AddResults(const Repetitions& results);

  // The memory that the lines take.
  size_t bytes() const { return bytes_; }

  // Prints all lines, and forgets them.
  void MoveTo(Output& out);
  void Clear();

 private:
  // Some text, and then results of one name with the same units.
  struct Run {
    size_t text_size = 0;
    NameId name = 0;
    uint32_t unit_count = 0;
    size_t results = 0;
  };
  // What one thread prints at a time.
  struct Page {
    std::vector<Run> runs;
    std::string text;
    std::vector<UnitId> units;
    std::vector<int64_t> iterations;
    std::vector<double> values;
    size_t printed_size = 0;  // About.
  };
  class BlockText;
  class Printer;

  Page& PageWithRoom();

  const Catalog& catalog_;
  PrintValue print_value_;
  std::vector<Page> pages_;  // Those past `page_count_` are only kept for their storage.
  size_t page_count_ = 0;
  size_t bytes_ = 0;
};

}  // namespace benchsieve
