#include "query/projection.h"

#include <algorithm>

#include "query/lexer.h"
#include "record/name.h"
#include "text/diagnostic.h"

namespace benchsieve {
namespace {

absl::Status ParseListedValues(Lexer& lexer, Field& field) {
  while (true) {
    ASSIGN_OR_RETURN(const Token token, lexer.Next());
    if (token.kind == Token::Kind::kWord) {
      field.listed_values.push_back(token.text);
    } else if (field.listed_values.empty()) {
      return lexer.SyntaxError(token.begin, "expected a value");
    } else if (token.IsSymbol(')')) {
      return absl::OkStatus();
    } else {
      return lexer.SyntaxError(token.begin, "expected a value or \")\"; spaces separate values");
    }
  }
}

absl::Status ParseOrder(Lexer& lexer, Field& field) {
  ASSIGN_OR_RETURN(const Token token, lexer.Next());
  if (token.IsSymbol('(')) {
    if (field.key.kind == Key::Kind::kConfig) {
      return lexer.SyntaxError(token.begin, ".config is many keys, and takes no list of values");
    }
    return ParseListedValues(lexer, field);
  }
  field.order = FindByName(AllOrders(), token.text);
  if (field.order != nullptr) return absl::OkStatus();
  return lexer.SyntaxError(
      token.begin, absl::StrFormat("unknown order %s; use %s, or list values as in @(a b)",
                                   Quoted(token.text), ListAlternatives(NamesOf(AllOrders()))));
}

absl::StatusOr<Field> ParseField(Lexer& lexer) {
  ASSIGN_OR_RETURN(const Token word, lexer.Next());
  if (word.kind != Token::Kind::kWord || word.text.empty()) {
    return lexer.SyntaxError(word.begin, "expected a key, such as .name, /size or goos");
  }
  Field field = {.key = Key(word.text)};
  if (field.key.kind == Key::Kind::kUnit) {
    return lexer.SyntaxError(word.begin, ".unit is only for queries; each unit has its own table");
  }
  if (lexer.Accept('@')) RETURN_IF_ERROR(ParseOrder(lexer, field));
  return field;
}

}  // namespace

void Field::Sort(std::vector<std::string_view>& values) const {
  if (listed_values.empty()) return order->sort(values);
  // A value that is listed twice takes its last place. One that is not listed, as when `.fullname`
  // has lost pieces, ranks with the first.
  std::ranges::sort(values, {}, [this](std::string_view value) {
    const auto found = std::find(listed_values.rbegin(), listed_values.rend(), value);
    return std::pair(std::max<ptrdiff_t>(listed_values.rend() - found, 1), value);
  });
}

absl::StatusOr<Projection> ParseProjection(std::string_view text) {
  Lexer lexer(text);
  Projection projection;
  while (true) {
    ASSIGN_OR_RETURN(const Token next, lexer.Peek());
    if (next.kind == Token::Kind::kEnd) return projection;
    if (!projection.empty()) lexer.Accept(',');
    ASSIGN_OR_RETURN(projection.emplace_back(), ParseField(lexer));
  }
}

absl::Status AddSettingKeys(std::string_view text, std::vector<std::string>& keys,
                            std::string_view hint_for_cores) {
  ASSIGN_OR_RETURN(const Projection fields, ParseProjection(text));
  for (const Field& field : fields) {
    const Key& key = field.key;
    if (key.kind != Key::Kind::kSetting) {
      const bool is_cores = key.text.substr(1) == kGomaxprocs;
      return Error("%s is no configuration key%s", key.text, is_cores ? hint_for_cores : "");
    }
    keys.push_back(key.text);
  }
  return absl::OkStatus();
}

}  // namespace benchsieve
