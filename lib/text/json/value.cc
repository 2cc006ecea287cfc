#include "text/json/value.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "text/diagnostic.h"
#include "text/json/flat_object.h"
#include "text/json/rapidjson.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve {
namespace {

using Kind = JsonValue::Kind;

// In the order of Kind.
constexpr std::string_view kKindNames[] = {"missing",  "null",     "true or false", "a number",
                                           "a string", "an array", "an object"};

std::optional<double> NumberSpelled(std::string_view spelling) {
  if (spelling == "-NaN") return std::nan("");
  const ParsedNumber<double> number = ParseFloat(spelling);
  return number.ok() ? std::optional(number.value) : std::nullopt;
}

std::string_view CauseOf(rapidjson::ParseErrorCode code) {
  switch (code) {
    case rapidjson::kParseErrorObjectMissName:
      return "expected a member's name in double quotes";
    case rapidjson::kParseErrorObjectMissColon:
      return "expected a colon";
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket:
      return "expected a comma or }";
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket:
      return "expected a comma or ]";
    case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
    case rapidjson::kParseErrorStringUnicodeSurrogateInvalid:
    case rapidjson::kParseErrorStringEscapeInvalid:
    case rapidjson::kParseErrorStringInvalidEncoding:
    case rapidjson::kParseErrorStringMissQuotationMark:
      return "a string holds a bad escape or a control character";
    case rapidjson::kParseErrorNumberTooBig:
    case rapidjson::kParseErrorNumberMissFraction:
    case rapidjson::kParseErrorNumberMissExponent:
    case rapidjson::kParseErrorTermination:
      return "a number is malformed or too large";
    default:
      return "expected a value";
  }
}

}  // namespace

// RapidJSON's handler concept. Values wait on one stack until their container ends, so that each
// container is allocated once, at its final size.
class JsonTreeBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonTreeBuilder> {
 public:
  JsonTreeBuilder(rapidjson::MemoryStream& stream, size_t start, const JsonStreaming& streaming)
      : stream_(stream), start_(start), streaming_(streaming) {
    flat_.content_ = JsonValue::Items();
  }

  bool Null() { return Push(Kind::kNull, "null"); }
  bool Bool(bool value) { return Push(Kind::kBool, value ? "true" : "false"); }
  bool String(const char* text, size_t size, bool) { return Push(Kind::kString, {text, size}); }

  bool RawNumber(const char* text, size_t size, bool) {
    const std::string_view spelling(text, size);
    const bool plain = size < 300 && std::ranges::none_of(spelling, [](char c) { return c > '9'; });
    return (plain || NumberSpelled(spelling)) && Push(Kind::kNumber, spelling);
  }

  bool Key(const char* text, size_t size, bool) {
    // The value that follows fills the rest of this entry.
    stack_.emplace_back().key_.append(text, size);
    has_key_ = true;
    return true;
  }

  bool StartObject() {
    Open(Kind::kObject);
    is_flat_ = IsStreamed() && ReadFlatMembers();
    return !too_deep();
  }

  bool StartArray() { return Open(Kind::kArray); }
  bool EndArray(size_t) { return Close(); }

  bool EndObject(size_t) {
    const bool streamed = IsStreamed();
    Close();
    if (streamed) {
      streaming_.take(std::exchange(is_flat_, false) ? flat_ : stack_.back());
      stack_.pop_back();
    }
    return true;
  }

  bool too_deep() const { return open_.size() > kMaxJsonDepth; }
  JsonValue TakeRoot() { return std::move(stack_.front()); }

 private:
  // Of the innermost open container.
  bool IsStreamed() const {
    return streaming_.take && open_.size() == 3 && stack_[open_[1]].is_array() &&
           stack_[open_[1]].key_ == streaming_.key;
  }

  // If this succeeds, RapidJSON goes on at the closing brace, and so sees an empty object.
  bool ReadFlatMembers() {
    const std::optional<size_t> end = ScanFlatObject({stream_.src_, stream_.end_}, members_);
    if (!end) return false;
    stream_.src_ += *end;
    flat_.kind_ = Kind::kObject;
    flat_.offset_ = stack_.back().offset_;
    JsonValue::Items& items = std::get<JsonValue::Items>(flat_.content_);
    items.resize(members_.size());
    for (size_t i = 0; i < members_.size(); ++i) {
      const auto& [key, text, kind] = members_[i];
      JsonValue& member = items[i];
      if (member.key_ != key) member.key_ = key;
      if (std::string& own = std::get<std::string>(member.content_); own != text) own = text;
      member.kind_ = kind;
      member.offset_ = OffsetAt(text.data() - stream_.begin_);
    }
    return true;
  }

  // No input is so large that this would be cut.
  uint32_t OffsetAt(size_t in_stream) const { return static_cast<uint32_t>(start_ + in_stream); }

  bool Open(Kind kind) {
    Push(kind, "");
    open_.push_back(stack_.size() - 1);
    return !too_deep();
  }

  bool Close() {
    const auto first = stack_.begin() + static_cast<ptrdiff_t>(open_.back()) + 1;
    first[-1].content_.emplace<JsonValue::Items>(std::make_move_iterator(first),
                                                 std::make_move_iterator(stack_.end()));
    stack_.erase(first, stack_.end());
    open_.pop_back();
    return true;
  }

  bool Push(Kind kind, std::string_view text) {
    JsonValue& value = std::exchange(has_key_, false) ? stack_.back() : stack_.emplace_back();
    value.kind_ = kind;
    value.offset_ = OffsetAt(stream_.Tell() - 1);
    std::get<std::string>(value.content_).append(text);
    return true;
  }

  rapidjson::MemoryStream& stream_;
  size_t start_;
  const JsonStreaming& streaming_;
  std::vector<size_t> open_;  // Where the containers that have not ended are on the stack.
  bool has_key_ = false;
  std::vector<JsonValue> stack_;
  bool is_flat_ = false;  // The open object is in `flat_`, whose storage serves row after row.
  JsonValue flat_;
  std::vector<FlatMember> members_;
};

const std::string& JsonValue::text() const {
  static const std::string none;
  const std::string* text = std::get_if<std::string>(&content_);
  return text != nullptr ? *text : none;
}

std::optional<bool> JsonValue::AsBool() const {
  return kind_ == Kind::kBool ? std::optional(text() == "true") : std::nullopt;
}

std::optional<double> JsonValue::AsNumber() const {
  return is_number() ? NumberSpelled(text()) : std::nullopt;
}

std::optional<int64_t> JsonValue::AsInteger() const {
  if (!is_number()) return std::nullopt;
  if (const ParsedNumber<int64_t> integer = ParseInteger(text()); integer.ok())
    return integer.value;
  const double number = AsNumber().value_or(0.5);
  if (std::abs(number) >= 0x1p63 || number != std::floor(number)) return std::nullopt;
  return static_cast<int64_t>(number);
}

std::optional<std::string_view> JsonValue::AsString() const {
  return is_string() ? std::optional<std::string_view>(text()) : std::nullopt;
}

const JsonValue& JsonValue::operator[](std::string_view key) const {
  static const JsonValue missing;
  if (!is_object()) return missing;
  const std::span<const JsonValue> members = items();
  const auto found = std::ranges::find(members.rbegin(), members.rend(), key, &JsonValue::key_);
  return found == members.rend() ? missing : *found;
}

absl::StatusOr<const JsonValue*> JsonValue::At(std::string_view key, Kind kind) const {
  const JsonValue& member = (*this)[key];
  if (member.kind_ == kind) return &member;
  return Error("%s should be %s, but is %s", Quoted(key), kKindNames[static_cast<size_t>(kind)],
               kKindNames[static_cast<size_t>(member.kind_)]);
}

absl::StatusOr<double> JsonValue::NumberAt(std::string_view key) const {
  ASSIGN_OR_RETURN(const JsonValue* member, At(key, Kind::kNumber));
  return member->AsNumber().value_or(0);
}

absl::StatusOr<std::string_view> JsonValue::StringAt(std::string_view key) const {
  ASSIGN_OR_RETURN(const JsonValue* member, At(key, Kind::kString));
  return std::string_view(member->text());
}

absl::StatusOr<std::span<const JsonValue>> JsonValue::ArrayAt(std::string_view key) const {
  ASSIGN_OR_RETURN(const JsonValue* member, At(key, Kind::kArray));
  return member->items();
}

JsonPrefix ParseJsonPrefix(std::string_view text, size_t offset, const JsonStreaming& streaming) {
  // The builder's limit on depth is what makes the recursive parser safe.
  constexpr unsigned kFlags = rapidjson::kParseNanAndInfFlag | rapidjson::kParseStopWhenDoneFlag |
                              rapidjson::kParseNumbersAsStringsFlag;
  offset = std::min(offset, text.size());
  rapidjson::MemoryStream stream(text.data() + offset, text.size() - offset);
  JsonTreeBuilder builder(stream, offset, streaming);
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<kFlags>(stream, builder);
  if (!result.IsError()) return {.value = builder.TakeRoot(), .end = offset + stream.Tell()};

  JsonPrefix failure = {.end = offset + result.Offset()};
  if (builder.too_deep()) {
    failure.error = absl::StrFormat("nested deeper than the limit of %d", kMaxJsonDepth);
  } else if (result.Code() != rapidjson::kParseErrorTermination &&
             offset + stream.Tell() == text.size()) {
    failure.error = "the text ends too soon";
  } else {
    failure.error = CauseOf(result.Code());
  }
  return failure;
}

absl::StatusOr<JsonValue> ParseJson(std::string_view text, std::string_view path) {
  JsonPrefix parsed = ParseJsonPrefix(text, text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  if (parsed.ok()) {
    const std::string_view rest = TrimLeft(text.substr(parsed.end));
    if (rest.empty()) return std::move(parsed.value);
    parsed = {.end = text.size() - rest.size(), .error = "more follows the end of the document"};
  }
  return Error("%s:%d: invalid JSON: %s", path, LineAtOffset(text, parsed.end), parsed.error);
}

int64_t LineAtOffset(std::string_view text, size_t offset) {
  if (offset >= text.size() && !text.empty()) offset = text.size() - 1;
  return 1 + std::ranges::count(text.substr(0, offset), '\n');
}

}  // namespace benchsieve
