#include "repair/split_log.h"

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <utility>

#include "absl/strings/str_replace.h"
#include "re2/re2.h"
#include "repair/gitlab.h"
#include "text/strings.h"

namespace benchsieve::repair {
namespace {

// A blank or the end of the line follows a prefix. Its one group holds the name of the stream.
struct PrefixShape {
  std::string_view pattern;
  bool needs_proof = false;  // A name or the first cell of a table might start like this.
};
constexpr bool kNeedsProof = true;

// From the outermost to the innermost, since a CI job may run containers that run a build tool.
constexpr PrefixShape kPrefixShapes[] = {
    {R"((>(?: ?>)*))", kNeedsProof},                           // Mail.
    {R"(([^\t]+\t[^\t]+)\t(?:\xEF\xBB\xBF)?<DATE>T<CLOCK>)"},  // `gh run view --log`.
    {R"(<DATE>T<CLOCK> ([0-9a-f]{2})[OE])"},                   // GitLab.
    {R"(()<DATE>T<CLOCK>(?: std(?:out|err) F)?)"},  // GitHub Actions, Azure, a container runtime.
    {R"(()\[(?:<DATE>[T ])?<CLOCK>\])"},            // Jenkins.
    {R"(()(?:<DATE> |[A-Z][a-z]{2} [ \d]\d )?<CLOCK>)", kNeedsProof},  // Jenkins' page, and `ts`.
    {R"((#\d+) \d+\.\d+)"},                                            // `docker build`.
    {R"(([\w.-]+) +\|)", kNeedsProof},                                 // Compose.
    {R"((\[pod/[^\] ]+\]))"},                                          // `kubectl logs --prefix`.
    {R"(()<DATE>T<CLOCK>)"},                              // Those two with `--timestamps`.
    {R"(()\[(?:info|warn|error|INFO|WARNING|ERROR)\])"},  // sbt and Maven.
};

std::string Expanded(std::string_view pattern) {
  return absl::StrReplaceAll(
      std::string(pattern),
      {{"<DATE>", R"(\d{4}-\d\d-\d\d)"},
       {"<CLOCK>", R"(\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z| ?[-+]\d\d:?\d\d| UTC)?)"}});
}

bool MayHavePrefixes(std::string_view text) {
  static const RE2 any_shape = [] {
    std::vector<std::string> patterns;
    for (const PrefixShape& shape : kPrefixShapes) patterns.push_back(Expanded(shape.pattern));
    return RE2(Concat("(?:", Join(patterns, "|"), ") "), RE2::Latin1);
  }();
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    // This spares most lines of JSON and CSV the search.
    if (line.starts_with(' ') || line.find(' ') == kNowhere) continue;
    if (any_shape.Match({line.data(), line.size()}, 0, line.size(), RE2::ANCHOR_START, nullptr,
                        0)) {
      return true;
    }
  }
  return false;
}

struct LogLine {
  std::string_view whole;
  std::string_view rest;  // What follows the prefixes that are cut so far.
  int64_t number = 0;
  size_t stream = 0;
};

// Collects the lines of a log, with those that GitLab has split put together again.
class LogLines final : public LineSink {
 public:
  explicit LogLines(std::string_view text) {
    if (text.ends_with('\n')) text.remove_suffix(1);
    GitLabJoiner joiner(*this);
    int64_t number = 0;
    for (const std::string_view line : Split(text, '\n')) {
      given_ = line;
      joiner.Add({.text = line, .number = ++number});
    }
    joiner.Flush();
    std::ranges::sort(lines_, {}, &LogLine::number);
  }

  void Add(const TextLine& line) override {
    const std::string_view kept = line.text.data() == given_.data()
                                      ? line.text
                                      : std::string_view(copies_.emplace_back(line.text));
    lines_.push_back({kept, kept, line.number});
  }
  void Flush() override {}

  std::vector<LogLine>& lines() { return lines_; }

 private:
  std::string_view given_;
  std::deque<std::string> copies_;
  std::vector<LogLine> lines_;
};

// Cuts the prefixes of one shape.
class ShapeCutter {
 public:
  ShapeCutter(const PrefixShape& shape, std::vector<LogLine>& lines)
      : shape_(shape), pattern_(Expanded(shape.pattern), RE2::Latin1), lines_(lines) {}

  // Returns false if no line has one. Streams are numbered on from `stream_count`.
  bool Cut(size_t& stream_count) {
    for (LogLine& line : lines_) Survey(line);
    bool any = false;
    std::map<std::pair<size_t, std::string_view>, size_t> streams;
    for (const Match& match : matches_) {
      const Evidence& evidence = evidence_[match.name];
      if (!IsPrefix(match.name, evidence)) continue;
      any = true;
      LogLine& line = *match.line;
      line.rest = match.rest;
      if (evidence.is_padded) ConsumePrefix(line.rest, " ");
      if (match.name.empty()) continue;
      const auto [stream, is_new] = streams.try_emplace({line.stream, match.name}, stream_count);
      stream_count += is_new ? 1 : 0;
      line.stream = stream->second;
    }
    return any;
  }

 private:
  struct Match {
    LogLine* line;
    std::string_view name;
    std::string_view rest;
  };
  // What the lines that start with one name show.
  struct Evidence {
    size_t lines = 0;
    bool has_text = false;
    bool is_padded = true;  // Two blanks follow it.
    bool is_proven = false;
    size_t last_block = 0;
    bool last_had_digit = false;
  };

  std::optional<Match> MatchOf(LogLine& line) const {
    re2::StringPiece groups[2];
    if (!pattern_.Match({line.rest.data(), line.rest.size()}, 0, line.rest.size(),
                        RE2::ANCHOR_START, groups, 2)) {
      return std::nullopt;
    }
    std::string_view rest = line.rest.substr(groups[0].size());
    if (!rest.empty() && !ConsumePrefix(rest, " ")) return std::nullopt;
    return Match{&line, {groups[1].data(), groups[1].size()}, rest};
  }

  void Survey(LogLine& line) {
    filled_lines_ += Trim(line.rest).empty() ? 0 : 1;
    if (const size_t end = line.rest.find(" exited with code "); end != kNowhere) {
      evidence_[line.rest.substr(0, end)].is_proven = true;
    }
    const std::optional<Match> match = MatchOf(line);
    if (!match) return;
    Evidence& evidence = evidence_[match->name];
    ++evidence.lines;
    if (!Trim(match->rest).empty()) {
      evidence.has_text = true;
      evidence.is_padded &= match->rest.starts_with(' ');
    }
    // Each result has a number, so a name stands before no header, rule or empty line among them.
    if (matches_.empty() || matches_.back().line + 1 != &line) ++blocks_;
    const bool has_digit = std::ranges::any_of(match->rest, IsDigit);
    evidence.is_proven |= evidence.last_block == blocks_ && evidence.last_had_digit != has_digit;
    evidence.last_block = blocks_;
    evidence.last_had_digit = has_digit;
    matches_.push_back(*match);
  }

  bool IsPrefix(std::string_view name, const Evidence& evidence) const {
    if (!evidence.has_text) return false;
    if (!shape_.needs_proof || evidence.is_proven) return true;
    // Compose numbers its containers. A bare word may be the group that all benchmarks are in.
    return evidence.lines == filled_lines_ &&
           (name.empty() || name.ends_with('>') || IsDigit(name.back()));
  }

  const PrefixShape& shape_;
  const RE2 pattern_;
  std::vector<LogLine>& lines_;
  std::vector<Match> matches_;
  std::map<std::string_view, Evidence> evidence_;
  size_t filled_lines_ = 0;
  size_t blocks_ = 0;  // Of lines in a row that have this shape.
};

}  // namespace

std::vector<LogStream> SplitLog(std::string_view text) {
  if (!MayHavePrefixes(text)) return {};
  LogLines log(text);
  size_t stream_count = 1;
  bool has_prefixes = false;
  for (const PrefixShape& shape : kPrefixShapes) {
    has_prefixes |= ShapeCutter(shape, log.lines()).Cut(stream_count);
  }
  if (!has_prefixes) return {};

  std::vector<LogStream> streams;
  std::vector<size_t> places(stream_count, kNowhere);
  for (const LogLine& line : log.lines()) {
    size_t& place = places[line.stream];
    if (place == kNowhere) {
      place = streams.size();
      streams.push_back({std::string(line.whole.substr(0, line.whole.size() - line.rest.size()))});
    }
    Append(streams[place].text, line.rest, '\n');
    streams[place].numbers.push_back(line.number);
  }
  return streams;
}

}  // namespace benchsieve::repair
