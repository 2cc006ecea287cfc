#include "text/diagnostic.h"

#include <algorithm>
#include <numeric>

#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve {
namespace {

// Insertions, deletions, replacements and swaps of neighbours each count as one edit.
size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> two_back(b.size() + 1), previous(b.size() + 1), current(b.size() + 1);
  std::iota(current.begin(), current.end(), size_t{0});
  for (size_t i = 1; i <= a.size(); ++i) {
    two_back.swap(previous);
    previous.swap(current);
    current[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t replace = previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      current[j] = std::min({replace, previous[j] + 1, current[j - 1] + 1});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        current[j] = std::min(current[j], two_back[j - 2] + 1);
      }
    }
  }
  return current.back();
}

}  // namespace

std::string Diagnostic::ToString() const {
  if (path.empty()) return message;
  if (line == 0) return Concat(path, ": ", message);
  return Concat(path, ":", std::to_string(line), ": ", message);
}

std::string Printable(std::string_view text, bool keep_line_feeds) {
  constexpr std::string_view kHexDigits = "0123456789abcdef";
  std::string printable;
  while (!text.empty()) {
    const CodePoint next = FirstCodePoint(text);
    const bool control = next.value < 0x20 || (next.value >= 0x7F && next.value < 0xA0);
    const bool harmless = next.value == '\t' || (next.value == '\n' && keep_line_feeds);
    if (next.valid() && (!control || harmless)) {
      printable += text.substr(0, next.size);
    } else {
      for (const char byte : text.substr(0, next.size)) {
        Append(printable, "\\x", kHexDigits[byte >> 4 & 15], kHexDigits[byte & 15]);
      }
    }
    text.remove_prefix(next.size);
  }
  return printable;
}

std::string Shortened(std::string_view text, size_t most_bytes) {
  size_t end = 0;
  while (end < std::min(text.size(), most_bytes)) end += FirstCodePoint(text.substr(end)).size;
  return Concat(text.substr(0, end), end < text.size() ? "..." : "");
}

std::string Quoted(std::string_view text) {
  return Concat('"', Printable(Shortened(text, 160)), '"');
}

std::string_view NearestWord(std::string_view word, std::span<const std::string_view> candidates) {
  std::string_view nearest;
  size_t least = std::clamp<size_t>(word.size() / 3, 1, 4) + 1;
  for (const std::string_view candidate : candidates) {
    if (word.size() > candidate.size() + least) continue;
    const bool abbreviates = word.size() >= 3 && candidate.starts_with(word);
    const size_t distance =
        abbreviates || EqualsIgnoringCase(word, candidate) ? 1 : EditDistance(word, candidate);
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string DidYouMean(std::string_view word, std::span<const std::string_view> candidates) {
  const std::string_view nearest = NearestWord(word, candidates);
  return nearest.empty() ? "" : Concat("; did you mean ", nearest, "?");
}

std::string ListAlternatives(std::span<const std::string_view> words) {
  if (words.size() < 2) return Join(words, "");
  return Concat(Join(words.first(words.size() - 1), ", "), " or ", words.back());
}

std::string Counted(size_t count, std::string_view noun) {
  return Concat(std::to_string(count), " ", noun, count == 1 ? "" : "s");
}

}  // namespace benchsieve
