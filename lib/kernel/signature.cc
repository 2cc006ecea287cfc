#include "kernel/signature.h"

#include <algorithm>

#include "text/unknown_word.h"

namespace benchsieve::kernel {
namespace {

using Kind = Parameter::Kind;

constexpr Precision kPrecisions[] = {{"s", "float", "float"},
                                     {"d", "double", "double"},
                                     {"c", "complex", "float"},
                                     {"z", "zcomplex", "double"}};

absl::Status CheckNames(const expr::Expression& formula, std::span<const std::string_view> known) {
  for (const expr::Reference& reference : formula.References()) {
    if (std::ranges::count(known, reference.name) == 0) {
      return UnknownWord("name", reference.name, known);
    }
  }
  return absl::OkStatus();
}

absl::Status CheckTarget(const Parameter& parameter, std::span<const Parameter> parameters) {
  const bool leading = parameter.kind == Kind::kLeading;
  std::vector<std::string_view> fitting;
  for (const Parameter& other : parameters) {
    if (other.shape.size() == (leading ? 2 : 1)) fitting.push_back(other.name);
  }
  if (std::ranges::count(fitting, parameter.target) > 0) return absl::OkStatus();
  return UnknownWord(leading ? "matrix" : "vector", parameter.target, fitting);
}

// A default may use the scalars before it; shapes and flops may use all.
absl::Status CheckReferences(const Signature& signature, const YamlPlace& flops_place) {
  std::vector<std::string_view> scalars = {"weight"};
  for (const Parameter& parameter : signature.parameters) {
    for (const expr::Expression& value : parameter.values) {
      RETURN_IF_ERROR(parameter.place.Blame(CheckNames(value, scalars)));
    }
    if (parameter.kind == Kind::kLeading || parameter.kind == Kind::kStride) {
      RETURN_IF_ERROR(parameter.place.Blame(CheckTarget(parameter, signature.parameters)));
    }
    if (parameter.kind != Kind::kOperand && parameter.kind != Kind::kLeading &&
        parameter.kind != Kind::kInfo) {
      scalars.push_back(parameter.name);
    }
  }
  for (const Parameter& parameter : signature.parameters) {
    for (const expr::Expression& extent : parameter.shape) {
      RETURN_IF_ERROR(parameter.place.Blame(CheckNames(extent, scalars)));
    }
  }
  if (!signature.flops) return absl::OkStatus();
  return flops_place.Blame(CheckNames(*signature.flops, scalars));
}

absl::StatusOr<Signature> ParseSignature(const YamlNode& node, const YamlPlace& place,
                                         const Precision* precision) {
  Signature signature;
  if (precision != nullptr && precision->number != precision->real) signature.weight = 4;
  const YamlNode* args = node.Find("args");
  if (args == nullptr) return place.Blame(Error("a signature needs args"));
  RETURN_IF_ERROR(place.Of(*args).ExpectMap(*args));
  for (const YamlNode& member : args->items) {
    const YamlPlace here = place.Of(member);
    ASSIGN_OR_RETURN(const std::string_view text, here.TrimmedTextOf(member));
    ASSIGN_OR_RETURN(Parameter parameter, here.Blame(ParseDeclaration(text, precision)));
    parameter.name = parameter.operand = member.key;
    parameter.place = here;
    signature.parameters.push_back(std::move(parameter));
  }
  YamlPlace flops_place;
  if (const YamlNode* flops = node.Find("flops")) {
    flops_place = place.Of(*flops);
    ASSIGN_OR_RETURN(const std::string_view text, flops_place.TrimmedTextOf(*flops));
    ASSIGN_OR_RETURN(signature.flops, flops_place.Blame(ParseFormula(text)));
  }
  RETURN_IF_ERROR(CheckReferences(signature, flops_place));
  return signature;
}

// Adds one signature, or one for each of its precisions.
absl::Status AddSignatures(const YamlNode& node, const YamlPlace& place, Signatures& signatures) {
  constexpr std::string_view kKeys[] = {"args", "flops", "precisions"};
  RETURN_IF_ERROR(place.ExpectKeys(node, kKeys));
  const YamlNode* precisions = node.Find("precisions");
  const size_t blank = node.key.find('?');
  if ((precisions != nullptr) != (blank != std::string::npos)) {
    return place.Blame(Error("precisions and a ? in the name, for their letter, go together"));
  }
  if (precisions == nullptr) {
    ASSIGN_OR_RETURN(signatures[node.key], ParseSignature(node, place, nullptr));
    return absl::OkStatus();
  }
  const YamlPlace here = place.Of(*precisions);
  ASSIGN_OR_RETURN(const std::string_view letters, here.TrimmedTextOf(*precisions));
  for (const char letter : letters) {
    const std::string_view name(&letter, 1);
    const Precision* precision = FindByName(kPrecisions, name);
    if (precision == nullptr) {
      return here.Blame(Error("%s is not made of s, d, c and z", Quoted(letters)));
    }
    ASSIGN_OR_RETURN(signatures[std::string(node.key).replace(blank, 1, name)],
                     ParseSignature(node, place, precision));
  }
  return absl::OkStatus();
}

absl::StatusOr<Signatures> ParseBuiltIn() {
  struct File {
    std::string_view name;
    std::string_view text;
  };
  static constexpr File kFiles[] = {
#include "kernel_signatures.inc"  // Made from signatures/*.yaml by cmake/embed.cmake.
  };
  Signatures all;
  for (const File& file : kFiles) {
    ASSIGN_OR_RETURN(const YamlNode root, ParseYaml(file.text, file.name));
    ASSIGN_OR_RETURN(Signatures some, ParseSignatures(root, {std::string(file.name)}));
    all.merge(some);
  }
  return all;
}

}  // namespace

absl::StatusOr<Signatures> ParseSignatures(const YamlNode& map, const YamlPlace& place) {
  RETURN_IF_ERROR(place.ExpectMap(map));
  Signatures signatures;
  for (const YamlNode& member : map.items) {
    RETURN_IF_ERROR(AddSignatures(member, place.Of(member), signatures));
  }
  return signatures;
}

const absl::StatusOr<Signatures>& BuiltInSignatures() {
  static const absl::StatusOr<Signatures> signatures = ParseBuiltIn();
  return signatures;
}

}  // namespace benchsieve::kernel
