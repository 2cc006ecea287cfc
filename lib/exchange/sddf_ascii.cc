//   file       = ["SDDFA"] {attributes | descriptor | record | command}
//   attributes = "/*" {"*" STRING [STRING]} "*/" ";;"
//   descriptor = "#" TAG ":" STRING "{" {type STRING {"[]"} ";"} "}" ";;"
//   record     = STRING "{" value {"," value} "}" ";;"
//   value      = NUMBER | STRING | "'" BYTE "'" | "[" SIZE "]" {"[" SIZE "]"} "{" [cell {"," cell}]
//   "}" command    = "%" TAG [":"] ";;"

#include <algorithm>
#include <map>

#include "exchange/sddf.h"
#include "exchange/sddf_records.h"
#include "text/diagnostic.h"
#include "text/number/format.h"
#include "text/number/parse.h"
#include "text/strings.h"

namespace benchsieve::exchange::sddf {
namespace {

class AsciiParser {
 public:
  AsciiParser(std::string_view text, PacketSink& sink) : rest_(text), sink_(sink) {}

  absl::Status Parse() {
    ConsumePrefix(rest_, "\xEF\xBB\xBF");
    while (SkipSpace(), !rest_.empty()) {
      // It comes again where files were joined.
      if (Accept("SDDFA")) continue;
      RETURN_IF_ERROR(ParsePacket());
      RETURN_IF_ERROR(Expect(";;"));
    }
    return absl::OkStatus();
  }

  int64_t line() const { return line_; }

 private:
  std::string_view Take(size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    line_ += std::ranges::count(taken, '\n');
    return taken;
  }

  void SkipSpace() {
    do {
      Take(rest_.size() - TrimLeft(rest_).size());
    } while (rest_.starts_with("//") && !Take(rest_.find('\n')).empty());
  }

  bool Sees(std::string_view token) {
    SkipSpace();
    return rest_.starts_with(token);
  }

  bool Accept(std::string_view token) { return Sees(token) && ConsumePrefix(rest_, token); }

  absl::Status Expected(std::string_view what) const {
    if (rest_.empty()) return Error("the file ends where %s should follow; is it cut off?", what);
    return Error("expected %s, but found %s", what,
                 Quoted(Shortened(rest_.substr(0, rest_.find('\n')), 20)));
  }

  absl::Status Expect(std::string_view token) {
    return Accept(token) ? absl::OkStatus() : Expected(Quoted(token));
  }

  std::string_view PeekWord() {
    SkipSpace();
    return rest_.substr(0, rest_.find_first_of(" \t\r\n,;:{}[]\"/"));
  }

  absl::StatusOr<double> ParseNumber() {
    const std::string_view word = PeekWord();
    // C prints a sign on NaN.
    const ParsedNumber<double> number = ParseFloat(word == "-nan" ? "nan" : word);
    if (!number.ok()) return Expected("a number");
    Take(word.size());
    return number.value;
  }

  absl::StatusOr<int64_t> ParseCount(std::string_view what) {
    const std::string_view word = PeekWord();
    const ParsedNumber<int64_t> number = ParseInteger(word);
    if (!number.ok() || number.value < 0) return Expected(what);
    Take(word.size());
    return number.value;
  }

  absl::StatusOr<std::string> ParseString() {
    if (!Accept("\"")) return Expected("a string");
    const size_t end = rest_.find('"');
    if (end == std::string_view::npos) return Error("this string has no end; is the file cut off?");
    return std::string(Take(end + 1).substr(0, end));
  }

  absl::Status ParsePacket() {
    if (Accept("/*")) return ParseAttributes();
    if (Accept("#")) return ParseDescriptor();
    if (Sees("\"")) return ParseRecord();
    if (!Accept("%")) return Expected("attributes, a descriptor or a record");
    RETURN_IF_ERROR(ParseCount("a tag").status());
    Accept(":");
    return absl::OkStatus();
  }

  absl::Status ParseAttributes() {
    while (!Accept("*/")) {
      RETURN_IF_ERROR(Expect("*"));
      if (!Sees("\"")) continue;
      ASSIGN_OR_RETURN(const std::string key, ParseString());
      if (!Sees("\"")) continue;
      ASSIGN_OR_RETURN(const std::string value, ParseString());
      RETURN_IF_ERROR(sink_.OnAttribute(key, value));
    }
    return absl::OkStatus();
  }

  absl::Status ParseDescriptor() {
    RecordType type;
    ASSIGN_OR_RETURN(type.tag, ParseCount("a tag"));
    RETURN_IF_ERROR(Expect(":"));
    ASSIGN_OR_RETURN(type.name, ParseString());
    RETURN_IF_ERROR(Expect("{"));
    while (!Accept("}")) {
      const std::string_view word = PeekWord();
      const auto known = std::ranges::find(kTypeNames, word == "long" ? "int" : word);
      if (known == std::end(kTypeNames)) return Expected("char, int, long, float or double");
      Take(word.size());
      Field& field = type.fields.emplace_back(Field{.type = static_cast<Type>(known - kTypeNames)});
      ASSIGN_OR_RETURN(field.name, ParseString());
      for (; Accept("["); ++field.dimensions) RETURN_IF_ERROR(Expect("]"));
      RETURN_IF_ERROR(Expect(";"));
    }
    types_[type.name] = type;
    return absl::OkStatus();
  }

  absl::Status ParseRecord() {
    const int64_t first_line = line_;
    ASSIGN_OR_RETURN(const std::string name, ParseString());
    const auto found = types_.find(name);
    if (found == types_.end()) return Error("the record %s has no descriptor", Quoted(name));
    const RecordType& type = found->second;
    const auto wrong_count = [&](std::string_view how) {
      return Error("the record %s has %s values than the %d of its descriptor", Quoted(name), how,
                   type.fields.size());
    };
    RETURN_IF_ERROR(Expect("{"));
    std::vector<Value> values(type.fields.size());
    for (size_t i = 0; i < values.size(); ++i) {
      if (Sees("}")) return wrong_count("fewer");
      if (i > 0) RETURN_IF_ERROR(Expect(","));
      RETURN_IF_ERROR(ParseValue(type.fields[i], values[i]));
    }
    if (Sees(",")) return wrong_count("more");
    RETURN_IF_ERROR(Expect("}"));
    return sink_.OnRecord(type, values, first_line);
  }

  absl::Status ParseValue(const Field& field, Value& value) {
    const bool is_text = field.type == Type::kChar;
    std::string letters;
    if (field.dimensions == 0 || (is_text && Sees("\""))) {
      RETURN_IF_ERROR(ParseCell(field, value, letters));
      if (!letters.empty()) value.texts = RowsOf(letters, 1);
      return absl::OkStatus();
    }
    double rows = 1;  // Of the last dimension. A double cannot overflow.
    int64_t width = 1;
    for (size_t i = 0; i < field.dimensions; ++i) {
      rows *= static_cast<double>(width);
      RETURN_IF_ERROR(Expect("["));
      ASSIGN_OR_RETURN(width, ParseCount("a size"));
      RETURN_IF_ERROR(Expect("]"));
    }
    RETURN_IF_ERROR(Expect("{"));
    if (!(is_text && field.dimensions == 1 && AcceptCountedString(width, value)) && !Sees("}")) {
      do {
        RETURN_IF_ERROR(ParseCell(field, value, letters));
      } while (Accept(","));
    }
    RETURN_IF_ERROR(Expect("}"));

    const size_t found = value.texts.size() + value.numbers.size() + letters.size();
    const double wanted = value.texts.empty() ? rows * static_cast<double>(width) : rows;
    if (static_cast<double>(found) != wanted || (!value.texts.empty() && !letters.empty())) {
      return Error("%s has %s, but its size calls for %s", Quoted(field.name),
                   Counted(found, "cell"), FormatPlain(wanted));
    }
    if (!letters.empty()) value.texts = RowsOf(letters, static_cast<size_t>(width));
    return absl::OkStatus();
  }

  absl::Status ParseCell(const Field& field, Value& value, std::string& letters) {
    if (field.type != Type::kChar) {
      ASSIGN_OR_RETURN(value.numbers.emplace_back(), ParseNumber());
    } else if (Sees("'") && rest_.size() > 2 && rest_[2] == '\'') {
      letters += Take(3)[1];
    } else {
      ASSIGN_OR_RETURN(value.texts.emplace_back(), ParseString());
    }
    return absl::OkStatus();
  }

  // PVM prints quotes in a string raw, so only its size, which counts a NUL, tells where it ends.
  bool AcceptCountedString(int64_t size, Value& value) {
    const auto end = static_cast<size_t>(size);
    if (!Sees("\"") || end == 0 || end >= rest_.size() || rest_[end] != '"' ||
        !TrimLeft(rest_.substr(end + 1)).starts_with('}')) {
      return false;
    }
    value.texts.emplace_back(Take(end + 1).substr(1, end - 1));
    return true;
  }

  std::string_view rest_;
  PacketSink& sink_;
  int64_t line_ = 1;
  std::map<std::string, RecordType> types_;
};

class AsciiWriter final : public PacketWriter {
 public:
  explicit AsciiWriter(Output& out) : out_(out) {}

  void Begin(std::string_view key, std::string_view value) override {
    out_.Write(Concat("SDDFA\n/*\n * \"", key, "\" \"", value, "\"\n */ ;;\n"));
  }

  void Describe(const RecordType& type) override {
    std::string line = absl::StrFormat("#%d: \"%s\" {", type.tag, type.name);
    for (const Field& field : type.fields) {
      Append(line, ' ', kTypeNames[static_cast<size_t>(field.type)], " \"", field.name,
             field.dimensions > 0 ? "\"[];" : "\";");
    }
    out_.Write(line + " };;\n");
  }

  void Record(const RecordType& type, const Value& values) override {
    std::vector<std::string> cells;
    cells.reserve(type.fields.size());
    for (const std::string& text : values.texts) {
      cells.push_back(absl::StrFormat("[%d] { \"%s\" }", text.size() + 1, text));
    }
    for (const double number : values.numbers) cells.push_back(FormatPlain(number));
    out_.Write(Concat('"', type.name, "\" { ", Join(cells, ", "), " };;\n"));
  }

 private:
  Output& out_;
};

}  // namespace

absl::Status ParseAscii(std::string_view text, std::string_view path, PacketSink& sink) {
  AsciiParser parser(text, sink);
  const absl::Status status = parser.Parse();
  return status.ok() ? status : Error("%s:%d: %s", path, parser.line(), MessageOf(status));
}

absl::Status WriteAscii(const RecordLog& log, Output& out) {
  AsciiWriter writer(out);
  return WriteRecords(log, writer);
}

}  // namespace benchsieve::exchange::sddf
