#include "extract/search/log_text.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "io/utf16.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve::extract {
namespace {

constexpr char kEscape = '\x1B';

// This runs before the text is cut into blocks, or a progress bar drawn with CRs would be one
// endless line.
class LineFeedsOnly final : public Source {
 public:
  explicit LineFeedsOnly(Source& source) : source_(source) {}

  absl::StatusOr<size_t> Read(std::span<char> buffer) override {
    while (true) {
      ASSIGN_OR_RETURN(const size_t count, source_.Read(buffer));
      if (count == 0) return count;
      if (const size_t kept = Translate(buffer.first(count)); kept > 0) return kept;
    }
  }

  absl::Status Rewind() override {
    after_return_ = false;
    return source_.Rewind();
  }

 private:
  size_t Translate(std::span<char> bytes) {
    std::string_view rest(bytes.data(), bytes.size());
    char* out = bytes.data();
    while (!rest.empty()) {
      if (std::exchange(after_return_, false)) ConsumePrefix(rest, "\n");
      const size_t plain = std::min(rest.find('\r'), rest.size());
      if (out != rest.data()) std::memmove(out, rest.data(), plain);
      out += plain;
      rest.remove_prefix(plain);
      after_return_ = ConsumePrefix(rest, "\r");
      if (after_return_) *out++ = '\n';
    }
    return out - bytes.data();
  }

  Source& source_;
  bool after_return_ = false;
};

// The offset of the next NUL, escape or byte outside ASCII, or the size of the text.
size_t NextUnusual(std::string_view text, size_t offset) {
  using Bytes = signed char __attribute__((vector_size(16)));
  for (; offset + 2 * sizeof(Bytes) <= text.size(); offset += 2 * sizeof(Bytes)) {
    Bytes a, b;
    std::memcpy(&a, text.data() + offset, sizeof a);
    std::memcpy(&b, text.data() + offset + sizeof a, sizeof b);
    const auto usual = (a > 0) & (b > 0) & ~((a == kEscape) | (b == kEscape));
    uint64_t words[2];
    std::memcpy(words, &usual, sizeof words);
    if (~(words[0] & words[1]) != 0) break;
  }
  while (offset < text.size() && static_cast<signed char>(text[offset]) > 0 &&
         text[offset] != kEscape) {
    ++offset;
  }
  return offset;
}

// The size of the terminal escape that `text` starts with, or 0 if that is none or is not closed.
size_t EscapeSize(std::string_view text) {
  if (text.starts_with("\x1B(B")) return 3;
  if (text.starts_with("\x1B[")) {
    size_t end = 2;
    while (end < text.size() && text[end] >= ' ' && text[end] <= '?') ++end;
    return end < text.size() && text[end] >= '@' && text[end] <= '~' ? end + 1 : 0;
  }
  if (!text.starts_with("\x1B]") && !text.starts_with("\x1B_")) return 0;
  const size_t end = std::min(text.find_first_of("\a\n\x1B", 2), text.size());
  if (text.substr(end).starts_with('\a')) return end + 1;
  return text.substr(end).starts_with("\x1B\\") ? end + 2 : 0;
}

}  // namespace

LogText::LogText(Source& source, Options options)
    : keeps_escapes_(options.keeps_escapes),
      line_feeds_only_(std::make_unique<LineFeedsOnly>(source)),
      reader_(*line_feeds_only_, options.block_size) {}

bool LogText::Next() {
  if (!reader_.Next(block_)) return false;
  text_ = block_.text();
  if (block_.unterminated()) text_.remove_suffix(1);
  Clean();
  return true;
}

// Copies the block only if something in it changes.
void LogText::Clean() {
  cleaned_.clear();
  size_t done = 0;
  for (size_t at = NextUnusual(text_, 0); at < text_.size(); at = NextUnusual(text_, at)) {
    const std::string_view rest = text_.substr(at);
    const CodePoint next = FirstCodePoint(rest);
    const bool starts_line =
        at > done ? text_[at - 1] == '\n' : cleaned_.empty() || cleaned_.back() == '\n';
    size_t dropped = keeps_escapes_ ? 0 : EscapeSize(rest);
    if (!next.valid() || (starts_line && (next.value == 0 || rest.starts_with(kByteOrderMark)))) {
      dropped = next.size;
    }
    if (dropped > 0) {
      cleaned_ += text_.substr(done, at - done);
      if (!next.valid()) AppendUtf8(cleaned_, kReplacementCharacter);
      done = at + dropped;
    }
    at += std::max(dropped, next.size);
  }
  if (done > 0) text_ = cleaned_.append(text_.substr(done));
}

}  // namespace benchsieve::extract
