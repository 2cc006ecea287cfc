// An SDDF stream is a series of packets: attributes, record types and records. These are the
// interfaces that its ASCII and binary forms share.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/status.h"

namespace benchsieve::exchange::sddf {

// These are the codes of the binary form.
enum class Type : uint8_t { kChar, kInt, kFloat, kDouble };

constexpr std::string_view kTypeNames[] = {"char", "int", "float", "double"};

struct Field {
  std::string name;
  Type type = Type::kDouble;
  size_t dimensions = 0;  // It is 0 for a single value, 1 for a list, and so on.
};

struct RecordType {
  int64_t tag = 0;
  std::string name;
  std::vector<Field> fields;
};

// The value of one field: the rows of a `char` field, or else the cells in row order.
struct Value {
  std::vector<std::string> texts;
  std::vector<double> numbers;
};

// Takes a stream's packets. The parser adds the place to an error.
class PacketSink {
 public:
  virtual ~PacketSink() = default;

  virtual absl::Status OnAttribute(std::string_view key, std::string_view value) = 0;
  // `line` is 0 in the binary form.
  virtual absl::Status OnRecord(const RecordType& type, std::span<const Value> values,
                                int64_t line) = 0;
};

absl::Status ParseAscii(std::string_view text, std::string_view path, PacketSink& sink);
absl::Status ParseBinary(std::string_view bytes, std::string_view path, PacketSink& sink);

// Writes a stream. It knows only `char[]` and `double` fields.
// REQUIRES: no text has a quote or a control character.
class PacketWriter {
 public:
  virtual ~PacketWriter() = default;

  // Starts the stream.
  virtual void Begin(std::string_view attribute_key, std::string_view attribute_value) = 0;
  virtual void Describe(const RecordType& type) = 0;
  // REQUIRES: the type's texts come before its numbers.
  virtual void Record(const RecordType& type, const Value& values) = 0;
};

// Cuts cells into rows of `width`, and each row at its first NUL.
std::vector<std::string> RowsOf(std::string_view cells, size_t width);

}  // namespace benchsieve::exchange::sddf
