// After a header come packets: three ints (length, kind, tag) and a body, with no padding.

#include <bit>
#include <map>

#include "exchange/sddf.h"
#include "exchange/sddf_records.h"

namespace benchsieve::exchange::sddf {
namespace {

enum Kind : uint8_t { kAttributes = 1, kDescriptor, kRecord, kCommand };

// After the mark: the header's length; the byte order, 1 for little-endian; five encodings, all 0;
// and the sizes of char, short, int, long, float, double and long double.
constexpr char kHeader[] = {'S', 'D', 'D', 'F', 'B', 19, 1, 0, 0, 0, 0, 0, 1, 2, 4, 8, 4, 8, 16};
enum HeaderByte : uint8_t {
  kLength = 5,
  kOrder,
  kEncodings,
  kCharSize = 12,
  kIntSize = 14,
  kFloatSize = 16,
  kDoubleSize
};

class BinaryParser {
 public:
  BinaryParser(std::string_view bytes, PacketSink& sink)
      : bytes_(bytes), rest_(bytes), sink_(sink) {}

  absl::Status Parse() {
    while (!rest_.empty()) {
      offset_ = bytes_.size() - rest_.size();
      // The header comes again where files were joined.
      RETURN_IF_ERROR(rest_.starts_with("SDDFB") ? ParseHeader() : ParsePacket());
    }
    return absl::OkStatus();
  }

  // Of the packet at hand.
  size_t offset() const { return offset_; }

 private:
  absl::StatusOr<std::string_view> Take(size_t size) {
    if (size > rest_.size()) return Error("the packet is cut off");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  absl::StatusOr<uint64_t> TakeBits(size_t size) {
    ASSIGN_OR_RETURN(const std::string_view bytes, Take(size));
    uint64_t bits = 0;
    for (size_t i = 0; i < size; ++i) {
      bits = bits << 8 | static_cast<unsigned char>(bytes[little_endian_ ? size - 1 - i : i]);
    }
    return bits;
  }

  absl::StatusOr<int64_t> TakeInt() {
    ASSIGN_OR_RETURN(const uint64_t bits, TakeBits(int_size_));
    return int_size_ == 4 ? static_cast<int32_t>(bits) : static_cast<int64_t>(bits);
  }

  absl::StatusOr<size_t> TakeSize() {
    ASSIGN_OR_RETURN(const int64_t size, TakeInt());
    if (size < 0) return Error("a size is negative");
    return static_cast<size_t>(size);
  }

  absl::StatusOr<std::string> TakeString() {
    ASSIGN_OR_RETURN(const size_t size, TakeSize());
    ASSIGN_OR_RETURN(const std::string_view text, Take(size));
    return std::string(text.substr(0, text.find('\0')));
  }

  absl::StatusOr<double> TakeNumber(Type type) {
    if (type == Type::kInt) {
      ASSIGN_OR_RETURN(const int64_t number, TakeInt());
      return static_cast<double>(number);
    }
    ASSIGN_OR_RETURN(const uint64_t bits, TakeBits(type == Type::kFloat ? 4 : 8));
    return type == Type::kFloat ? std::bit_cast<float>(static_cast<uint32_t>(bits))
                                : std::bit_cast<double>(bits);
  }

  absl::Status ParseHeader() {
    if (rest_.size() < sizeof kHeader) return Error("the header is cut off");
    const std::string_view header = *Take(sizeof kHeader);
    if (header[kLength] != kHeader[kLength] || (header[kOrder] & ~1) != 0)
      return Error("the header is of an unknown form");
    if (header.find_first_not_of('\0', kEncodings) < kCharSize) {
      return Error(
          "only two's complement, IEEE and ASCII are known, and the header names another encoding");
    }
    little_endian_ = header[kOrder] == 1;
    int_size_ = static_cast<unsigned char>(header[kIntSize]);
    if ((int_size_ != 4 && int_size_ != 8) || header[kCharSize] != 1 || header[kFloatSize] != 4 ||
        header[kDoubleSize] != 8) {
      return Error("the header gives an unknown size for a type");
    }
    return absl::OkStatus();
  }

  absl::Status ParsePacket() {
    ASSIGN_OR_RETURN(const size_t length, TakeSize());
    ASSIGN_OR_RETURN(const int64_t kind, TakeInt());
    ASSIGN_OR_RETURN(const int64_t tag, TakeInt());
    if (length < 3 * int_size_) return Error("the packet is shorter than its own header");
    ASSIGN_OR_RETURN(const std::string_view body, Take(length - 3 * int_size_));
    if (kind < kAttributes || kind > kCommand)
      return Error("the packet is of the unknown kind %d", kind);
    if (kind == kCommand) return absl::OkStatus();

    const std::string_view after = std::exchange(rest_, body);
    RETURN_IF_ERROR(kind == kAttributes   ? ParseAttributes(/*of_stream=*/true)
                      : kind == kDescriptor ? ParseDescriptor(tag)
                                          : ParseRecord(tag));
    if (!rest_.empty()) return Error("the packet is longer than its content");
    rest_ = after;
    return absl::OkStatus();
  }

  absl::Status ParseAttributes(bool of_stream) {
    ASSIGN_OR_RETURN(const size_t count, TakeSize());
    for (size_t i = 0; i < count; ++i) {
      ASSIGN_OR_RETURN(const std::string key, TakeString());
      ASSIGN_OR_RETURN(const std::string value, TakeString());
      if (of_stream) RETURN_IF_ERROR(sink_.OnAttribute(key, value));
    }
    return absl::OkStatus();
  }

  absl::Status ParseDescriptor(int64_t tag) {
    RecordType& type = types_[tag] = {.tag = tag};
    ASSIGN_OR_RETURN(type.name, TakeString());
    RETURN_IF_ERROR(ParseAttributes(/*of_stream=*/false));
    ASSIGN_OR_RETURN(const size_t count, TakeSize());
    for (size_t i = 0; i < count; ++i) {
      Field& field = type.fields.emplace_back();
      ASSIGN_OR_RETURN(field.name, TakeString());
      RETURN_IF_ERROR(ParseAttributes(/*of_stream=*/false));
      ASSIGN_OR_RETURN(const size_t code, TakeSize());
      if (code >= std::size(kTypeNames)) return Error("a field has the unknown type code %d", code);
      field.type = static_cast<Type>(code);
      ASSIGN_OR_RETURN(field.dimensions, TakeSize());
    }
    return absl::OkStatus();
  }

  absl::Status ParseRecord(int64_t tag) {
    const auto found = types_.find(tag);
    if (found == types_.end()) return Error("the record with tag %d has no descriptor", tag);
    std::vector<Value> values;
    for (const Field& field : found->second.fields)
      RETURN_IF_ERROR(ParseValue(field, values.emplace_back()));
    return sink_.OnRecord(found->second, values, 0);
  }

  absl::Status ParseValue(const Field& field, Value& value) {
    // More cells than this cannot be there, and holding to it keeps the product from overflowing.
    const size_t too_many = rest_.size() + 1;
    size_t cells = 1;
    size_t width = 1;
    for (size_t i = 0; i < field.dimensions; ++i) {
      ASSIGN_OR_RETURN(width, TakeSize());
      cells = width > 0 && cells > too_many / width ? too_many : cells * width;
    }
    if (field.type == Type::kChar) {
      ASSIGN_OR_RETURN(const std::string_view letters, Take(cells));
      value.texts = RowsOf(letters, width);
      return absl::OkStatus();
    }
    for (size_t i = 0; i < cells; ++i) {
      ASSIGN_OR_RETURN(value.numbers.emplace_back(), TakeNumber(field.type));
    }
    return absl::OkStatus();
  }

  std::string_view bytes_;
  std::string_view rest_;
  PacketSink& sink_;
  size_t offset_ = 0;
  bool little_endian_ = true;
  size_t int_size_ = 4;
  std::map<int64_t, RecordType> types_;
};

class BinaryWriter final : public PacketWriter {
 public:
  explicit BinaryWriter(Output& out) : out_(out) {}

  void Begin(std::string_view key, std::string_view value) override {
    out_.Write({kHeader, sizeof kHeader});
    PutInt(1);
    PutString(key);
    PutString(value);
    Send(kAttributes, 0);
  }

  void Describe(const RecordType& type) override {
    constexpr size_t kNoAttributes = 0;
    PutString(type.name);
    PutInt(kNoAttributes);
    PutInt(type.fields.size());
    for (const Field& field : type.fields) {
      PutString(field.name);
      for (const size_t number : {kNoAttributes, static_cast<size_t>(field.type), field.dimensions})
        PutInt(number);
    }
    Send(kDescriptor, type.tag);
  }

  void Record(const RecordType& type, const Value& values) override {
    for (const std::string& text : values.texts) PutString(text);
    for (const double number : values.numbers) PutBits(std::bit_cast<uint64_t>(number), 8);
    Send(kRecord, type.tag);
  }

 private:
  void PutBits(uint64_t bits, size_t size) {
    for (size_t i = 0; i < size; ++i) bytes_ += static_cast<char>(bits >> (8 * i));
  }

  void PutInt(size_t number) { PutBits(number, 4); }

  void PutString(std::string_view text) {
    PutInt(text.size());
    bytes_ += text;
  }

  // Writes what was put as the body of a packet.
  void Send(Kind kind, int64_t tag) {
    const std::string body = std::exchange(bytes_, {});
    for (const size_t number : {body.size() + 12, size_t{kind}, static_cast<size_t>(tag)})
      PutInt(number);
    out_.Write(std::exchange(bytes_, {}) + body);
  }

  Output& out_;
  std::string bytes_;
};

}  // namespace

std::vector<std::string> RowsOf(std::string_view cells, size_t width) {
  std::vector<std::string> rows;
  for (; !cells.empty(); cells.remove_prefix(width)) {
    const std::string_view row = cells.substr(0, width);
    rows.emplace_back(row.substr(0, row.find('\0')));
  }
  return rows;
}

absl::Status ParseBinary(std::string_view bytes, std::string_view path, PacketSink& sink) {
  BinaryParser parser(bytes, sink);
  const absl::Status status = parser.Parse();
  return status.ok() ? status
                     : Error("%s: %s at byte %d", path, MessageOf(status), parser.offset());
}

absl::Status WriteBinary(const RecordLog& log, Output& out) {
  BinaryWriter writer(out);
  return WriteRecords(log, writer);
}

}  // namespace benchsieve::exchange::sddf
