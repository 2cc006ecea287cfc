#include "query/query.h"

#include <algorithm>
#include <memory>

#include "query/lexer.h"
#include "re2/re2.h"
#include "record/unit.h"
#include "text/diagnostic.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace benchsieve {
namespace {

class QueryParser {
 public:
  explicit QueryParser(std::string_view text) : lexer_(text) {}

  absl::StatusOr<Query> Parse() {
    ASSIGN_OR_RETURN(Query query, ParseAny(0));
    ASSIGN_OR_RETURN(const Token end, lexer_.Next());
    if (end.kind == Token::Kind::kEnd) return query;
    return lexer_.SyntaxError(end.begin, Concat("unexpected ", Quoted(end.text)));
  }

 private:
  absl::StatusOr<Query> ParseAny(int depth) {
    Query any = {.kind = Query::Kind::kAny};
    do {
      ASSIGN_OR_RETURN(any.operands.emplace_back(), ParseAll(depth));
    } while (Accept(Token::Kind::kOr));
    return any;
  }

  absl::StatusOr<Query> ParseAll(int depth) {
    Query all;
    while (true) {
      ASSIGN_OR_RETURN(all.operands.emplace_back(), ParseTerm(depth));
      while (Accept(Token::Kind::kAnd)) {
      }
      ASSIGN_OR_RETURN(const Token next, lexer_.Peek());
      if (next.kind == Token::Kind::kEnd || next.kind == Token::Kind::kOr || next.IsSymbol(')')) {
        return all;
      }
    }
  }

  absl::StatusOr<Query> ParseTerm(int depth) {
    ASSIGN_OR_RETURN(const Token token, lexer_.Next());
    if (depth > kMaxQueryDepth) {
      return lexer_.SyntaxError(token.begin,
                                absl::StrFormat("nested deeper than %d levels", kMaxQueryDepth));
    }
    if (token.kind == Token::Kind::kWord) return ParseTest(token);
    if (token.IsSymbol('*')) return Query();
    if (token.IsSymbol('-')) {
      Query negation = {.kind = Query::Kind::kNot};
      ASSIGN_OR_RETURN(negation.operands.emplace_back(), ParseTerm(depth + 1));
      return negation;
    }
    if (!token.IsSymbol('(')) {
      return lexer_.SyntaxError(token.begin, "expected key:value, *, - or (");
    }
    ASSIGN_OR_RETURN(Query inner, ParseAny(depth + 1));
    if (!lexer_.Accept(')')) return lexer_.SyntaxError(token.begin, "this \"(\" is not closed");
    return inner;
  }

  absl::StatusOr<Query> ParseTest(const Token& word) {
    const Key key(word.text);
    if (!lexer_.Accept(':')) {
      return lexer_.SyntaxError(word.begin, "expected key:value, such as .name:Sort");
    }
    if (key.text.empty()) return lexer_.SyntaxError(word.begin, "the key is empty");
    if (key.kind == Key::Kind::kConfig) {
      return lexer_.SyntaxError(word.begin, ".config is only for projections; name one key");
    }
    if (!lexer_.Accept('(')) return ParseValue(key);

    Query any = {.kind = Query::Kind::kAny};
    do {
      ASSIGN_OR_RETURN(any.operands.emplace_back(), ParseValue(key));
    } while (Accept(Token::Kind::kOr));
    ASSIGN_OR_RETURN(const Token end, lexer_.Next(Lexer::Expect::kValue));
    if (!end.IsSymbol(')')) return lexer_.SyntaxError(end.begin, "expected OR or \")\"");
    return any;
  }

  absl::StatusOr<Query> ParseValue(const Key& key) {
    ASSIGN_OR_RETURN(const Token value, lexer_.Next(Lexer::Expect::kValue));
    if (value.kind == Token::Kind::kWord) return KeyIsOneOf(key, {value.text});
    if (value.kind != Token::Kind::kRegexp) {
      return lexer_.SyntaxError(value.begin, "expected a word, a \"quoted word\" or a /regexp/");
    }
    const auto regexp = std::make_shared<const RE2>(value.text, RE2::Quiet);
    if (!regexp->ok()) return lexer_.SyntaxError(value.begin, "bad regexp: " + regexp->error());
    return Query{
        .kind = Query::Kind::kTest, .key = key, .accepts = [regexp](std::string_view text) {
          return RE2::PartialMatch(ToValidUtf8(text), *regexp);
        }};
  }

  bool Accept(Token::Kind kind) {
    const absl::StatusOr<Token> next = lexer_.Peek();
    return next.ok() && next->kind == kind && lexer_.Next().ok();
  }

  Lexer lexer_;
};

}  // namespace

absl::StatusOr<Query> ParseQuery(std::string_view text) { return QueryParser(text).Parse(); }

Query KeyIsOneOf(Key key, std::vector<std::string> values) {
  Query query = {.kind = Query::Kind::kTest, .key = std::move(key), .words = values};
  query.accepts = [values = std::move(values)](std::string_view value) {
    return std::ranges::find(values, value) != values.end();
  };
  return query;
}

std::vector<std::string> KeysOf(const Query& query, std::vector<std::string> keys) {
  if (query.kind == Query::Kind::kTest) keys.push_back(query.key.text);
  for (const Query& operand : query.operands) keys = KeysOf(operand, std::move(keys));
  return keys;
}

bool Mentions(const Query& query, std::string_view key) {
  if (query.kind == Query::Kind::kTest) return query.key.text == key;
  return std::ranges::any_of(query.operands,
                             [&](const Query& operand) { return Mentions(operand, key); });
}

bool MayMatchUnit(const Query& query, std::string_view tidy_unit) {
  const std::function<bool(const Query&, bool)> may_be = [&](const Query& node, bool wanted) {
    if (node.kind == Query::Kind::kNot) return may_be(node.operands[0], !wanted);
    if (node.kind == Query::Kind::kTest) {
      if (node.key.kind != Key::Kind::kUnit) return true;
      if (node.accepts(tidy_unit)) return wanted;
      // A pattern may match some other spelling, and so may a word that is one.
      return !wanted || node.words.empty() ||
             std::ranges::any_of(
                 node.words, [&](const std::string& word) { return Tidy(word).text == tidy_unit; });
    }
    const auto may = [&](const Query& operand) { return may_be(operand, wanted); };
    return (node.kind == Query::Kind::kAll) == wanted ? std::ranges::all_of(node.operands, may)
                                                      : std::ranges::any_of(node.operands, may);
  };
  return may_be(query, true);
}

}  // namespace benchsieve
