#include "repair/prefix.h"

#include <algorithm>

#include "text/diagnostic.h"
#include "text/strings.h"

namespace benchsieve::repair {
namespace {

// No scrubbed line has these.
constexpr char kTimeMark = '\n';
constexpr char kSpacesMark = '\r';

size_t DigitsAt(std::string_view text, size_t at) {
  size_t end = at;
  while (end < text.size() && IsDigit(text[end])) ++end;
  return end - at;
}

// The length of the time stamp that `text` starts with, or 0: two or more groups of digits.
size_t TimeStampLength(std::string_view text) {
  constexpr std::string_view kJoints = "-:./,T";
  const size_t first = DigitsAt(text, 0);
  size_t end = first;
  while (end > 0 && end + 1 < text.size() && kJoints.find(text[end]) != std::string_view::npos &&
         IsDigit(text[end + 1])) {
    end += 1 + DigitsAt(text, end + 1);
  }
  return end > first ? end : 0;
}

size_t SpacesLength(std::string_view text) {
  return std::min(text.find_first_not_of(' '), text.size());
}

}  // namespace

Prefix::Prefix(std::string_view front)
    : example_(front.substr(0, front.find_last_not_of('.') + 1)) {
  const std::string_view whole = example_;
  std::string_view inner = Trim(whole);
  const size_t leading = whole.size() - TrimLeft(whole).size();
  const std::string_view trailing = whole.substr(leading + inner.size());
  pattern_ = whole.substr(0, leading);
  while (!inner.empty()) {
    size_t length = TimeStampLength(inner);
    if (length > 0) {
      pattern_ += kTimeMark;
    } else if ((length = SpacesLength(inner)) > 0) {
      pattern_ += kSpacesMark;
    } else {
      length = std::max<size_t>(DigitsAt(inner, 0), 1);
      pattern_ += inner.substr(0, length);
    }
    inner.remove_prefix(length);
  }
  pattern_ += trailing;
}

std::optional<std::string_view> Prefix::CutFrom(std::string_view line) const {
  for (const char expected : pattern_) {
    const size_t length = expected == kTimeMark     ? TimeStampLength(line)
                          : expected == kSpacesMark ? SpacesLength(line)
                                                    : size_t{line.starts_with(expected)};
    if (length == 0) return std::nullopt;
    line.remove_prefix(length);
  }
  return line;
}

void CommonPrefix::Offer(const Prefix& prefix, int64_t line) {
  if (!first_) {
    first_ = prefix;
    first_line_ = line;
  } else if (!second_ && prefix != *first_) {
    second_ = prefix;
    second_line_ = line;
  }
}

absl::Status CommonPrefix::Check(std::string_view path) const {
  if (!first_ || !second_) return absl::OkStatus();
  return DifferentPrefixes(path, {first_->example(), first_line_},
                           {second_->example(), second_line_});
}

absl::Status DifferentPrefixes(std::string_view path, PrefixAtLine first, PrefixAtLine second) {
  return Error(
      "%s:%d: results stand behind different prefixes, %s here and %s on line %d; keep the lines "
      "of one, for example with grep",
      path, second.line, Quoted(second.prefix), Quoted(first.prefix), first.line);
}

}  // namespace benchsieve::repair
