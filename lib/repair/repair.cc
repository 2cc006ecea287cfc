#include "repair/repair.h"

#include <array>

#include "benchfmt/line.h"
#include "benchfmt/reader.h"
#include "io/block_reader.h"
#include "repair/events.h"
#include "repair/gitlab.h"
#include "repair/prefixed_log.h"
#include "repair/result_joiner.h"
#include "repair/scrub.h"

namespace benchsieve::repair {
namespace {

// Records the lines that are no usual results, as long as none may need repair.
class CleanLineRecorder {
 public:
  explicit CleanLineRecorder(Recorder& recorder) : recorder_(recorder) {}

  // Returns false, and records nothing, if the line may need repair.
  bool Record(const Line& line) {
    if (ClaimsToBeResult(line.text) && ParseResultLine(line.text, result_).empty()) {
      if (NeedsScrubbing(line.text) || (line.unterminated && MayEndInsideUnit())) return false;
      recorder_.AddResult(result_.name, result_.iterations, result_.values, line.number);
      return true;
    }
    if (IsCutName({.text = line.text, .unterminated = line.unterminated}) || !IsClean(line.text)) {
      return false;
    }
    RecordLine(line.text, line.number, recorder_);
    return true;
  }

 private:
  bool MayEndInsideUnit() const {
    const std::string_view unit = result_.values.back().unit;
    const UnitTable& units = recorder_.catalog().units;
    for (UnitId id = 0; id < units.size(); ++id) {
      if (units[id].size() > unit.size() && units[id].starts_with(unit)) return true;
    }
    return false;
  }

  // REQUIRES: the reader takes the line for no result. If it is one, it has commas.
  bool IsClean(std::string_view line) {
    const bool is_short = line.size() < last_clean_.size();
    if (is_short && last_clean_[line.size()] == line) return true;
    if (NeedsScrubbing(line) || IsResult(line) || NeedsJoining(line)) return false;
    if (is_short) last_clean_[line.size()] = line;
    return true;
  }

  Recorder& recorder_;
  ResultLine result_;
  std::array<std::string, 128> last_clean_;  // By length. Every run repeats its header.
};

// Looks for both kinds of wrapper at once.
struct WrapperFinder final : LineSink {
  explicit WrapperFinder(CleanText& out) : events(out) {}

  void Add(const TextLine& line) override {
    events.Add(line);
    if (!events.saw_event()) prefixes.Add(line);
  }
  void Flush() override {}

  EventLog events;
  PrefixFinder prefixes;
};

absl::StatusOr<CleanText> CutPrefix(Source& source, std::string_view path, const Prefix& prefix) {
  CleanText text;
  ResultJoiner joiner(text);
  Scrubber scrubber(joiner);
  PrefixCutter cutter(prefix, scrubber, text);
  GitLabJoiner gitlab(cutter);
  RETURN_IF_ERROR(ScrubInto(source, path, gitlab));
  return text;
}

// `plain` is what the file gives if it has no wrapper.
absl::StatusOr<RepairedInput> Unwrap(Source& source, std::string_view path, RepairedInput plain) {
  CleanText of_events;
  WrapperFinder finder(of_events);
  GitLabJoiner gitlab(finder);
  RETURN_IF_ERROR(ScrubInto(source, path, gitlab));
  if (finder.events.saw_event()) {
    ResultJoiner joiner(of_events);
    Scrubber scrubber(joiner);
    RETURN_IF_ERROR(finder.events.Replay(path, scrubber));
    return RepairedInput{.certainty = Certainty::kCertain, .text = std::move(of_events)};
  }

  // A log with a prefix may seem to have results without: where a job's name starts like a
  // benchmark's, or where a progress meter redrew the line.
  const CommonPrefix& common = finder.prefixes.prefix();
  const std::optional<Prefix>& prefix = common.get();
  if (!prefix || (plain.text.results() > 0 && !finder.prefixes.header_is_prefixed())) return plain;
  ASSIGN_OR_RETURN(CleanText text, CutPrefix(source, path, *prefix));
  if (text.results() < plain.text.results()) return plain;
  const Certainty certainty = text.results() > 0 ? Certainty::kLikely : Certainty::kNoResults;
  return RepairedInput{std::max(certainty, plain.certainty), common.Check(path), std::move(text)};
}

}  // namespace

absl::StatusOr<bool> ReadIfClean(Source& source, Recorder& recorder) {
  bool clean = true;
  CleanLineRecorder lines(recorder);
  RETURN_IF_ERROR(ReadBenchFormat(source, recorder,
                                  [&](const Line& line) { return clean = lines.Record(line); }));
  return clean;
}

absl::StatusOr<bool> HasPlainResult(Source& source, std::string_view path) {
  // The first result of a Go file is mostly near its start.
  constexpr size_t kBlockSize = size_t{8} << 10;
  RETURN_IF_ERROR(source.Rewind());
  BlockReader reader(source, kBlockSize);
  ResultLine result;
  for (Block block; reader.Next(block);) {
    for (std::string_view rest = block.text(); !rest.empty();) {
      std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(line.size() + 1);
      if (line.ends_with('\r')) line.remove_suffix(1);
      if (ClaimsToBeResult(line) && ParseResultLine(line, result).empty()) return true;
    }
  }
  RETURN_IF_ERROR(reader.Finish(path, /*lines_seen=*/0));
  return false;
}

absl::StatusOr<RepairedInput> Repair(Source& source, std::string_view path) {
  RepairedInput plain;
  ResultJoiner joiner(plain.text);
  RETURN_IF_ERROR(ScrubInto(source, path, joiner));
  if (plain.text.results() > 0) plain.certainty = Certainty::kCertain;
  if (joiner.saw_plain_result()) return plain;
  return Unwrap(source, path, std::move(plain));
}

}  // namespace benchsieve::repair
