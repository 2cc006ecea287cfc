// What Catch2's console reporter prints.

#include "formats/common/lines.h"
#include "formats/common/readers.h"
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
    static const Pattern header(R"(benchmark name +samples +iterations +(.+))");
    for (; at_ < lines_.size(); ++at_) {
      const std::string_view line = lines_[at_].text;
      out_.AtLine(lines_[at_].number);
      if (const Groups found = header.Match(line); !found.empty()) {
        StartTable(/*has_analysis=*/found[1] != "mean");
      } else if (IsRule(line, '-') || IsRule(line, '=')) {
        in_table_ = false;
        name_.clear();
        rules_ = {rules_.second, at_};
      } else if (IsRule(line, '.')) {
        ReadTitle();
      } else if (line.ends_with(": FAILED:")) {
        if (!std::exchange(failure_is_told_, false)) {
          out_.Warn(title_, "has a failed assertion, so some of its benchmarks may not have run");
        }
        name_.clear();
      } else if (in_table_) {
        RETURN_IF_ERROR(ReadEntry());
      }
    }
    return name_.empty() ? absl::OkStatus() : Cut();
  }

 private:
  // The test case and its sections, which are indented, stand between the last two rules.
  void ReadTitle() {
    std::string path;
    for (size_t i = rules_.first + 1; i < rules_.second; ++i) {
      if (!path.empty()) path += lines_[i].text.starts_with(' ') ? '/' : ' ';
      path += Trim(lines_[i].text);
    }
    title_ = NameBuilder(path);
    rules_ = {};
    failure_is_told_ = false;
  }

  void StartTable(bool has_analysis) {
    has_analysis_ = has_analysis;
    in_table_ = true;
    name_.clear();
    while (at_ + 1 < lines_.size() && !IsRule(lines_[at_].text, '-')) ++at_;
  }

  absl::Status ReadEntry() {
    static const Pattern first_row(R"((?:(.*?)\s+)?\d+ +(\d{1,18}) +<N> ([num]?s|m))");
    const std::string_view line = lines_[at_].text;
    if (ReadFailure(line)) return absl::OkStatus();
    const Groups first = first_row.Match(line);
    if (first.empty()) {
      // A long name starts above its figures.
      Trim(line).empty() ? name_.clear() : AddToName(line);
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
      if (found.empty()) return Cut();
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
    if (!Trim(piece).empty()) Append(name_, name_.empty() ? "" : " ", Trim(piece));
  }

  NameBuilder TakeName() { return NameBuilder(title_).Path(std::exchange(name_, "")); }

  absl::Status Cut() const {
    return Error(
        "the entry of %s ends before its figures do; let the run finish, or use --reporter xml",
        Quoted(name_));
  }

  Lines lines_;
  Collector& out_;
  size_t at_ = 0;
  std::pair<size_t, size_t> rules_;  // The indexes of the last two.
  NameBuilder title_;
  bool in_table_ = false;
  bool has_analysis_ = false;
  bool failure_is_told_ = false;  // Catch2 reports a failed benchmark as an assertion too.
  std::string name_;              // What there is so far of the next entry's.
};

}  // namespace

absl::Status ReadCatch2Console(Lines lines, Collector& out) {
  return Catch2Console(lines, out).Read();
}

}  // namespace benchsieve::formats
