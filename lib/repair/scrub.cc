#include "repair/scrub.h"

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "benchfmt/line.h"
#include "io/utf16.h"
#include "repair/line_search.h"
#include "text/strings.h"

namespace benchsieve::repair {
namespace {

constexpr char kEscape = '\x1b';
constexpr char kNoBreakSpace[] = "\xC2\xA0";

// The length of the escape sequence at the start of `text`, or 0 if it is none. `has_end` is
// cleared once no end of a string is left in the line, so that the line is searched once.
size_t EscapeLength(std::string_view text, bool& has_end) {
  if (text.size() < 3) return 0;
  if (text.substr(1, 2) == "(B") return 3;
  if (text[1] == '[') {
    size_t end = 2;
    while (end < text.size() && text[end] >= ' ' && text[end] <= '?') ++end;
    return end < text.size() && text[end] >= '@' && text[end] <= '~' ? end + 1 : 0;
  }
  if (text[1] != ']' && text[1] != '_') return 0;
  for (size_t end = 2; has_end && end < text.size(); ++end) {
    if (text[end] == '\a' || (text[end] == '\\' && text[end - 1] == kEscape)) return end + 1;
  }
  has_end = false;
  return 0;
}

std::string_view WithoutEscapes(std::string_view line, std::string& storage) {
  if (line.find(kEscape) == kNowhere) return line;
  storage.clear();
  bool has_end = true;
  for (size_t at; (at = line.find(kEscape)) != kNowhere;) {
    const size_t length = EscapeLength(line.substr(at), has_end);
    storage += line.substr(0, length == 0 ? at + 1 : at);
    line.remove_prefix(at + std::max<size_t>(length, 1));
  }
  return storage += line;
}

std::string_view WithoutLeadingMarks(std::string_view line) {
  while (ConsumePrefix(line, kByteOrderMark) || ConsumePrefix(line, {"\0", 1})) continue;
  return line;
}

bool HasNoBreakSpaceAfterKey(std::string_view line) {
  const size_t colon = line.find(':');
  return colon != kNowhere && line.substr(colon + 1).starts_with(kNoBreakSpace) &&
         IsConfigKey(line.substr(0, colon));
}

// Web pages and chats pad columns with no-break spaces. One between digits groups thousands, and
// stays.
void ReplaceNoBreakSpaces(std::string& text) {
  if (text.find(kNoBreakSpace) == kNowhere) return;
  size_t size = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const bool is_padding = std::string_view(text).substr(at).starts_with(kNoBreakSpace) &&
                            !(size > 0 && IsDigit(text[size - 1]) && IsDigit(text[at + 2]));
    text[size++] = is_padding ? ' ' : text[at];
    if (is_padding) ++at;
  }
  text.resize(size);
}

}  // namespace

std::string_view Scrubbed(std::string_view line, std::string& storage) {
  line = WithoutLeadingMarks(WithoutEscapes(line, storage));
  while (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

bool NeedsScrubbing(std::string_view line) {
  for (const char c : {kEscape, '\r', '\0'}) {
    if (line.find(c) != kNowhere) return true;
  }
  return line.starts_with(kByteOrderMark) || HasNoBreakSpaceAfterKey(line);
}

void Scrubber::Add(const TextLine& line) {
  TextLine rest = line.With(Scrubbed(line.text, storage_));
  rest.unterminated &= !line.text.ends_with('\r');
  if (rest.text.find('\r') == kNowhere || IsResult(rest.text)) return Pass(rest);

  const bool has_line_feeds = line.number > 1 || !line.unterminated;
  for (size_t end; (end = rest.text.find('\r')) != kNowhere;) {
    Pass({.text = rest.text.substr(0, end),
          .number = line.number,
          .overwritten = has_line_feeds,
          .redrawn = rest.redrawn});
    rest.text = WithoutLeadingMarks(rest.text.substr(end + 1));
    rest.redrawn = has_line_feeds;
  }
  Pass(rest);
}

void Scrubber::Pass(TextLine line) {
  if (!HasNoBreakSpaceAfterKey(line.text)) return next_.Add(line);
  next_.Add(line.With(absl::StrReplaceAll(std::string(line.text), {{kNoBreakSpace, " "}})));
}

absl::Status ScrubInto(Source& source, std::string_view path, LineSink& sink) {
  Scrubber scrubber(sink);
  RETURN_IF_ERROR(ForEachLine(source, path, [&](const TextLine& line) { scrubber.Add(line); }));
  scrubber.Flush();
  return absl::OkStatus();
}

absl::StatusOr<std::string> ScrubText(std::string text, std::string_view path) {
  if (text.find('\n') == kNowhere) std::ranges::replace(text, '\r', '\n');
  std::string storage;
  size_t size = 0;  // No line grows, so they move down in place.
  int64_t number = 0;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find('\n', start), text.size());
    const std::string_view raw(text.data() + start, end - start);
    RETURN_IF_ERROR(CheckNoUtf16(raw, path, ++number));
    const std::string_view line = Scrubbed(raw, storage);
    std::char_traits<char>::move(text.data() + size, line.data(), line.size());
    size += line.size();
    if (end < text.size()) text[size++] = '\n';
    start = end + 1;
  }
  text.resize(size);
  ReplaceNoBreakSpaces(text);
  return text;
}

}  // namespace benchsieve::repair
