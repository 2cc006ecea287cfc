#include "kernel/program.h"

#include <algorithm>
#include <filesystem>

#include "expr/identifier.h"
#include "text/unknown_word.h"

namespace benchsieve::kernel {
namespace {

using Kind = Parameter::Kind;

absl::StatusOr<expr::Expression> FormulaOf(const YamlNode& node, const YamlPlace& place) {
  ASSIGN_OR_RETURN(const std::string_view text, place.TrimmedTextOf(node));
  if (text.starts_with("{{")) return place.Blame(Error("write the expression without {{ }}"));
  return place.Blame(ParseFormula(text));
}

absl::Status Give(const YamlNode& node, Parameter& parameter) {
  const YamlPlace& place = parameter.place;
  parameter.given = true;
  parameter.values.clear();
  if (parameter.kind == Kind::kInfo) return place.Blame(Error("it is supplied; leave it out"));
  if (parameter.kind == Kind::kOperand) {
    ASSIGN_OR_RETURN(parameter.operand, place.TrimmedTextOf(node));
    if (expr::IsIdentifier(parameter.operand)) return absl::OkStatus();
    return place.Blame(Error("%s is no name for an operand", Quoted(parameter.operand)));
  }
  if (node.is_list() && (parameter.type->parts != 2 || node.items.size() != 2)) {
    return place.Blame(Error("only a complex number is a list, of two: [re, im]"));
  }
  // A flag's letter is itself, even if a variable has that name.
  if (std::ranges::count(parameter.letters, node.text) > 0) {
    parameter.letters = {node.text};
    return absl::OkStatus();
  }
  for (const YamlNode& item : ItemsOf(node)) {
    ASSIGN_OR_RETURN(expr::Expression value, FormulaOf(item, place));
    parameter.values.push_back(std::move(value));
  }
  return absl::OkStatus();
}

absl::StatusOr<Signature> FindSignature(std::string_view kernel, const Signatures& own) {
  const absl::StatusOr<Signatures>& built_in = BuiltInSignatures();
  if (!built_in.ok()) return built_in.status();
  std::vector<std::string_view> names;
  for (const Signatures* signatures : {&own, &*built_in}) {
    for (const auto& [name, signature] : *signatures) {
      if (name == kernel || name + "_" == kernel) return signature;
      names.push_back(name);
    }
  }
  const std::string hint = DidYouMean(kernel, names);
  return Error("no signature has this name%s",
               hint.empty() ? "; add one under signatures, or give args as a list" : hint);
}

absl::Status BindByName(const YamlNode& args, const Signatures& own, Call& call) {
  call.has_signature = true;
  ASSIGN_OR_RETURN(call.signature, call.place.Blame(FindSignature(call.kernel, own)));
  RETURN_IF_ERROR(call.place.ExpectKeys(args, NamesOf(call.signature.parameters), "argument"));
  std::vector<std::string_view> missing;
  for (Parameter& parameter : call.signature.parameters) {
    const YamlNode* value = args.Find(parameter.name);
    parameter.place = call.place.In(parameter.name).At(value ? value->key_line : call.place.line);
    if (value != nullptr) {
      RETURN_IF_ERROR(Give(*value, parameter));
    } else if (parameter.kind == Kind::kDim && parameter.values.empty()) {
      missing.push_back(parameter.name);
    }
  }
  if (missing.empty()) return absl::OkStatus();
  return call.place.Blame(Error("args needs a value for %s", Join(missing, ", ")));
}

absl::Status BindByPosition(const YamlNode& args, Call& call) {
  std::vector<Parameter>& parameters = call.signature.parameters;
  for (const YamlNode& item : args.items) {
    const YamlPlace place =
        call.place.In(Concat("argument ", std::to_string(parameters.size() + 1))).At(item.line);
    ASSIGN_OR_RETURN(const std::string_view text, place.TrimmedTextOf(item));
    ASSIGN_OR_RETURN(parameters.emplace_back(), place.Blame(ParseTypedValue(text)));
    parameters.back().place = place;
  }
  return absl::OkStatus();
}

absl::StatusOr<Call> ParseCall(const YamlNode& node, const YamlPlace& place,
                               const Signatures& own) {
  constexpr std::string_view kKeys[] = {"kernel", "args", "flops"};
  RETURN_IF_ERROR(place.ExpectKeys(node, kKeys));
  const YamlNode* kernel = node.Find("kernel");
  if (kernel == nullptr || !kernel->is_scalar() || !expr::IsIdentifier(kernel->text)) {
    return place.Blame(Error("expected \"kernel:\" and the name of a function"));
  }
  Call call = {.kernel = kernel->text, .place = place.In(kernel->text).At(kernel->line)};
  const YamlNode none;
  const YamlNode& args = node.Find("args") ? *node.Find("args") : none;
  RETURN_IF_ERROR(args.is_list() ? BindByPosition(args, call) : BindByName(args, own, call));
  if (const YamlNode* flops = node.Find("flops")) {
    ASSIGN_OR_RETURN(call.flops, FormulaOf(*flops, call.place.Of(*flops)));
  }
  return call;
}

absl::Status ParseVary(const YamlNode& node, std::string_view sum_variable,
                       OperandSettings& settings) {
  const YamlPlace place = settings.place.Of(node);
  std::vector<std::string_view> known = {"round"};
  if (!sum_variable.empty()) known.push_back(sum_variable);
  for (const YamlNode& item : ItemsOf(node)) {
    ASSIGN_OR_RETURN(const std::string_view name, place.TrimmedTextOf(item));
    if (std::ranges::count(known, name) == 0)
      return place.Blame(UnknownWord("variable", name, known));
    (name == "round" ? settings.varies_with_round : settings.varies_with_sum) = true;
  }
  return absl::OkStatus();
}

absl::Status ParseFill(const YamlNode& node, OperandSettings& settings) {
  const YamlPlace place = settings.place.Of(node);
  if (node.is_map() && !node.items.empty()) {
    constexpr std::string_view kKeys[] = {"file"};
    RETURN_IF_ERROR(place.ExpectKeys(node, kKeys));
    ASSIGN_OR_RETURN(const std::string_view path, place.TrimmedTextOf(node.items[0]));
    ASSIGN_OR_RETURN(settings.file, place.Blame(ParseTemplate(path)));
    settings.fill = Fill::kFile;
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const std::string_view word, place.TrimmedTextOf(node));
  settings.fill = FillNamed(word);
  if (settings.fill) return absl::OkStatus();
  std::vector<std::string_view> known(std::begin(kFillNames), std::end(kFillNames));
  known.emplace_back("{file: PATH}");
  return place.Blame(UnknownWord("fill", word, known));
}

absl::StatusOr<OperandSettings> ParseSettings(const YamlNode& node, const YamlPlace& place,
                                              std::string_view sum_variable) {
  constexpr std::string_view kKeys[] = {"vary", "along", "offset", "fill"};
  RETURN_IF_ERROR(place.ExpectKeys(node, kKeys));
  OperandSettings settings = {.place = place};
  for (const YamlNode& member : node.items) {
    const YamlPlace here = place.Of(member);
    if (member.key == "vary") {
      RETURN_IF_ERROR(ParseVary(member, sum_variable, settings));
    } else if (member.key == "fill") {
      RETURN_IF_ERROR(ParseFill(member, settings));
    } else if (node.Find("vary") == nullptr) {
      return here.Blame(Error("it places the copies that vary makes, but there is no vary"));
    } else if (member.key == "offset") {
      ASSIGN_OR_RETURN(settings.offset, FormulaOf(member, here));
    } else if (member.text == "0" || member.text == "1") {
      settings.stacks_rows = member.text == "0";
    } else {
      return here.Blame(Error("expected 0 (rows) or 1 (columns), not %s", member.Describe()));
    }
  }
  return settings;
}

absl::Status ParseOperands(const YamlNode& node, const YamlPlace& place, Program& program) {
  std::vector<std::string_view> names;
  for (const Call& call : program.calls) {
    for (const Parameter& parameter : call.signature.parameters) {
      if (parameter.kind == Kind::kOperand && std::ranges::count(names, parameter.operand) == 0) {
        names.push_back(parameter.operand);
      }
    }
  }
  RETURN_IF_ERROR(place.ExpectKeys(node, names, "operand"));
  for (const YamlNode& member : node.items) {
    ASSIGN_OR_RETURN(program.operands[member.key],
                     ParseSettings(member, place.Of(member), program.sum_variable));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Program> ParseProgram(const YamlNode& experiment, const std::string& path,
                                     std::string_view sum_variable) {
  const YamlPlace top = {.file = path, .line = experiment.line, .joint = ": "};
  Program program = {.sum_variable = std::string(sum_variable),
                     .folder = std::filesystem::path(path).parent_path()};
  Signatures own;
  if (const YamlNode* signatures = experiment.Find("signatures")) {
    ASSIGN_OR_RETURN(own, ParseSignatures(*signatures, top.Of(*signatures)));
  }
  const YamlNode* calls = experiment.Find("calls");
  if (calls == nullptr || calls->items.empty()) {
    return top.Blame(Error("expected \"calls:\" and a list under it"));
  }
  for (const YamlNode& node : ItemsOf(*calls)) {
    ASSIGN_OR_RETURN(program.calls.emplace_back(), ParseCall(node, top.At(node.line), own));
  }
  if (const YamlNode* operands = experiment.Find("operands")) {
    RETURN_IF_ERROR(ParseOperands(*operands, top.Of(*operands), program));
  }
  return program;
}

}  // namespace benchsieve::kernel
