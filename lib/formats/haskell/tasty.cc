// What tasty-bench prints, and writes with `--csv`.

#include <optional>
#include <utility>

#include "formats/common/harness_table.h"
#include "formats/common/outline.h"
#include "formats/common/readers.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

// Reads `4.82 μs ± 231 ns,  21 KB allocated, ...`, and gives no values for any other text.
absl::StatusOr<Sample> TastyEstimateIn(std::string_view text) {
  static const Pattern estimate(R"(\s*<N> +(\S*s)(?: +\S{1,4} *[\d.]+ +\S*s)?)"
                                R"((?:, +<N> +(\w?B) +allocated.*|(?:, |  ).*)?)");
  Sample sample;
  const Groups found = estimate.Match(text);
  if (found.empty() || !IsTimeUnit(found[2])) return sample;
  ASSIGN_OR_RETURN(sample.values.emplace_back(), ValueIn(found[1], found[2]));
  if (!found[3].empty()) {
    ASSIGN_OR_RETURN(const double size, NumberIn(found[3]));
    ASSIGN_OR_RETURN(sample.values.emplace_back(), BinaryBytesPerOp(size, found[4]));
  }
  return sample;
}

class TastyConsoleReader {
 public:
  explicit TastyConsoleReader(Collector& out) : out_(out) {}

  absl::Status Read(const Line& line) {
    static const Pattern verdict(R"((?:(.+?): +)?(OK|FAIL|TIMEOUT|SKIP)(?: \([\d.]+s\))?)");
    static const Pattern closing(R"((?:All \d+ tests passed|\d+ out of \d+ tests failed).*)");
    const std::string_view text = Trim(line.text);
    if (text.empty()) return absl::OkStatus();
    const size_t indent = text.data() - line.text.data();
    if (test_ && indent > test_->indent) return ReadDescription(text, line.number);
    if (test_ && test_->verdict == "OK" && test_->message.empty()) test_.reset();  // A plain test.
    EndTest();

    out_.AtLine(line.number);
    if (const Groups found = verdict.Match(text); !found.empty()) {
      found[1].empty() ? StartPartedTest(found[2]) : StartTest(indent, found[1], found[2]);
    } else if (closing.Matches(text)) {
      StartRun(std::nullopt);
    } else if (text == "All" && indent <= root_indent_.value_or(indent)) {
      StartRun(indent);
      outline_.Enter(indent, text);
    } else if (!root_indent_ || indent > *root_indent_) {
      outline_.Enter(indent, text);
    }
    return absl::OkStatus();
  }

  // The suite may hold plain tests too, which have no estimate. So a test that failed counts only
  // in a text with benchmarks.
  void End() {
    EndTest();
    if (!has_estimates_) return;
    for (const Test& test : unmeasured_) {
      out_.AtLine(test.line);
      if (test.verdict == "OK") {
        out_.Warn(test.name, "has no time that can be read, and is left out");
      } else if (test.verdict == "SKIP") {
        out_.Skip(test.name, "a benchmark that it depends on failed");
      } else {
        out_.Fail(test.name, test.message.empty() ? test.verdict : test.message);
      }
    }
  }

 private:
  struct Test {
    NameBuilder name;
    absl::Status name_fault;
    size_t indent = 0;
    int64_t line = 0;
    std::string_view verdict;
    std::string_view message;
    bool has_estimate = false;
  };

  void StartRun(std::optional<size_t> root_indent) {
    root_indent_ = root_indent;
    outline_.Clear();
    out_.StartRun();
  }

  void StartTest(size_t indent, std::string_view name, std::string_view verdict) {
    outline_.Enter(indent, name);
    // Each group is indented by two. What stands further left is other text.
    const std::vector<Outline::Node>& nodes = outline_.nodes();
    size_t count = 1;
    while (count < nodes.size() && nodes[nodes.size() - 1 - count].indent + 2 * count == indent) {
      ++count;
    }
    // A name that is too long is no error until the text proves to be of this harness.
    const absl::StatusOr<std::string> path = outline_.Path(".", count);
    test_ = {NameBuilder(path.value_or(std::string(name))), path.status(), indent, out_.line(),
             verdict};
  }

  // The name is printed before the benchmark runs, so other output may part it from its verdict.
  void StartPartedTest(std::string_view verdict) {
    if (outline_.nodes().empty()) return;
    const Outline::Node running = outline_.nodes().back();
    const size_t colon =
        running.name.ends_with(':') ? running.name.size() - 1 : running.name.find(": ");
    if (colon != kNowhere) StartTest(running.indent, running.name.substr(0, colon), verdict);
  }

  absl::Status ReadDescription(std::string_view text, int64_t line) {
    if (!test_ || test_->has_estimate) return absl::OkStatus();
    out_.AtLine(line);
    ASSIGN_OR_RETURN(Sample sample, TastyEstimateIn(text));
    if (sample.values.empty()) {
      if (test_->message.empty()) test_->message = text;
      return absl::OkStatus();
    }
    RETURN_IF_ERROR(test_->name_fault);
    has_estimates_ = test_->has_estimate = true;
    const NameBuilder name = out_.Distinct(test_->name);
    out_.AddSummary(name, std::move(sample));
    if (test_->verdict != "OK") out_.Warn(name, "is outside the bounds that its suite sets");
    return absl::OkStatus();
  }

  void EndTest() {
    if (test_ && !test_->has_estimate) unmeasured_.push_back(*std::move(test_));
    test_.reset();
  }

  Collector& out_;
  Outline outline_;
  std::optional<size_t> root_indent_;  // Of the group `All`, while its tree is being printed.
  std::optional<Test> test_;
  std::vector<Test> unmeasured_;
  bool has_estimates_ = false;
};

}  // namespace

absl::Status ReadTastyConsole(Lines lines, Collector& out) {
  TastyConsoleReader reader(out);
  for (const Line& line : lines) RETURN_IF_ERROR(reader.Read(line));
  reader.End();
  return absl::OkStatus();
}

absl::Status ReadTastyCsv(Lines lines, Collector& out) {
  static constexpr std::string_view kMean = "Mean (ps)";
  for (const HarnessTable& table : FindCsvTables(lines, {"2*Stdev (ps)", "Name", kMean})) {
    table.WarnOfAddedColumn({"Name", kMean, "2*Stdev", "Allocated", "Copied", "Peak Memory"}, out);
    // The harness writes whole numbers.
    ASSIGN_OR_RETURN(const CellNumbers numbers,
                     table.Numbers({kMean, "Allocated"}, out, CommaMeaning::kGrouping));
    RETURN_IF_ERROR(table.ForEachRow(out, [&](const CsvRow& row) -> absl::Status {
      ASSIGN_OR_RETURN(const std::string_view name, table.FilledCell(row, "Name"));
      ASSIGN_OR_RETURN(const double time, numbers.ValueIn(table.Cell(row, kMean), kMean));
      Sample sample = {.values = {Measure(time, "ps")}};
      if (const std::string_view cell = table.Cell(row, "Allocated"); !cell.empty()) {
        ASSIGN_OR_RETURN(const double bytes, numbers.ValueIn(cell, "Allocated"));
        sample.values.push_back({"B/op", bytes});
      }
      out.AddSummary(NameBuilder(name), std::move(sample));
      return absl::OkStatus();
    }));
  }
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
