#include "io/utf16.h"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <type_traits>

#include "io/descriptor.h"
#include "text/unicode.h"

namespace benchsieve {
namespace {

using std::string_view_literals::operator""sv;

constexpr size_t kUnitBytes = 2;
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
      : wide_(std::move(wide)), order_(order), path_(std::move(path)) {}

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

  absl::Status OpenConverter() {
    iconv_t converter = iconv_open("UTF-8", order_ == std::endian::big ? "UTF-16BE" : "UTF-16LE");
    if (reinterpret_cast<intptr_t>(converter) == -1) {
      return ErrnoError(path_, "load the C library's converter from UTF-16");
    }
    converter_.reset(converter);
    return absl::OkStatus();
  }

  absl::Status Refill() {
    if (converter_ == nullptr) RETURN_IF_ERROR(OpenConverter());
    char chunk[size_t{1} << 15];
    ASSIGN_OR_RETURN(const size_t count, wide_->Read(chunk));
    std::string& bytes = state_.bytes;
    bytes.append(chunk, count);
    state_.ended = count == 0;
    state_.text.clear();
    state_.taken = 0;

    // The last bytes wait for the next chunk, which may complete the word.
    const size_t held = state_.ended ? 0 : std::min(bytes.size(), kWord.size());
    const size_t word = bytes.find(kWord);
    bytes.erase(0, Convert(std::span(bytes).first(std::min(word, bytes.size() - held))));
    state_.line += std::ranges::count(state_.text, '\n');
    if (word != std::string::npos) return MixedEncodings(path_, state_.line);
    return absl::OkStatus();
  }

  // Appends `wide` to the text, and returns how many of its bytes that took.
  size_t Convert(std::span<char> wide) {
    char* in = wide.data();
    for (size_t in_left = wide.size(); in_left >= kUnitBytes;) {
      char converted[size_t{1} << 16];
      char* out = converted;
      size_t room = sizeof converted;
      const int error = iconv(converter_.get(), &in, &in_left, &out, &room) == SIZE_MAX ? errno : 0;
      state_.text.append(converted, out);
      if (error == 0 || error == E2BIG) continue;
      if (error == EINVAL && (!state_.ended || in_left < kUnitBytes)) break;
      // This is half a surrogate pair, and no later chunk can complete it.
      AppendUtf8(state_.text, kReplacementCharacter);
      in += kUnitBytes;
      in_left -= kUnitBytes;
    }
    return static_cast<size_t>(in - wide.data());
  }

  std::unique_ptr<Source> wide_;
  std::endian order_;
  std::string path_;
  std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter_ = {nullptr,
                                                                                  iconv_close};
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
