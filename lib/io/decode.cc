#include "io/decode.h"

#include "io/unpack.h"
#include "io/utf16.h"

namespace benchsieve {
namespace {

using std::string_view_literals::operator""sv;

constexpr size_t kHeadBytes = 4096;

// A download may pack again what was packed already.
constexpr int kMostLayers = 2;

struct RefusedFormat {
  std::string_view mark;
  size_t offset;
  std::string_view what;
  std::string_view way_out;
  std::string_view start = {};  // What must stand first too, if text could spell the mark.
};

constexpr RefusedFormat kRefused[] = {
    {"\xFD\x37zXZ\0"sv, 0, "packed with xz", "pipe it through 'xz -dc'"},
    {"1AY&SY", 4, "packed with bzip2", "pipe it through 'bzip2 -dc'", "BZh"},
    {"\x17rE8P\x90", 4, "packed with bzip2", "pipe it through 'bzip2 -dc'", "BZh"},  // Of no bytes.
    {"\x04\x22\x4D\x18", 0, "packed with lz4", "pipe it through 'lz4 -dc'"},
    {"PK\3\4", 0, "a zip archive", "unzip it and name its files"},
    {"PK\5\6", 0, "a zip archive", "unzip it and name its files"},
    {"ustar\0"sv, 257, "a tar archive", "extract it and name its files"},
    {"ustar  \0"sv, 257, "a tar archive", "extract it and name its files"},
    {"\xFF\xFE\0\0"sv, 0, "UTF-32", "save it as UTF-8"},
    {"\0\0\xFE\xFF"sv, 0, "UTF-32", "save it as UTF-8"},
};

absl::Status CheckNotRefused(std::string_view head, const std::string& path) {
  for (const RefusedFormat& kind : kRefused) {
    if (!head.starts_with(kind.start) || head.size() <= kind.offset) continue;
    if (head.substr(kind.offset).starts_with(kind.mark)) {
      return Error("%s: the file is %s, which is not read; %s", path, kind.what, kind.way_out);
    }
  }
  return absl::OkStatus();
}

class ByteOrderMarkSkipper final : public Source {
 public:
  explicit ByteOrderMarkSkipper(std::unique_ptr<Source> text) : text_(std::move(text)) {}

  absl::StatusOr<size_t> Read(std::span<char> buffer) override {
    while (to_skip_ > 0) {
      char mark[kByteOrderMark.size()];
      ASSIGN_OR_RETURN(const size_t count, text_->Read({mark, to_skip_}));
      if (count == 0) return count;
      to_skip_ -= count;
    }
    return text_->Read(buffer);
  }

  absl::Status Rewind() override {
    to_skip_ = kByteOrderMark.size();
    return text_->Rewind();
  }

 private:
  std::unique_ptr<Source> text_;
  size_t to_skip_ = kByteOrderMark.size();
};

}  // namespace

absl::StatusOr<std::unique_ptr<Source>> Decode(std::unique_ptr<Source> source,
                                               const std::string& path) {
  ASSIGN_OR_RETURN(std::string head, PeekHead(*source, kHeadBytes));
  for (int layers = 0; const std::optional<Packing> packing = PackingOf(head); ++layers) {
    if (layers == kMostLayers) {
      return Error("%s: packed more than %d times over; unpack it first", path, kMostLayers);
    }
    source = Unpack(std::move(source), *packing, path);
    ASSIGN_OR_RETURN(head, PeekHead(*source, kHeadBytes));
  }
  // Binary SDDF can hold any bytes, and so look like anything.
  if (head.starts_with("SDDFB")) return source;
  RETURN_IF_ERROR(CheckNotRefused(head, path));
  if (const std::optional<std::endian> order = Utf16OrderOf(head)) {
    source = DecodeUtf16(std::move(source), *order, path);
    ASSIGN_OR_RETURN(head, PeekHead(*source, kByteOrderMark.size()));
  }
  if (head.starts_with(kByteOrderMark))
    source = std::make_unique<ByteOrderMarkSkipper>(std::move(source));
  return source;
}

}  // namespace benchsieve
