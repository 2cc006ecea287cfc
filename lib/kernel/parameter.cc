#include "kernel/parameter.h"

#include <algorithm>

#include "expr/functions.h"
#include "expr/identifier.h"
#include "text/unicode.h"
#include "text/unknown_word.h"

namespace benchsieve::kernel {
namespace {

using Kind = Parameter::Kind;

// Removes the first word and the blanks around it.
std::string_view TakeWord(std::string_view& text) {
  text = TrimLeft(text);
  const std::string_view word(text.begin(), std::ranges::find_if_not(text, expr::IsWordCharacter));
  text = TrimLeft(text.substr(word.size()));
  return word;
}

absl::StatusOr<std::vector<expr::Expression>> TakeFormulas(std::string_view& text) {
  std::vector<expr::Expression> formulas;
  do {
    ASSIGN_OR_RETURN(expr::Expression formula,
                     expr::Expression::ParsePrefix(text, expr::ExperimentFunctions()));
    formulas.push_back(std::move(formula));
    text = TrimLeft(text);
  } while (ConsumePrefix(text, ","));
  return formulas;
}

absl::Status ExpectEnd(std::string_view text) {
  return text.empty() ? absl::OkStatus() : Error("unexpected %s", Quoted(text));
}

// Reads what follows the opening bracket: `n, n] spd fresh`.
absl::Status ParseOperand(std::string_view text, Parameter& parameter) {
  parameter.kind = Kind::kOperand;
  ASSIGN_OR_RETURN(parameter.shape, TakeFormulas(text));
  if (parameter.shape.size() > 2 || !ConsumePrefix(text, "]")) {
    return Error("a shape is [rows] or [rows, cols]; inside { } or [ ], put it all in quotes");
  }
  for (std::string_view word = TakeWord(text); !word.empty(); word = TakeWord(text)) {
    if (const std::optional<Fill> fill = FillNamed(word)) {
      parameter.fill = *fill;
    } else if (word == "fresh" || word == "work") {
      (word == "fresh" ? parameter.fresh : parameter.work) = true;
    } else {
      std::vector<std::string_view> words = {"fresh", "work"};
      words.insert(words.end(), std::begin(kFillNames), std::end(kFillNames));
      return UnknownWord("word", word, words);
    }
  }
  return ExpectEnd(text);
}

absl::Status ParseLetters(std::string_view text, Parameter& parameter) {
  parameter.kind = Kind::kFlag;
  parameter.type = &kChar;
  do {
    const std::string_view letter = TakeField(text);
    if (letter.size() != 1) return Error("a flag lists single letters, as in \"flag L U\"");
    parameter.letters.emplace_back(letter);
  } while (!text.empty());
  return absl::OkStatus();
}

}  // namespace

std::optional<Fill> FillNamed(std::string_view word) {
  const auto found = std::ranges::find(kFillNames, word);
  if (found == std::end(kFillNames)) return std::nullopt;
  return static_cast<Fill>(found - std::begin(kFillNames));
}

absl::StatusOr<Parameter> ParseDeclaration(std::string_view text, const Precision* precision) {
  Parameter parameter;
  std::string_view word = TakeWord(text);
  if (precision != nullptr && word == "number") word = precision->number;
  if (precision != nullptr && word == "real") word = precision->real;
  if (word == "flag") {
    RETURN_IF_ERROR(ParseLetters(text, parameter));
    return parameter;
  }
  if (word == "ld" || word == "inc") {
    parameter.kind = word == "ld" ? Kind::kLeading : Kind::kStride;
    parameter.target = TakeWord(text);
  } else if (word == "dim" || word == "info") {
    parameter.kind = word == "dim" ? Kind::kDim : Kind::kInfo;
  } else if (parameter.type = FindByName(kCellTypes, word); parameter.type == nullptr) {
    std::vector<std::string_view> kinds = NamesOf(kCellTypes);
    kinds.insert(kinds.end(), {"flag", "dim", "ld", "inc", "info"});
    if (precision != nullptr) kinds.insert(kinds.end(), {"number", "real"});
    return UnknownWord("kind of argument", word, kinds);
  } else if (ConsumePrefix(text, "[")) {
    RETURN_IF_ERROR(ParseOperand(text, parameter));
    return parameter;
  }
  const bool takes_default = parameter.kind == Kind::kDim || parameter.kind == Kind::kNumbers;
  if (takes_default && ConsumePrefix(text, "=")) {
    ASSIGN_OR_RETURN(expr::Expression value, ParseFormula(std::exchange(text, "")));
    parameter.values.push_back(std::move(value));
  }
  RETURN_IF_ERROR(ExpectEnd(text));
  return parameter;
}

absl::StatusOr<Parameter> ParseTypedValue(std::string_view text) {
  const std::string_view type = TakeWord(text);
  Parameter parameter = {.type = FindByName(kCellTypes, type), .given = true};
  if (parameter.type == nullptr) {
    return Error("expected TYPE VALUE, such as \"double* 1,2\" with its quotes: %s",
                 MessageOf(UnknownWord("type", type, NamesOf(kCellTypes))));
  }
  parameter.by_value = !ConsumePrefix(text, "*");
  text = TrimLeft(text);

  std::string_view rest = text;
  const std::string_view name = TakeWord(rest);
  if (!parameter.by_value && expr::IsIdentifier(name) && ConsumePrefix(rest, "[")) {
    parameter.operand = name;
    RETURN_IF_ERROR(ParseOperand(rest, parameter));
  } else if (parameter.type == &kChar) {
    parameter.kind = Kind::kText;
    ASSIGN_OR_RETURN(parameter.text, ParseTemplate(text));
  } else {
    ASSIGN_OR_RETURN(parameter.values, TakeFormulas(text));
    RETURN_IF_ERROR(ExpectEnd(text));
    const size_t count = parameter.values.size();
    if (parameter.by_value && count > parameter.type->parts) {
      return Error("too many values; %s* passes a pointer to several", type);
    }
    if (count > 1 && count % parameter.type->parts != 0) {
      return Error("complex values come in pairs: re,im,re,im");
    }
  }
  return parameter;
}

absl::StatusOr<expr::Expression> ParseFormula(std::string_view text) {
  return expr::Expression::Parse(text, expr::ExperimentFunctions());
}

absl::StatusOr<expr::Template> ParseTemplate(std::string_view text) {
  return expr::Template::Parse(text, expr::Template::Braces::kDouble, expr::ExperimentFunctions());
}

}  // namespace benchsieve::kernel
