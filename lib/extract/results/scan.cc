#include "extract/results/scan.h"

#include <algorithm>

#include "extract/results/headings.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::extract {
namespace {

constexpr size_t kMaxSectionBytes = size_t{256} << 20;
// Without this limit, tables that start on every line of another would take quadratic time and
// memory.
constexpr size_t kMaxOverlapBytes = size_t{4} << 20;

// The progress of one key through one file.
class KeyScan {
 public:
  explicit KeyScan(const Key& key)
      : key_(key),
        line_parser_(std::get_if<LineParser>(&key.parser)),
        section_parser_(std::get_if<SectionParser>(&key.parser)),
        selection_(key.select, *key.action) {
    if (line_parser_) headings_.emplace(*line_parser_);
  }

  bool done() const { return !failure_.ok() || selection_.wanted() == 0; }
  std::span<const Trigger> triggers() const {
    return std::span(key_.triggers).first(done() ? 0 : key_.triggers.size());
  }

  // `text` is a block of lines, and `candidates` are those that the triggers might match.
  void Feed(std::string_view text, int64_t first_line, std::span<const NumberedLine> candidates) {
    if (key_.triggers.size() == 1 && key_.select.is_last() && key_.window.size() == 1 &&
        line_parser_) {
      // Only the last value counts, so the lines before it are skipped.
      const size_t before = selection_.seen();
      for (size_t i = candidates.size(); i > 0 && selection_.seen() == before; --i) {
        Take(candidates[i - 1]);
      }
      return;
    }
    size_t offset = 0;
    for (NumberedLine line = {.number = first_line}; offset < text.size() && !done();
         ++line.number) {
      if (!key_.triggers.empty() && partial_windows_.empty() && section_starts_.empty()) {
        while (!candidates.empty() && candidates[0].number < line.number) {
          candidates = candidates.subspan(1);
        }
        if (candidates.empty()) return;
        line = candidates[0];
      } else {
        line.text = LineFrom(text, offset);
      }
      Take(line);
      offset = line.text.data() + line.text.size() - text.data();
    }
  }

  FileOutcome Finish() {
    CloseSections();
    if (!failure_.ok()) {
      return {.value = key_.action->Apply({}), .explanation = MessageOf(failure_), .failed = true};
    }
    FileOutcome outcome = selection_.Finish();
    if (headings_) outcome.unused_headings = headings_->Unused();
    if (selection_.seen() == 0) outcome.explanation = WhyNothing();
    Append(outcome.explanation, outcome.explanation.empty() || caveat_.empty() ? "" : "; ",
           caveat_);
    return outcome;
  }

 private:
  struct SectionStart {
    size_t offset;
    int64_t line;
  };

  void Take(const NumberedLine& line) {
    if (headings_) headings_->Pass(line.text);
    if (section_starts_.size() < selection_.wanted() && CompletesWindow(line)) {
      if (section_parser_) {
        section_starts_.push_back({section_.size(), line.number});
      } else if (headings_) {
        expr::Value value = headings_->Parse(line.text);
        if (!value.is_null()) selection_.Add(std::move(value), line.number);
      }
    }
    if (!section_starts_.empty()) ExtendSections(line);
  }

  // Follows all windows that have begun, so that a false start needs no going back.
  bool CompletesWindow(const NumberedLine& line) {
    partial_windows_.push_back(0);
    size_t alive = 0;
    for (const size_t matched : partial_windows_) {
      const std::optional<expr::Pattern>& next = key_.window[matched];
      if (next && !next->IsFoundIn(line.text)) continue;
      if (matched + 1 > longest_window_) longest_window_line_ = line.number;
      longest_window_ = std::max(longest_window_, matched + 1);
      if (matched + 1 == key_.window.size()) {
        partial_windows_.clear();
        return true;
      }
      partial_windows_[alive++] = matched + 1;
    }
    partial_windows_.resize(alive);
    return false;
  }

  // Open sections all end at the same line, so they share their text.
  void ExtendSections(const NumberedLine& line) {
    if (section_parser_->ends(line.text)) return CloseSections();
    section_ += line.text;
    overlap_bytes_ += (section_starts_.size() - 1) * line.text.size();
    if (section_.size() > kMaxSectionBytes) {
      failure_ = Error("what starts at line %d does not end within the limit of %d MiB",
                       section_starts_[0].line, kMaxSectionBytes >> 20);
    } else if (overlap_bytes_ > kMaxOverlapBytes) {
      failure_ = Error(
          "too many matches overlap at line %d; say where one starts with "
          "for_lines_matching or preceded_by",
          line.number);
    }
  }

  void CloseSections() {
    for (const auto& [offset, line] : section_starts_) {
      if (!failure_.ok()) break;
      const std::string_view lines = std::string_view(section_).substr(offset);
      if (section_parser_->caveat && selection_.seen() == 0)
        caveat_ = section_parser_->caveat(lines);
      absl::StatusOr<expr::Value> value = section_parser_->parse(lines, line);
      failure_ = value.status();
      if (value.ok() && !value->is_null()) selection_.Add(*std::move(value), line);
    }
    section_starts_.clear();
    section_.clear();
  }

  std::string Condition(size_t index) const {
    const std::optional<expr::Pattern>& pattern = key_.window[index];
    const char* const option =
        index + 1 < key_.window.size() ? "preceded_by" : "for_lines_matching";
    return Concat(option, " ", Quoted(pattern ? pattern->text() : ""));
  }

  // Says at which step the search got stuck.
  std::string WhyNothing() const {
    const bool unconditional = key_.window.size() == 1 && !key_.window[0];
    const std::optional<expr::Pattern> needs = line_parser_ ? line_parser_->needs : std::nullopt;
    const bool has_headings = line_parser_ && line_parser_->waits_for_heading;
    if (headings_ && headings_->is_waiting()) {
      return "no line matches under " + Quoted(line_parser_->headings.front().text());
    }
    if (unconditional && needs) {
      return Concat("no line ", has_headings ? "under a heading " : "", "matches regex ",
                    Quoted(needs->text()));
    }
    if (longest_window_ == 0) {
      return key_.window[0] ? "no line matches " + Condition(0) : "the file is empty";
    }
    if (longest_window_ == key_.window.size()) {
      return absl::StrFormat("%s gives no value on the lines that it is called on, such as line %d",
                             needs ? "regex " + Quoted(needs->text()) : "the parser",
                             longest_window_line_);
    }
    return absl::StrFormat("%s matches line %d, but %s", Condition(longest_window_ - 1),
                           longest_window_line_,
                           key_.window[longest_window_]
                               ? "no line after such a one matches " + Condition(longest_window_)
                               : "the file ends there");
  }

  const Key& key_;
  const LineParser* line_parser_;
  const SectionParser* section_parser_;
  Selection selection_;
  absl::Status failure_;
  std::optional<Headings> headings_;  // Set for a parser of lines.

  std::vector<size_t> partial_windows_;  // How many lines each has matched; the oldest first.
  size_t longest_window_ = 0;
  int64_t longest_window_line_ = 0;

  std::vector<SectionStart> section_starts_;
  std::string section_;
  size_t overlap_bytes_ = 0;
  std::string caveat_;  // About the first section.
};

std::vector<NumberedLine> AllLinesOf(std::string_view text, int64_t first_line) {
  std::vector<NumberedLine> lines;
  for (; !text.empty(); text.remove_prefix(lines.back().text.size())) {
    lines.push_back({LineFrom(text, 0), first_line++});
  }
  return lines;
}

}  // namespace

absl::StatusOr<std::vector<FileOutcome>> Scan(Source& source, std::string_view path,
                                              std::span<const Key* const> keys,
                                              const ScanOptions& options) {
  std::vector<KeyScan> scans;
  scans.reserve(keys.size());
  for (const Key* key : keys) scans.emplace_back(*key);

  LogText log(source, options.text);
  ptrdiff_t done = 0;
  std::unique_ptr<LineFilter> filter;
  int64_t line = 1;
  size_t bytes = 0;
  while (!(options.may_stop_early && std::ranges::all_of(scans, &KeyScan::done)) && log.Next()) {
    if ((bytes += log.text().size()) <= options.unfiltered_bytes) {
      const std::vector<NumberedLine> lines = AllLinesOf(log.text(), line);
      for (KeyScan& scan : scans) scan.Feed(log.text(), line, lines);
      line += std::ranges::count(log.text(), '\n');
      continue;
    }
    // A key that has its value costs nothing from then on.
    if (!filter || std::ranges::count_if(scans, &KeyScan::done) != done) {
      done = std::ranges::count_if(scans, &KeyScan::done);
      std::vector<std::span<const Trigger>> triggers(scans.size());
      std::ranges::transform(scans, triggers.begin(), &KeyScan::triggers);
      filter = std::make_unique<LineFilter>(triggers);
    }
    const int64_t first_line = std::exchange(line, filter->Search(log.text(), line));
    for (size_t i = 0; i < scans.size(); ++i) {
      scans[i].Feed(log.text(), first_line, filter->CandidatesOf(i));
    }
  }
  RETURN_IF_ERROR(log.Finish(path, line - 1));

  std::vector<FileOutcome> outcomes(scans.size());
  std::ranges::transform(scans, outcomes.begin(), &KeyScan::Finish);
  return outcomes;
}

}  // namespace benchsieve::extract
