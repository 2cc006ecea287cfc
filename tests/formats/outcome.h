// Short ways to state all that a reader made of a text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tests/formats/reading.h"
#include "tests/support/scratch.h"

namespace benchsieve::formats {

inline std::string SampleFile(std::string_view name) {
  return FileText(Concat("testdata/formats/", name));
}

// The lines of results, failures and packages, with no `Benchmark` in front of a result.
inline std::vector<std::string> RecordsOf(std::string_view text) {
  const Recording recording = Read(text);
  EXPECT_EQ(recording.error, "");
  std::vector<std::string> records;
  for (std::string_view line : Split(recording.text, '\n')) {
    if (ConsumePrefix(line, "Benchmark") || line.starts_with("pkg: ") ||
        line.starts_with("--- FAIL")) {
      records.emplace_back(line);
    }
  }
  return records;
}

// Holds that one of a text's warnings has `part` in it.
inline void ExpectWarning(std::string_view text, const std::string& part) {
  EXPECT_THAT(Read(text).warnings, testing::Contains(testing::HasSubstr(part))) << text;
}

inline void ExpectRefusal(std::string_view text, const std::string& part) {
  EXPECT_THAT(Read(text).error, testing::HasSubstr(part)) << text;
}

}  // namespace benchsieve::formats
