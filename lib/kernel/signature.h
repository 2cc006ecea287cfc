// A signature says what each argument of a Fortran-style routine means, so that a call need give
// only its sizes. docs/reference/kernels.md describes the YAML.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kernel/parameter.h"
#include "text/yaml/place.h"

namespace benchsieve::kernel {

struct Signature {
  std::vector<Parameter> parameters;
  std::optional<expr::Expression> flops;
  // The variable `weight` of `flops`: how many real operations each of the routine's counts as.
  int64_t weight = 1;
};

using Signatures = std::map<std::string, Signature, std::less<>>;

// Reads a map from routines' names to their signatures.
absl::StatusOr<Signatures> ParseSignatures(const YamlNode& map, const YamlPlace& place);

// Returns the signatures of BLAS and LAPACK, which are parsed at the first call.
const absl::StatusOr<Signatures>& BuiltInSignatures();

}  // namespace benchsieve::kernel
