// Splits the text of a query or a projection into tokens, and words their syntax errors.
#pragma once

#include <string>
#include <string_view>

#include "text/status.h"

namespace benchsieve {

struct Token {
  enum class Kind { kEnd, kWord, kRegexp, kAnd, kOr, kSymbol };

  bool IsSymbol(char symbol) const { return kind == Kind::kSymbol && text[0] == symbol; }

  Kind kind = Kind::kEnd;
  std::string text;  // Without quotes, escapes or slashes.
  size_t begin = 0;
  size_t end = 0;
};

// Cuts a query or a projection into tokens. The text must outlive it.
class Lexer {
 public:
  // A `/` starts a regexp in a value, and a word elsewhere.
  enum class Expect { kKey, kValue };

  explicit Lexer(std::string_view text) : text_(text) {}

  absl::StatusOr<Token> Peek(Expect expect = Expect::kKey) const;
  absl::StatusOr<Token> Next(Expect expect = Expect::kKey);

  // Moves past the next token if it is this symbol.
  bool Accept(char symbol);

  // `syntax error: PROBLEM`, then the text with a caret under the byte at `offset`.
  absl::Status SyntaxError(size_t offset, std::string_view problem) const;

 private:
  Token BareWord(size_t begin) const;
  absl::StatusOr<Token> QuotedWord(size_t begin) const;
  absl::StatusOr<Token> Regexp(size_t begin) const;

  std::string_view text_;
  size_t offset_ = 0;
};

}  // namespace benchsieve
