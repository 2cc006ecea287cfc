#include "io/utf16.h"

#include <algorithm>

#include "text/unicode.h"

namespace benchsieve {
namespace {

using std::string_view_literals::operator""sv;

constexpr std::string_view kWord = "Benchmark";
constexpr std::string_view kWideWord = "B\0e\0n\0c\0h\0m\0a\0r\0k"sv;  // In either byte order.

absl::Status MixedEncodings(std::string_view path, int64_t line) {
  return Error(
      "%s:%d: the file mixes UTF-8 and UTF-16, as after >> in another shell; save each run to a "
      "file of its own",
      path, line);
}

bool IsAsciiText(char c) { return (c >= ' ' && c <= '~') || (c >= '\t' && c <= '\r'); }

class Utf16Source final : public Source {
 public:
  Utf16Source(std::unique_ptr<Source> wide, std::endian order, std::string path)
      : wide_(std::move(wide)), low_byte_(order == std::endian::big), path_(std::move(path)) {}

  absl::StatusOr<size_t> Read(std::span<char> buffer) override {
    while (state_.taken == state_.text.size() && !state_.ended) RETURN_IF_ERROR(Refill());
    const size_t count = state_.text.copy(buffer.data(), buffer.size(), state_.taken);
    state_.taken += count;
    return count;
  }

  absl::Status Rewind() override {
    state_ = {};
    return wide_->Rewind();
  }

 private:
  struct State {
    std::string bytes;  // Not yet decoded.
    std::string text;
    size_t taken = 0;  // Of `text`.
    int64_t line = 1;
    bool ended = false;
  };

  absl::Status Refill() {
    char chunk[size_t{1} << 15];
    ASSIGN_OR_RETURN(const size_t count, wide_->Read(chunk));
    std::string& bytes = state_.bytes;
    bytes.append(chunk, count);
    state_.ended = count == 0;
    state_.text.clear();
    state_.taken = 0;

    // The last bytes wait for the next chunk, which may complete the word or a surrogate pair.
    const size_t held = std::min(bytes.size(), state_.ended ? 1 : kWord.size());
    const size_t word = bytes.find(kWord);
    bytes.erase(0, DecodeUpTo(std::min(word, bytes.size() - held)));
    if (word != std::string::npos) return MixedEncodings(path_, state_.line);
    return absl::OkStatus();
  }

  // Returns how many bytes it took.
  size_t DecodeUpTo(size_t end) {
    size_t at = 0;
    for (; at < end; at += 2) {
      char32_t value = UnitAt(at);
      if (value < 0x80) {
        state_.text += static_cast<char>(value);
        state_.line += value == '\n';
        continue;
      }
      if (value >> 10 == 0x36 && at + 4 <= state_.bytes.size() && UnitAt(at + 2) >> 10 == 0x37) {
        at += 2;
        value = 0x10000 + ((value & 0x3FF) << 10 | (UnitAt(at) & 0x3FF));
      }
      AppendUtf8(state_.text, value >> 11 == 0x1B ? kReplacementCharacter : value);
    }
    return at;
  }

  char32_t UnitAt(size_t at) const {
    const auto byte = [&](size_t i) { return static_cast<unsigned char>(state_.bytes[at + i]); };
    return static_cast<char32_t>(byte(low_byte_) | byte(1 - low_byte_) << 8);
  }

  std::unique_ptr<Source> wide_;
  size_t low_byte_;  // Its place in a unit.
  std::string path_;
  State state_;
};

}  // namespace

std::optional<std::endian> Utf16OrderOf(std::string_view head) {
  if (head.starts_with("\xFF\xFE")) return std::endian::little;
  if (head.starts_with("\xFE\xFF")) return std::endian::big;
  // What starts as UTF-8 is read as that, whatever was appended to it.
  if (head.find('\0') == std::string_view::npos ||
      std::ranges::all_of(head.substr(0, 8), IsAsciiText)) {
    return std::nullopt;
  }
  if (const size_t word = head.find(kWideWord); word != std::string_view::npos) {
    return word % 2 == 0 ? std::endian::little : std::endian::big;
  }
  size_t units = 0, little = 0, big = 0;
  for (size_t at = 0; at + 1 < head.size(); at += 2) {
    units += head[at] != 0 || head[at + 1] != 0;
    little += IsAsciiText(head[at]) && head[at + 1] == 0;
    big += head[at] == 0 && IsAsciiText(head[at + 1]);
  }
  // One such unit is also where a run of zeros meets UTF-8.
  if (std::max(little, big) <= std::max<size_t>(units / 2, 1)) return std::nullopt;
  return little > big ? std::endian::little : std::endian::big;
}

std::unique_ptr<Source> DecodeUtf16(std::unique_ptr<Source> source, std::endian order,
                                    std::string path) {
  return std::make_unique<Utf16Source>(std::move(source), order, std::move(path));
}

absl::Status CheckNoUtf16(std::string_view line, std::string_view path, int64_t number) {
  const bool mixed =
      line.find('\0') != std::string_view::npos && line.find(kWideWord) != std::string_view::npos;
  return mixed ? MixedEncodings(path, number) : absl::OkStatus();
}

}  // namespace benchsieve
