// Reading a text as another harness's output, and looking at the outcome.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formats/formats.h"
#include "gmock/gmock.h"
#include "input/other_formats.h"
#include "tests/support/recording.h"
#include "tests/support/scratch.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::formats {

// The error is `unknown` if no format takes the text.
inline Recording Read(std::string_view text, const Options& options = {}) {
  return Record([&](Recorder& recorder) -> absl::Status {
    ASSIGN_OR_RETURN(const auto found, ParseOtherFormats(text, recorder.input().path, options));
    if (!found) return Error("unknown");
    RecordResults(*found, options, recorder);
    return absl::OkStatus();
  });
}

// The records of a text that must give no message.
inline std::string Converted(std::string_view text, const Options& options = {}) {
  const Recording recording = Read(text, options);
  EXPECT_EQ(recording.error, "");
  EXPECT_THAT(recording.warnings, testing::IsEmpty());
  return recording.text;
}

// Real or faithful output that is easy to misread.
inline std::string Pitfall(const std::string& file) {
  return FileText("testdata/formats/pitfalls/" + file);
}

// The values of each `NAME UNIT` in a text in the Go format.
inline std::map<std::string, std::vector<double>> ValuesIn(std::string_view records) {
  std::map<std::string, std::vector<double>> values;
  for (const std::string_view line : Split(records, '\n')) {
    if (!line.starts_with("Benchmark")) continue;
    const std::vector<std::string_view> fields = Split(line, ' ');
    for (size_t i = 2; i + 1 < fields.size(); i += 2) {
      values[Concat(fields[0], ' ', fields[i + 1])].push_back(ParseFloat(fields[i]).value);
    }
  }
  return values;
}

// Each benchmark's name, without the prefix, and its values in one unit.
using ValuesByName = std::map<std::string, std::vector<double>>;

inline ValuesByName ValuesInUnit(std::string_view records, std::string_view unit = "ns/op") {
  ValuesByName values;
  for (const auto& [key, numbers] : ValuesIn(records)) {
    const size_t blank = key.find(' '), prefix = std::string_view("Benchmark").size();
    if (key.substr(blank + 1) == unit) values[key.substr(prefix, blank - prefix)] = numbers;
  }
  return values;
}

// `tolerance` is relative.
inline void ExpectSameValues(std::string_view got_records, std::string_view wanted_records,
                             double tolerance) {
  auto got = ValuesIn(got_records);
  const auto wanted = ValuesIn(wanted_records);
  EXPECT_FALSE(wanted.empty());
  EXPECT_EQ(got.size(), wanted.size()) << got_records;
  for (const auto& [key, values] : wanted) {
    ASSERT_EQ(got[key].size(), values.size()) << key << " in\n" << got_records;
    for (size_t i = 0; i < values.size(); ++i) {
      EXPECT_NEAR(got[key][i], values[i], values[i] * tolerance) << key;
    }
  }
}

}  // namespace benchsieve::formats
