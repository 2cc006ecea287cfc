#include "query/lexer.h"

#include <charconv>

#include "text/diagnostic.h"
#include "text/unicode.h"

namespace benchsieve {
namespace {

bool EndsWord(std::string_view rest) {
  return rest.empty() || std::string_view("():@,").find(rest[0]) != std::string_view::npos ||
         IsUnicodeSpace(FirstCodePoint(rest).value);
}

// `-` and `*` are symbols only where a token starts.
bool StartsNoWord(std::string_view rest) {
  return EndsWord(rest) || rest[0] == '-' || rest[0] == '*';
}

// Removes one of Go's escapes, less its backslash, from `rest` and appends what it stands for.
bool TakeEscape(std::string_view& rest, std::string& out) {
  constexpr std::string_view kLetters = "abfnrtv\\\"";
  constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v\\\"";
  if (rest.empty()) return false;
  const char letter = rest[0];
  if (const size_t index = kLetters.find(letter); index != std::string_view::npos) {
    out += kMeanings[index];
    rest.remove_prefix(1);
    return true;
  }
  const bool unicode = letter == 'u' || letter == 'U';
  const bool octal = !unicode && letter != 'x';
  const size_t length = octal ? 3 : letter == 'x' ? 2 : letter == 'u' ? 4 : 8;
  if (!octal) rest.remove_prefix(1);
  if (rest.size() < length) return false;
  uint32_t value = 0;
  const char* const end = rest.data() + length;
  if (std::from_chars(rest.data(), end, value, octal ? 8 : 16).ptr != end) return false;
  rest.remove_prefix(length);
  if (!unicode) {
    out += static_cast<char>(value);
    return value <= 0xFF;
  }
  if (value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) return false;
  AppendUtf8(out, value);
  return true;
}

}  // namespace

absl::StatusOr<Token> Lexer::Peek(Expect expect) const {
  const std::string_view rest = SkipSpace(text_.substr(offset_));
  const size_t begin = text_.size() - rest.size();
  if (rest.empty()) return Token{Token::Kind::kEnd, "", begin, begin};
  if (StartsNoWord(rest)) return Token{Token::Kind::kSymbol, {rest[0]}, begin, begin + 1};
  if (rest[0] == '"') return QuotedWord(begin);
  if (rest[0] == '/' && expect == Expect::kValue) return Regexp(begin);
  return BareWord(begin);
}

absl::StatusOr<Token> Lexer::Next(Expect expect) {
  absl::StatusOr<Token> token = Peek(expect);
  if (token.ok()) offset_ = token->end;
  return token;
}

bool Lexer::Accept(char symbol) {
  const absl::StatusOr<Token> token = Peek();
  if (!token.ok() || !token->IsSymbol(symbol)) return false;
  offset_ = token->end;
  return true;
}

Token Lexer::BareWord(size_t begin) const {
  size_t end = begin;
  while (!EndsWord(text_.substr(end))) end += FirstCodePoint(text_.substr(end)).size;
  Token token = {Token::Kind::kWord, std::string(text_.substr(begin, end - begin)), begin, end};
  if (token.text == "AND") token.kind = Token::Kind::kAnd;
  if (token.text == "OR") token.kind = Token::Kind::kOr;
  return token;
}

absl::StatusOr<Token> Lexer::QuotedWord(size_t begin) const {
  std::string word;
  for (std::string_view rest = text_.substr(begin + 1); !rest.empty();) {
    const size_t offset = text_.size() - rest.size();
    const char next = rest[0];
    rest.remove_prefix(1);
    if (next == '"') return Token{Token::Kind::kWord, word, begin, offset + 1};
    if (next != '\\') {
      word += next;
    } else if (!TakeEscape(rest, word)) {
      return SyntaxError(offset, "bad escape sequence");
    }
  }
  return SyntaxError(begin, "missing end quote");
}

absl::StatusOr<Token> Lexer::Regexp(size_t begin) const {
  int brackets = 0;
  int parentheses = 0;
  for (size_t i = begin + 1; i < text_.size(); ++i) {
    const char next = text_[i];
    if (next == '/' && brackets == 0 && parentheses == 0) {
      if (!StartsNoWord(text_.substr(i + 1))) {
        return SyntaxError(i + 1, R"(text follows the regexp; write a slash inside one as \/)");
      }
      const std::string pattern(text_.substr(begin + 1, i - begin - 1));
      return Token{Token::Kind::kRegexp, pattern, begin, i + 1};
    }
    if (next == '\\') ++i;
    if (next == '[') ++brackets;
    if (next == ']' && brackets > 0) --brackets;
    if (next == '(' && brackets == 0) ++parentheses;
    if (next == ')' && brackets == 0) --parentheses;
  }
  return SyntaxError(begin, "missing \"/\" at the end of the regexp");
}

absl::Status Lexer::SyntaxError(size_t offset, std::string_view problem) const {
  const std::string before = Printable(text_.substr(0, offset));
  std::string indent;
  for (std::string_view rest = before; !rest.empty();) {
    indent += rest[0] == '\t' ? '\t' : ' ';
    rest.remove_prefix(FirstCodePoint(rest).size);
  }
  return Error("syntax error: %s\n    %s\n    %s^", problem, Printable(text_), indent);
}

}  // namespace benchsieve
