// The tree that divan prints.

#include <optional>

#include "formats/common/crashes.h"
#include "formats/common/outline.h"
#include "formats/common/package.h"
#include "formats/common/readers.h"
#include "formats/rust/cargo_targets.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::formats {
namespace {

constexpr std::string_view kDivanBar = "│";

// Returns the trimmed cell that has `index` bars before it, or nothing if the row ends sooner.
std::optional<std::string_view> DivanCell(std::string_view row, int index) {
  for (; index > 0; --index) {
    const size_t bar = row.find(kDivanBar);
    if (bar == kNowhere) return std::nullopt;
    row.remove_prefix(bar + kDivanBar.size());
  }
  return Trim(row.substr(0, row.find(kDivanBar)));
}

class DivanReader {
 public:
  explicit DivanReader(Collector& out) : out_(out) {}

  absl::Status Read(const Line& line) {
    static const Pattern header(R"(.*?(\S+) +fastest +│ slowest +│ median(?: .*)?)");
    static const Pattern branch(R"((.*?)(?:├|╰|└)─ (.*))");
    targets_.Follow(line.text);
    if (const Groups root = header.Match(line.text); !root.empty()) {
      End();
      in_tree_ = true;
      EnterPackage(root[1], out_);
    } else if (!in_tree_) {
      return absl::OkStatus();
    } else if (const Groups node = branch.Match(line.text); !node.empty()) {
      return ReadNode(CountCodePoints(node[1]), node[2], line.number);
    } else if (running_) {
      out_.AtLine(line.number);
      return ReadOutcome(line.text);
    }
    return absl::OkStatus();
  }

  // Ends a tree.
  void End() {
    WarnIfRunning();
    in_tree_ = false;
    outline_.Clear();
    out_.StartRun();
  }

 private:
  absl::Status ReadNode(size_t indent, std::string_view text, int64_t line) {
    static const Pattern with_fastest(R"((.*?) +[\d.]+ \S+)");
    WarnIfRunning();
    out_.AtLine(line);
    const std::string_view first = DivanCell(text, 0).value_or("");
    if (DivanCell(text, 1) == "") {  // A group, or a benchmark that is ignored.
      outline_.Enter(indent, first);
      return absl::OkStatus();
    }
    const Groups found = Contains(text, kDivanBar) ? with_fastest.Match(first) : Groups();
    outline_.Enter(indent, found.empty() ? first.substr(0, first.find("  ")) : found[1]);
    ASSIGN_OR_RETURN(const std::string path, outline_.Path("/"));
    running_ = out_.Distinct(targets_.NameOf(path));
    running_line_ = line;
    return ReadOutcome(text);
  }

  // The name is printed before the benchmark runs, so other output may part it from its figures.
  absl::Status ReadOutcome(std::string_view text) {
    static const Pattern time(R"(<N> (\S+))");
    if (!running_) return absl::OkStatus();
    if (Contains(text, " panicked at ") || IsCrashLine(text)) {
      out_.Fail(*running_, Trim(text));
      running_.reset();
      return absl::OkStatus();
    }
    const Groups median = time.Match(DivanCell(text, 2).value_or(""));
    if (median.empty()) return absl::OkStatus();
    const std::string_view unit = median[2] == "m" ? "min" : median[2];
    if (!IsTimeUnit(unit)) return absl::OkStatus();
    ASSIGN_OR_RETURN(const Value value, ValueIn(median[1], unit));
    out_.AddSummary(*running_, {.values = {value}});
    running_.reset();
    return absl::OkStatus();
  }

  void WarnIfRunning() {
    if (!running_) return;
    out_.AtLine(running_line_);
    out_.Warn(*running_, "has no median that can be read, and is left out");
    running_.reset();
  }

  Collector& out_;
  CargoTargets targets_;
  bool in_tree_ = false;
  Outline outline_;
  std::optional<NameBuilder> running_;
  int64_t running_line_ = 0;
};

}  // namespace

absl::Status ReadDivan(Lines lines, Collector& out) {
  DivanReader reader(out);
  for (const Line& line : lines) RETURN_IF_ERROR(reader.Read(line));
  reader.End();
  EnterPackage("", out);
  return absl::OkStatus();
}

}  // namespace benchsieve::formats
