#include "formats/table/header.h"

#include <algorithm>
#include <optional>

#include "formats/common/lines.h"
#include "formats/table/header_unit.h"
#include "formats/table/header_words.h"
#include "record/unit.h"
#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::formats {
namespace {

using Topic = ColumnHeader::Topic;
using Spread = ColumnHeader::Spread;
using Words = std::vector<std::string>;

struct KnownHeader {
  std::string_view name;
  Topic topic;
};
constexpr KnownHeader kKnownHeaders[] = {
    {"", Topic::kUnnamed},   {"name", Topic::kName},     {"benchmark", Topic::kName},
    {"test", Topic::kName},  {"value", Topic::kValue},   {"unit", Topic::kUnit},
    {"units", Topic::kUnit}, {"metric", Topic::kMetric}, {"iterations", Topic::kIterations},
};

constexpr std::string_view kDateWords[] = {"date", "timestamp", "datetime"};
constexpr std::string_view kCountingWords[] = {"num", "number", "of",    "no",   "nr",
                                               "id",  "idx",    "index", "count"};
constexpr std::string_view kStatisticFillers[] = {"standard", "bound",   "rel", "relative",
                                                  "pct",      "percent", "of",  "the"};
constexpr std::string_view kBareUnits[] = {
    "ns", "us", "ms", "sec", "secs", "seconds", "milliseconds", "microseconds", "nanoseconds"};
constexpr std::string_view kCountedThings[] = {
    "tokens", "tok",    "req",     "reqs",   "requests", "queries", "items",  "rows",   "messages",
    "msgs",   "frames", "samples", "events", "iter",     "it",      "images", "records"};

bool HasAny(const Words& words, std::span<const std::string_view> wanted) {
  return std::ranges::any_of(words, [&](const std::string& word) { return IsAmong(word, wanted); });
}

Words Without(Words words, std::span<const std::string_view> unwanted) {
  std::erase_if(words, [&](const std::string& word) { return IsAmong(word, unwanted); });
  return words;
}

Words SubjectOf(Words words) {
  std::erase_if(words, [](const std::string& word) {
    return IsDigits(word) || word == "\u00B1" || IsAmong(word, kAverageWords) ||
           IsAmong(word, kDeviationWords) || IsAmong(word, kBoundWords) ||
           IsAmong(word, kStatisticFillers);
  });
  return words;
}

Spread SpreadOf(std::string_view text, const Words& words) {
  if (HasAny(words, kDeviationWords) || Contains(text, "\u00B1") || Contains(text, "+/-")) {
    return Spread::kDeviation;
  }
  return HasAny(words, kBoundWords) ? Spread::kBound : Spread::kNone;
}

std::optional<Topic> TopicOfRepetitions(const Words& words) {
  Words rest = Without(words, kCountingWords);
  if (rest.size() == 2 && rest[0] == "n") rest.erase(rest.begin());
  if (rest.size() == 2 && IsAmong(rest[0], kRepetitionWords) && IsDigits(rest[1])) {
    return Topic::kResult;
  }
  if (rest.size() != 1) return std::nullopt;
  const std::string_view word = rest[0];
  if (IsAmong(word, kRepetitionWords)) {
    return words.back() == "count" ? Topic::kRunCount : Topic::kRunNumber;
  }
  const bool is_plural =
      word.ends_with('s') && IsAmong(word.substr(0, word.size() - 1), kRepetitionWords);
  return is_plural || word == "cnt" ? std::optional(Topic::kRunCount) : std::nullopt;
}

bool NamesParameter(const Words& subject) {
  const Words words = Without(subject, kCountingWords);
  if (words.empty()) return false;
  const std::string& last = words.back();
  if (words.size() == 1) return IsAmong(last, kParameterWords);
  if (last == "size" || last == "length") return IsAmong(words[words.size() - 2], kInputWords);
  // `omp_threads` is one, but `time_4_threads` and `time per thread` are results.
  return words.size() == 2 && last.size() > 1 && IsAmong(last, kParameterWords) &&
         !IsAmong(words[0], kDurationWords) && !IsAmong(words[0], kRateWords);
}

bool NamesResult(const Words& words, const Words& subject) {
  if (HasAny(words, kBareUnits)) return true;
  if (subject.empty()) return HasAny(words, kAverageWords) && words != Words{"p"};
  return IsResultWord(subject.back());
}

Topic TopicOf(const ColumnHeader& header, const Words& words) {
  if (!words.empty() && IsAmong(words.back(), kDateWords)) return Topic::kDate;
  const Words& subject = header.subject;
  if (header.HasKnownUnit()) {
    const bool is_size = header.known_unit == "B";
    const bool may_be_setting =
        !subject.empty() && (IsAmong(subject.back(), kSettingWords) ||
                             (is_size && IsAmong(subject.back(), kInputWords)));
    return may_be_setting ? Topic::kSettingOrResult : Topic::kResult;
  }
  if (const std::optional<Topic> topic = TopicOfRepetitions(words)) return *topic;
  if (words == Words{"bytes"}) return Topic::kSettingOrResult;
  // Digits would make it one of several results, as in `2 threads`.
  if (NamesParameter(subject) && std::ranges::none_of(words, IsDigits)) return Topic::kParameter;
  if (!header.unit.empty() && !subject.empty() && IsAmong(subject.back(), kSettingWords))
    return Topic::kSettingOrResult;
  return !header.unit.empty() || NamesResult(words, subject) ? Topic::kResult : Topic::kUnknown;
}

}  // namespace

void ColumnHeader::SetUnit(std::string_view written) {
  unit = written;
  const std::string name = ParseUnit(unit).name;
  const bool is_known = IsTime(name) || IsRate(name) || CountsBytes(name) || name.ends_with("/op");
  known_unit = is_known ? name : "";
}

bool ColumnHeader::IsPlainResult() const {
  return unit.empty() && topic == Topic::kResult &&
         std::ranges::all_of(subject, [](const std::string& word) {
           return IsAmong(word, kDurationWords) || word == "score";
         });
}

std::string_view ColumnHeader::DirectionOfSubject() const {
  if (subject.empty() || spread == Spread::kDeviation) return "";
  const std::string& word = subject.back();
  if (IsRate(word) || word.ends_with("bps") || word == "throughput" || word == "bandwidth") {
    // More errors in a second are not better.
    const bool is_good = std::ranges::all_of(subject, [](const std::string& counted) {
      return UsualDirection(counted + "/s") == Direction::kHigher;
    });
    return is_good ? "better=higher" : "";
  }
  // Before `user` or `real` may stand anything, as in `requests per user`.
  const bool is_duration = IsAmong(word, kDurationWords) &&
                           (word.ends_with("time") || word == "latency" || word == "duration");
  return is_duration && std::ranges::count(subject, "per") == 0 ? "better=lower" : "";
}

bool ColumnHeader::IsIdentifier() const {
  // With another word, as in `jaccard index`, it may be a result.
  return label == "index" || label == "#" ||
         (!subject.empty() && IsAmong(subject.back(), kIdentifierWords));
}

ColumnHeader ParseColumnHeader(std::string_view text) {
  ColumnHeader header = {.label = LowerCase(text)};
  if (const KnownHeader* known = FindByName(kKnownHeaders, header.label)) {
    header.topic = known->topic;
    return header;
  }
  Words words = HeaderWords(text);
  if (const std::optional<UnitHeader> split =
          Contains(text, "+/-") ? std::nullopt : SplitUnitHeader(text)) {
    header.label = LowerCase(split->label);
    header.SetUnit(split->unit);
    // The brackets of `time (stddev)` hold no unit.
    const Words of_unit = HeaderWords(header.unit);
    const bool is_statistic = !header.HasKnownUnit() && SpreadOf("", of_unit) != Spread::kNone &&
                              SubjectOf(of_unit).empty();
    if (!is_statistic) words = HeaderWords(split->label);
    const bool ends_in_seconds = (header.unit == "s" || header.unit == "sec") &&
                                 !text.ends_with(')') && !text.ends_with(']') && !words.empty();
    header.may_be_rate = ends_in_seconds && (IsAmong(words.back(), kCountedThings) ||
                                             IsAmong(words.back(), kRateWords));
  }
  header.spread = SpreadOf(text, words);
  header.subject = SubjectOf(words);
  header.topic = TopicOf(header, words);
  return header;
}

}  // namespace benchsieve::formats
