#include <algorithm>
#include <set>

#include "render/common/log_text.h"
#include "render/trend/formats.h"
#include "render/trend/overview.h"
#include "render/trend/words.h"
#include "text/strings.h"

namespace benchsieve::trend {
namespace {

class TextWriter {
 public:
  TextWriter(const Report& report, bool list_all, Canvas& canvas)
      : report_(report), list_all_(list_all), style_(canvas.style), out_(canvas.out) {}

  void Write() {
    const Overview overview = OverviewOf(report_, list_all_);
    std::string top;
    if (!overview.outcome.empty()) {
      AppendPainted(top, overview.outcome, style_.Use(StyleOf(report_.outcome).color));
      top += ": ";
    }
    Append(top, overview.headline, '\n');
    for (const std::string& sentence : overview.summary) Append(top, SafeForCiLog(sentence), '\n');
    out_.Write(top);
    for (const SeriesSection& section : overview.series) {
      WriteTitle(section.title);
      for (const Series* series : section.series) WriteSeries(*series);
      WriteUnlisted("  ", section.unlisted);
    }
    for (const NoteSection& section : overview.notes) {
      WriteTitle(section.title);
      for (const auto& [subject, note] : section.rows) {
        out_.Write(Concat("  - ", SafeForCiLog(subject), note.empty() ? "" : ": ",
                          SafeForCiLog(note), '\n'));
      }
      WriteUnlisted("  ", section.unlisted);
    }
  }

 private:
  static constexpr std::string_view kMargin = "            ";

  void WriteTitle(std::string_view title) {
    std::string line = "\n";
    AppendPainted(line, title, style_.Use(Color::kBold));
    out_.Write(line + '\n');
  }

  void WriteUnlisted(std::string_view margin, size_t count) {
    if (count > 0) out_.Write(absl::StrFormat("%sand %d more, which --all lists\n", margin, count));
  }

  void WriteSeries(const Series& series) {
    out_.Write(Concat("  ", Sparkline(report_, series, style_), "  ",
                      SafeForCiLog(Concat(series.benchmark.Label(), "  ", series.unit)), '\n'));
    for (const Change& change : series.changes) {
      const ChangeWords words = WordsOf(report_, series, change, style_);
      const bool is_better = words.effect == "better";
      const Color color = change.IsOpen() ? Color::kRed : is_better ? Color::kGreen : Color::kPlain;
      std::string line = "    ";
      AppendPainted(line, absl::StrFormat("%7s %-7s", words.size, words.effect), style_.Use(color));
      Append(line, ' ', words.values, "  ", SafeForCiLog(words.place),
             words.note.empty() ? "" : "; ", SafeForCiLog(words.note), '\n');
      out_.Write(line);
      if (change.range) WriteRange(*change.range, change.kind == Change::Kind::kCreep);
      if (const std::string command = BisectCommand(report_, series, change); !command.empty())
        out_.Write(Concat(kMargin, "to find it: ", SafeForCiLog(command), '\n'));
    }
    if (series.suspect && HasChanged(series)) {
      out_.Write("    the last value is an outlier, or begins a step\n");
    }
  }

  void WriteRange(size_t index, bool is_creep) {
    constexpr size_t kMostCommits = 8;
    const CommitRange& range = report_.ranges[index];
    const std::string title =
        Concat(kMargin, Counted(range.count, "commit"), " in ", RangeText(report_, range));
    // A long creep has no single cause, so its commits are only counted.
    if (is_creep && range.count > kMostCommits && !list_all_) return out_.Write(title + '\n');
    if (range.count == 1) {
      return out_.Write(Concat(title, ": ", SafeForCiLog(range.commits[0].subject), '\n'));
    }
    if (!listed_ranges_.insert(index).second) {
      return out_.Write(title + ", as above\n");
    }
    out_.Write(title + ":\n");
    const size_t listed = std::min(range.commits.size(), list_all_ ? SIZE_MAX : kMostCommits);
    if (listed < range.count) {
      out_.Write(absl::StrFormat("%s  %d earlier, then\n", kMargin, range.count - listed));
    }
    for (const Commit& commit : std::span(range.commits).last(listed)) {
      out_.Write(Concat(kMargin, "  ", ShortHash(report_, commit), ' ',
                        SafeForCiLog(commit.subject), '\n'));
    }
  }

  const Report& report_;
  bool list_all_;
  const Style& style_;
  Output& out_;
  std::set<size_t> listed_ranges_;
};

}  // namespace

void WriteText(const Report& report, bool list_all, Canvas& canvas) {
  TextWriter(report, list_all, canvas).Write();
}

}  // namespace benchsieve::trend
