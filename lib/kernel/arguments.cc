#include "kernel/arguments.h"

#include <algorithm>
#include <cstdint>

#include "text/unknown_word.h"

namespace benchsieve::kernel {
namespace {

using Kind = Parameter::Kind;

// Far above any memory, and low enough that sums of sizes do not overflow.
constexpr int64_t kMaxExtent = int64_t{1} << 42;

std::string Shown(const Parameter& parameter, std::string_view value) {
  if (!parameter.name.empty()) return Concat(parameter.name, "=", value);
  return Concat(parameter.type->name, parameter.by_value ? " " : "* ", value);
}

class CallEvaluator {
 public:
  CallEvaluator(const Call& call, const expr::Map& variables)
      : call_(call), parameters_(call.signature.parameters), variables_(variables) {
    scalars_.Set("weight", call.signature.weight);
  }

  absl::StatusOr<EvaluatedCall> Evaluate() {
    for (const Parameter& parameter : parameters_) {
      ASSIGN_OR_RETURN(result_.arguments.emplace_back(),
                       parameter.place.Blame(ArgumentFor(parameter)));
    }
    for (size_t index = 0; index < parameters_.size(); ++index) {
      if (parameters_[index].kind == Kind::kOperand) RETURN_IF_ERROR(AddUse(index));
      if (parameters_[index].kind != Kind::kFlag) continue;
      // Fortran passes the length of each text after the visible arguments.
      ASSIGN_OR_RETURN(std::string length, Encode(int64_t{1}, ScalarType::kLong));
      result_.arguments.push_back({Argument::Kind::kValue, &kLong, std::move(length)});
    }
    ASSIGN_OR_RETURN(result_.flops, call_.place.In("flops").Blame(Flops()));
    return std::move(result_);
  }

 private:
  absl::StatusOr<Argument> ArgumentFor(const Parameter& parameter) {
    switch (parameter.kind) {
      case Kind::kOperand:
        return Argument{.kind = Argument::Kind::kOperand,
                        .type = parameter.type,
                        .shown = Shown(parameter, parameter.operand)};
      case Kind::kInfo:
        return Argument{Argument::Kind::kInfo, &kInt, std::string(kInt.bytes, 0), 0,
                        parameter.name};
      case Kind::kFlag:
        return Flag(parameter);
      case Kind::kText:
        return Text(parameter);
      default:
        return Numbers(parameter);
    }
  }

  absl::StatusOr<Argument> Flag(const Parameter& parameter) {
    std::string letter = parameter.letters[0];
    if (!parameter.values.empty()) {
      const expr::Expression& formula = parameter.values[0];
      letter = formula.text();
      if (!formula.IsName() || variables_.Find(letter) != nullptr) {
        ASSIGN_OR_RETURN(const expr::Value value, formula.Evaluate(VariablesIn(variables_)));
        letter = expr::ToText(value);
      }
    }
    const std::vector<std::string_view> letters(parameter.letters.begin(), parameter.letters.end());
    if (std::ranges::count(letters, letter) == 0) {
      return Error("%s is not %s", Quoted(letter), ListAlternatives(letters));
    }
    scalars_.Set(parameter.name, letter);
    return Argument{.type = &kChar, .bytes = letter, .shown = Shown(parameter, letter)};
  }

  absl::StatusOr<Argument> Text(const Parameter& parameter) const {
    ASSIGN_OR_RETURN(const std::string text, parameter.text.Render(VariablesIn(variables_)));
    if (parameter.by_value && text.size() != 1) {
      return Error("%s is not one character; char* passes a string", Quoted(text));
    }
    return Argument{parameter.by_value ? Argument::Kind::kValue : Argument::Kind::kPointer, &kChar,
                    text, 0, Shown(parameter, Printable(text))};
  }

  absl::StatusOr<Argument> Numbers(const Parameter& parameter) {
    expr::List parts;
    for (const expr::Expression& formula : parameter.values) {
      ASSIGN_OR_RETURN(parts.emplace_back(),
                       formula.Evaluate(VariablesIn(parameter.given ? variables_ : scalars_)));
    }
    if (parts.empty()) parts.emplace_back(int64_t{1});
    if (parameter.kind != Kind::kNumbers) {
      const int64_t least = parameter.kind == Kind::kStride ? -INT32_MAX : 0;
      ASSIGN_OR_RETURN(parts[0], ToInteger(parts[0], least, INT32_MAX));
      if (parameter.kind == Kind::kStride && parts[0].number() == 0) return Error("it cannot be 0");
    }
    scalars_.Set(parameter.name, parts[0]);
    return NumbersArgument(parameter, parts);
  }

  absl::StatusOr<int64_t> Extent(const expr::Expression& formula) const {
    ASSIGN_OR_RETURN(const expr::Value value,
                     formula.Evaluate(VariablesIn(call_.has_signature ? scalars_ : variables_)));
    absl::StatusOr<int64_t> extent = ToInteger(value, 0, kMaxExtent);
    if (extent.ok()) return extent;
    return Error("%s: %s", formula.text(), MessageOf(extent.status()));
  }

  absl::Status AddUse(size_t position) {
    const Parameter& operand = parameters_[position];
    OperandUse use = {.parameter = &operand, .argument = position};
    ASSIGN_OR_RETURN(use.rows, operand.place.Blame(Extent(operand.shape[0])));
    if (use.is_matrix()) {
      ASSIGN_OR_RETURN(use.cols, operand.place.Blame(Extent(operand.shape[1])));
      use.ld = std::max<int64_t>(use.rows, 1);
    }
    for (size_t index = 0; index < parameters_.size(); ++index) {
      const Parameter& other = parameters_[index];
      if (other.target.empty() || other.target != operand.name) continue;
      const int64_t value = *scalars_.Find(other.name)->integer();
      if (other.kind == Kind::kStride) {
        use.stride = std::abs(value);
        continue;
      }
      if (const int64_t least = std::max<int64_t>(use.rows, 1); other.given && value < least) {
        return other.place.Blame(Error("%d is less than %d, the least for the %s of %s", value,
                                       least, Counted(use.rows, "row"), operand.operand));
      }
      use.ld = other.given ? std::optional(value) : std::nullopt;
      use.ld_argument = index;
    }
    const int64_t across = std::max({use.cols, use.stride, int64_t{1}});
    if (std::max(use.rows, use.ld.value_or(0)) > kMaxExtent / across) {
      return operand.place.Blame(Error("%s is larger than any memory", operand.operand));
    }
    result_.uses.push_back(use);
    return absl::OkStatus();
  }

  absl::StatusOr<std::optional<double>> Flops() const {
    const std::optional<expr::Expression>& formula =
        call_.flops ? call_.flops : call_.signature.flops;
    if (!formula) return std::nullopt;
    expr::Map names = call_.has_signature ? scalars_ : expr::Map();
    if (call_.flops) {
      for (const auto& [name, value] : variables_) names.Set(name, value);
    }
    ASSIGN_OR_RETURN(const expr::Value value, formula->Evaluate(VariablesIn(names)));
    if (value.is_number() && value.number() >= 0) return value.number();
    return Error("%s is no count", expr::Describe(value));
  }

  const Call& call_;
  const std::vector<Parameter>& parameters_;
  const expr::Map& variables_;
  expr::Map scalars_;  // What the signature's expressions see.
  EvaluatedCall result_;
};

}  // namespace

absl::StatusOr<EvaluatedCall> EvaluateCall(const Call& call, const expr::Map& variables) {
  return CallEvaluator(call, variables).Evaluate();
}

absl::StatusOr<Argument> NumbersArgument(const Parameter& parameter, const expr::List& parts) {
  Argument argument = {parameter.by_value ? Argument::Kind::kValue : Argument::Kind::kPointer,
                       parameter.type};
  std::vector<std::string> texts;
  for (const expr::Value& part : parts) {
    ASSIGN_OR_RETURN(const std::string bytes, Encode(part, parameter.type->part));
    argument.bytes += bytes;
    texts.push_back(expr::ToText(part));
  }
  // A complex number that is given as a real one has no imaginary part.
  argument.bytes.resize(std::max(argument.bytes.size(), parameter.type->bytes));
  argument.shown = Shown(parameter, Join(texts, ","));
  return argument;
}

expr::Names VariablesIn(const expr::Map& map) {
  return [&map](std::string_view name, expr::Path&) -> absl::StatusOr<expr::Value> {
    if (const expr::Value* value = map.Find(name)) return *value;
    std::vector<std::string_view> known;
    for (const expr::Map::Entry& entry : map) known.push_back(entry.first);
    return UnknownWord("variable", name, known);
  };
}

}  // namespace benchsieve::kernel
