// What Catch2's console reporter prints.

#include <utility>
#include <vector>

#include "formats/common/lines.h"
#include "formats/common/readers.h"
#include "formats/cpp/catch2_text.h"
#include "record/multiples.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

bool IsRule(std::string_view line, char character) {
  line = TrimRight(line);
  return line.size() >= 20 && line.find_first_not_of(character) == std::string_view::npos;
}

absl::StatusOr<Value> TimeIn(std::string_view number, std::string_view unit) {
  return ValueIn(number, FindTimeSuffix(unit)->name);
}

class Catch2Console {
 public:
  Catch2Console(Lines lines, Collector& out) : lines_(lines), out_(out) {}

  absl::Status Read() {
    static const Pattern header(R"((benchmark name +)samples +iterations +(.+))");
    for (; at_ < lines_.size(); ++at_) {
      const std::string_view line = lines_[at_].text;
      out_.AtLine(lines_[at_].number);
      if (const Groups found = header.Match(line); !found.empty()) {
        StartTable(found[1].size(), /*has_analysis=*/found[2] != "mean");
      } else if (IsRule(line, '~')) {
        out_.StartRun();
      } else if (IsRule(line, '-') || IsRule(line, '=')) {
        if (line.starts_with('=')) out_.StartRun();
        in_table_ = false;
        name_.clear();
        rules_ = {rules_.second, at_};
      } else if (IsRule(line, '.')) {
        ReadTitle();
      } else if (IsAssertion(line)) {
        ReadAssertion();
      } else if (in_table_) {
        RETURN_IF_ERROR(ReadEntry());
      }
    }
    return name_.empty() ? absl::OkStatus() : Cut();
  }

 private:
  static bool IsAssertion(std::string_view line) { return TrimRight(line).ends_with(": FAILED:"); }

  // The test case and its sections, which are indented, stand between the last two rules.
  void ReadTitle() {
    const auto [above, below] = std::exchange(rules_, {});
    const Lines heading = below > above ? lines_.subspan(above + 1, below - above - 1) : Lines();
    title_ = Catch2TitleOf(heading, TrimRight(lines_[at_].text).size());
    failure_is_told_ = false;
  }

  void StartTable(size_t samples_column, bool has_analysis) {
    name_width_ = samples_column - (has_analysis ? 2 : 7);
    has_analysis_ = has_analysis;
    in_table_ = true;
    name_.clear();
    while (at_ + 1 < lines_.size() && !IsRule(lines_[at_].text, '-')) ++at_;
  }

  // A signal or an exception ends the test case, and with it the benchmarks that were still to
  // come. A failed check outside a benchmark says nothing of speed.
  void ReadAssertion() {
    std::string_view cause;
    for (size_t i = at_ + 1; i + 1 < lines_.size() && !Trim(lines_[i].text).empty(); ++i) {
      if (lines_[i].text.starts_with("due to a fatal error") ||
          lines_[i].text.starts_with("due to unexpected exception")) {
        cause = Trim(lines_[i + 1].text);
      }
    }
    in_table_ = false;
    if (std::exchange(failure_is_told_, false)) return;
    if (!name_.empty()) {
      out_.Fail(TakeName(), cause.empty() ? "an assertion in it failed" : cause);
    } else if (!cause.empty()) {
      out_.Fail(NameBuilder(title_), cause);
    } else {
      out_.Warn(NameBuilder(title_),
                "has a failed assertion, so some of its benchmarks may not have run");
    }
  }

  // Moves to just above the report of an assertion, if one has cut the entry short.
  bool SkipToAssertion() {
    size_t next = at_;
    while (next < lines_.size() && Trim(lines_[next].text).empty()) ++next;
    if (next == lines_.size() || !IsAssertion(lines_[next].text)) return false;
    at_ = next - 1;
    return true;
  }

  absl::Status ReadEntry() {
    static const Pattern first_row(R"((?:(.*?)\s+)?\d+ +(\d{1,18}) +<N> ([num]?s|m))");
    const std::string_view line = lines_[at_].text;
    if (ReadFailure(line)) return absl::OkStatus();
    const Groups first = first_row.Match(line);
    if (first.empty()) {
      // A long name starts above its figures. What is too wide for it is the program's output.
      if (Trim(line).empty()) {
        name_.clear();
      } else if (TrimRight(line).size() <= name_width_) {
        AddToName(line);
      }
      return absl::OkStatus();
    }
    AddToName(first[1]);
    ASSIGN_OR_RETURN(const double iterations, NumberIn(first[2]));
    ASSIGN_OR_RETURN(Value mean, TimeIn(first[3], first[4]));
    // With analysis that time is only the estimate for the whole run. Two more rows follow.
    for (int row = 0; has_analysis_ && row < 2; ++row) {
      static const Pattern times(R"((?:(.*?)\s+)?<N> ([num]?s|m) +<N> \w+ +<N> \w+)");
      if (++at_ == lines_.size()) return Cut();
      if (ReadFailure(lines_[at_].text)) return absl::OkStatus();
      const Groups found = times.Match(lines_[at_].text);
      if (found.empty()) return SkipToAssertion() ? absl::OkStatus() : Cut();
      AddToName(found[1]);
      if (row == 0) {
        ASSIGN_OR_RETURN(mean, TimeIn(found[2], found[3]));
      }
    }
    out_.AddSummary(TakeName(), {static_cast<int64_t>(iterations), {mean}});
    return absl::OkStatus();
  }

  bool ReadFailure(std::string_view line) {
    static const Pattern failure(R"((.*?)\s*Benchmark failed \((.*?)\)?)");
    const Groups found = failure.Match(line);
    if (found.empty()) return false;
    AddToName(found[1]);
    out_.Fail(TakeName(), found[2]);
    failure_is_told_ = true;
    return true;
  }

  void AddToName(std::string_view piece) {
    if (!Trim(piece).empty()) name_.push_back(piece);
  }

  NameBuilder TakeName() {
    const std::string name = Unwrapped(std::exchange(name_, {}), name_width_);
    return out_.Distinct(Catch2NameOf(Concat(title_, '/', name)));
  }

  absl::Status Cut() const {
    return Error(
        "the entry of %s ends before its figures do; let the run finish, or use --reporter xml",
        Quoted(Unwrapped(name_, name_width_)));
  }

  Lines lines_;
  Collector& out_;
  size_t at_ = 0;
  std::pair<size_t, size_t> rules_;  // The indexes of the last two.
  std::string title_;
  size_t name_width_ = 0;
  bool in_table_ = false;
  bool has_analysis_ = false;
  bool failure_is_told_ = false;        // Catch2 reports a failed benchmark as an assertion too.
  std::vector<std::string_view> name_;  // The lines so far of the next entry's.
};

}  // namespace

absl::Status ReadCatch2Console(Lines lines, Collector& out) {
  return Catch2Console(lines, out).Read();
}

}  // namespace benchsieve::formats
