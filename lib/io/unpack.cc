#include "io/unpack.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <vector>

namespace benchsieve {
namespace {

// One library's way to unpack.
class Codec {
 public:
  Codec() = default;
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  virtual ~Codec() = default;

  // Takes bytes off `in`, and returns how many it wrote to `out`. An error has only the cause.
  virtual absl::StatusOr<size_t> Step(std::string_view& in, std::span<char> out) = 0;

  // True if the input may end here.
  bool between_members() const { return between_members_; }

 protected:
  bool between_members_ = true;
};

class GzipCodec final : public Codec {
 public:
  GzipCodec() { inflateInit2(&stream_, MAX_WBITS + 16); }  // 16 asks for gzip's header.
  ~GzipCodec() override { inflateEnd(&stream_); }

  absl::StatusOr<size_t> Step(std::string_view& in, std::span<char> out) override {
    if (between_members_) {
      // Some writers pad a file with zeros.
      in.remove_prefix(std::min(in.find_first_not_of('\0'), in.size()));
      if (in.empty()) return 0;
      inflateReset(&stream_);
    }
    const auto room = static_cast<uInt>(std::min<size_t>(out.size(), 1 << 30));
    stream_.next_in = reinterpret_cast<const Bytef*>(in.data());
    stream_.avail_in = static_cast<uInt>(in.size());
    stream_.next_out = reinterpret_cast<Bytef*>(out.data());
    stream_.avail_out = room;
    const int code = inflate(&stream_, Z_NO_FLUSH);
    if (code != Z_OK && code != Z_STREAM_END && code != Z_BUF_ERROR) {
      return Error("%s", stream_.msg != nullptr ? stream_.msg : zError(code));
    }
    between_members_ = code == Z_STREAM_END;
    in.remove_prefix(in.size() - stream_.avail_in);
    return room - stream_.avail_out;
  }

 private:
  z_stream stream_ = {};
};

class ZstdCodec final : public Codec {
 public:
  ~ZstdCodec() override { ZSTD_freeDStream(stream_); }

  absl::StatusOr<size_t> Step(std::string_view& in, std::span<char> out) override {
    if (between_members_ && in.empty()) return 0;
    ZSTD_inBuffer from = {in.data(), in.size(), 0};
    ZSTD_outBuffer to = {out.data(), out.size(), 0};
    const size_t code = ZSTD_decompressStream(stream_, &to, &from);
    if (ZSTD_isError(code) != 0) return Error("%s", ZSTD_getErrorName(code));
    between_members_ = code == 0;
    in.remove_prefix(from.pos);
    return to.pos;
  }

 private:
  ZSTD_DStream* stream_ = ZSTD_createDStream();
};

class UnpackedSource final : public Source {
 public:
  UnpackedSource(std::unique_ptr<Source> packed, Packing packing, std::string path,
                 UnpackLimit limit)
      : packed_(std::move(packed)), packing_(packing), path_(std::move(path)), limit_(limit) {
    Start();
  }

  absl::StatusOr<size_t> Read(std::span<char> buffer) override {
    if (!outlook_ && IsPast(limit_.bytes / 128)) outlook_ = LookAhead();
    if (outlook_) RETURN_IF_ERROR(*outlook_);
    return Next(buffer);
  }

  absl::Status Rewind() override {
    Start();
    return packed_->Rewind();
  }

 private:
  void Start() {
    if (packing_ == Packing::kGzip) {
      codec_ = std::make_unique<GzipCodec>();
    } else {
      codec_ = std::make_unique<ZstdCodec>();
    }
    pending_ = {};
    packed_size_ = unpacked_size_ = 0;
  }

  absl::StatusOr<size_t> Next(std::span<char> buffer) {
    while (true) {
      const absl::StatusOr<size_t> count = codec_->Step(pending_, buffer);
      if (!count.ok()) {
        return Error("%s: cannot unpack the %s data (%s); if it is damaged, get the file again",
                     path_, name(), MessageOf(count.status()));
      }
      if (*count > 0) return Counted(*count);
      if (!pending_.empty()) continue;
      ASSIGN_OR_RETURN(const size_t more, packed_->Read(storage_));
      pending_ = {storage_.data(), more};
      packed_size_ += more;
      if (more > 0) continue;
      if (codec_->between_members()) return 0;
      return Error("%s: the %s data is cut short; get the whole file", path_, name());
    }
  }

  // Unpacking alone is far quicker than parsing, and keeps nothing. So a file that is on its way
  // past the limit is unpacked to its end, and then again up to here.
  absl::Status LookAhead() {
    const uint64_t here = unpacked_size_;
    std::vector<char> scratch(size_t{128} << 10);
    for (size_t count = 1; count > 0;) {
      ASSIGN_OR_RETURN(count, Next(scratch));
    }
    RETURN_IF_ERROR(Rewind());
    for (size_t count = 1; count > 0 && unpacked_size_ < here;) {
      scratch.resize(std::min<uint64_t>(scratch.size(), here - unpacked_size_));
      ASSIGN_OR_RETURN(count, Next(scratch));
    }
    return absl::OkStatus();
  }

  bool IsPast(uint64_t bytes) const {
    return unpacked_size_ > bytes && unpacked_size_ > limit_.times_packed_size * FileBytesRead();
  }

  // Of the outermost layer, or the limits of two layers would multiply.
  uint64_t FileBytesRead() const {
    const auto* outer = dynamic_cast<const UnpackedSource*>(packed_.get());
    return outer != nullptr ? outer->FileBytesRead() : packed_size_;
  }

  absl::StatusOr<size_t> Counted(size_t count) {
    unpacked_size_ += count;
    if (!IsPast(limit_.bytes)) return count;
    return Error(
        "%s: unpacks past the limit of %d MiB and %d times its size; if that is meant, pipe it "
        "through '%s -dc'",
        path_, limit_.bytes >> 20, limit_.times_packed_size, name());
  }

  std::string_view name() const { return packing_ == Packing::kGzip ? "gzip" : "zstd"; }

  std::unique_ptr<Source> packed_;
  Packing packing_;
  std::string path_;
  UnpackLimit limit_;
  std::unique_ptr<Codec> codec_;
  std::vector<char> storage_ = std::vector<char>(size_t{64} << 10);
  std::string_view pending_;  // What the codec has not taken of `storage_`.
  uint64_t packed_size_ = 0;
  uint64_t unpacked_size_ = 0;
  std::optional<absl::Status> outlook_;  // What LookAhead found.
};

}  // namespace

std::optional<Packing> PackingOf(std::string_view head) {
  if (head.starts_with("\x1F\x8B")) return Packing::kGzip;
  // pzstd starts with a frame that is there to be skipped.
  const bool skippable =
      head.size() >= 4 && (head[0] & 0xF0) == 0x50 && head.substr(1, 3) == "\x2A\x4D\x18";
  if (skippable || head.starts_with("\x28\xB5\x2F\xFD")) return Packing::kZstd;
  return std::nullopt;
}

std::unique_ptr<Source> Unpack(std::unique_ptr<Source> packed, Packing packing, std::string path,
                               UnpackLimit limit) {
  return std::make_unique<UnpackedSource>(std::move(packed), packing, std::move(path), limit);
}

}  // namespace benchsieve
