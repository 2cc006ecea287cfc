// Reads CSV text row by row.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace benchsieve {

struct CsvRow {
  std::vector<std::string> fields;  // Without their quotes. Only quoted ones lose blanks around.
  int64_t line = 0;                 // Where it starts.
  bool unclosed = false;            // The text ends inside a quoted field.

  // True if no field has anything but white space.
  bool IsBlank() const;
};

// Splits text into rows of fields that are quoted as in RFC 4180. A row ends in LF, CR LF or CR.
// A quote in the middle of a field is an ordinary character.
//
//   CsvReader reader(text, ';');
//   for (CsvRow row; reader.Next(row);) Use(row.fields);
//
// The text must outlive the reader.
class CsvReader {
 public:
  CsvReader(std::string_view text, char separator, int64_t first_line = 1)
      : rest_(text), separator_(separator), line_(first_line) {}

  bool Next(CsvRow& row);

 private:
  std::string TakeField(CsvRow& row);

  std::string_view rest_;
  char separator_;
  int64_t line_;
};

}  // namespace benchsieve
